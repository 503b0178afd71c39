#include "core/base/labels.h"
#include "core/formula/formula.h"
#include "core/prepare/entropy_weights.h"
#include "core/recipe/preset.h"
#include "core/recipe/recipe.h"

namespace tessera {
namespace {

const Names kValueFields{"LAST_TO_END", "AVG_INTERVAL", "FLIGHT_COUNT", "SUM_YR_1",
                         "SUM_YR_2",    "SEG_KM_SUM",   "Points_Sum",   "avg_discount"};

struct GrowthFeature {
    std::string name;
    std::string label;
    /// The first less the second, if there is a second.
    Names fields;
};

const std::vector<GrowthFeature> kGrowthFeatures{
    {"L", "Days of membership", {"LOAD_TIME", "FFP_DATE"}},
    {"T", "Membership tier", {"FFP_TIER"}},
    {"P", "Growth in fares", {"SUM_YR_2", "SUM_YR_1"}},
    {"N", "Growth in flights", {"L1Y_Flight_Count", "P1Y_Flight_Count"}},
    {"D", "Growth in flight points", {"L1Y_BP_SUM", "P1Y_BP_SUM"}},
    {"G", "Growth in partner points", {"ADD_POINTS_SUM_YR_2", "ADD_POINTS_SUM_YR_1"}}};

void rewordValueGroups(std::vector<Wording>& wordings, const std::vector<Trait>& /*traits*/, const Names& codes) {
    const std::array<std::pair<std::string, std::string>, 4> groups{
        {{phrase("Core"), phrase("Protect them: personal service, priority when flights are disrupted, and a call when "
                                 "their flying drops.")},
         {phrase("Opportunistic"),
          phrase(
              "They pay well when they fly. Make booking with you the habit, with status goals and flexible fares.")},
         {phrase("Service drain"), phrase("They are about due to fly. Reach them now through low-cost channels, and "
                                          "watch the cost of serving them.")},
         {phrase("Marginal"), phrase("Each is worth little, but together they are many. Divide them by growth, and "
                                     "invest only where it shows.")}}};
    for (std::size_t s = 0; s < codes.size(); ++s) {
        const auto place = static_cast<std::size_t>(plainNumber(codes[s]).value_or(9)) - 1;
        if (place < groups.size()) std::tie(wordings[s].name, wordings[s].action) = groups[place];
    }
}

enum class Trend : std::uint8_t { Declining, Steady, Growing };

Trend trendOf(const Trait::Figures& change) {
    if (change.effect > 0.2 && change.median > 0) return Trend::Growing;
    return change.effect < -0.1 && change.median < 0 ? Trend::Declining : Trend::Steady;
}

std::string trendWords(const Trait::Figures& change) {
    const Trend trend = trendOf(change);
    const bool fast = std::abs(change.effect) > 1.2;
    if (trend == Trend::Steady) return phrase("steady");
    if (trend == Trend::Growing) return fast ? phrase("growing fast") : phrase("growing");
    return fast ? phrase("declining fast") : phrase("declining");
}

std::string tenureWords(double effect) {
    if (effect > 0.4) return phrase("Long-standing");
    return effect < -0.25 ? phrase("Newer") : phrase("Mid-tenure");
}

std::string actionFor(Trend trend, bool established) {
    if (trend == Trend::Declining) return phrase("Try one low-cost win-back offer, and stop if it is not taken up.");
    if (trend == Trend::Growing) {
        return established
                   ? phrase("Loyal and flying more: approach them one to one, with tailored and partner offers.")
                   : phrase(
                         "Explain the programme, remind them to redeem and upgrade, and cross-sell while interest is "
                         "high.");
    }
    return established ? phrase("Keep to standard service; extra marketing is unlikely to pay.")
                       : phrase("Send automated reminders of what their points can buy, and watch who starts to grow.");
}

void rewordByGrowth(std::vector<Wording>& wordings, const std::vector<Trait>& traits, const Names& /*codes*/) {
    const Trait* tenure = traitOf(traits, "L");
    const Trait* fares = traitOf(traits, "P");
    const Trait* tier = traitOf(traits, "T");
    const Trait* partner = traitOf(traits, "G");
    for (std::size_t s = 0; s < wordings.size() && fares; ++s) {
        const Trait::Figures& change = fares->segments[s];
        const double age = tenure ? tenure->segments[s].effect : 0;
        Names parts{tenure ? tenureWords(age) : phrase("Long tail"), trendWords(change)};
        if (tier && tier->segments[s].median > tier->base.median)
            parts.push_back(phrase("tier {}", readable(tier->segments[s].median)));
        if (partner && std::abs(partner->segments[s].effect) > 1.5) {
            parts.push_back(partner->segments[s].effect > 0 ? phrase("using partners") : phrase("leaving partners"));
        }
        wordings[s].name = join(parts);
        wordings[s].action = actionFor(trendOf(change), age > 0);
    }
}

/// The entropy weights of the two parts of the cost are found on the members that survive cleaning, and then frozen.
std::string costFormula(const PlanRequest& request, const Rows& kept, const Names& parts) {
    std::vector<std::vector<double>> columns;
    for (const std::string& part : parts) columns.push_back(gather(evaluate(parseFormula(part), request.table), kept));
    const auto weights = entropyWeights(columns);
    return fmt::format("{} * ({}) + {} * ({})", weights[0], parts[0], weights[1], parts[1]);
}

template <bool kAsPrinted>
std::vector<StagePlan> longTailStages() {
    StagePlan value{.title = phrase("Value groups"),
                    .encoding = {.capShare = kAsPrinted ? 0 : 0.002, .logarithms = false, .balance = false},
                    .strategy = "som",
                    .k = 4,
                    .archetypes = Eigen::MatrixXd(4, 4),
                    .reword = rewordValueGroups};
    // The paper's Table 1: core, opportunistic, service drain and marginal.
    value.archetypes << 0.3938, 3.6559, 0.8177, 4.0217, -0.4289, 0.4145, 1.1247, 0.3266, 1.4841, 0.4821, 0.1001, 0.3194,
        -0.3116, -0.3895, -0.3245, -0.3425;
    StagePlan tail{.parent = "4",
                   .title = phrase("The long tail"),
                   .encoding = {.capShare = kAsPrinted ? 0 : 0.01,
                                .logarithms = false,
                                .entropyWeights = kAsPrinted,
                                .balance = !kAsPrinted},
                   .strategy = "stacking",
                   .asPrinted = kAsPrinted,
                   .reword = rewordByGrowth};
    return {value, tail};
}

void planLongTail(Plan& plan, Fitting& fitting, const PlanRequest& request) {
    const auto field = [&](const std::string& name) {
        if (const Column* column = request.mapped(name)) return quotedColumn(column->name());
        throw InputError(phrase("The long-tail study needs a column {}.", name), "no-column",
                         {{phrase("Name the file's column for it"), kColumnMap.key + "." + name}});
    };
    for (const std::string& name : kValueFields) field(name);
    const std::string fares = fmt::format("({} + {})", field("SUM_YR_1"), field("SUM_YR_2"));
    const std::vector<Filter> cleaning{{phrase("a year's fares are blank"), "not missing" + fares},
                                       {phrase("no fares paid"), fares + " > 0"},
                                       {phrase("no kilometres flown"), field("SEG_KM_SUM") + " > 0"},
                                       {phrase("no interval between flights"), field("AVG_INTERVAL") + " > 0"}};
    for (const Filter& filter : cleaning) fitting.add(filter);
    const std::string cost = costFormula(request, fitting.exclusions().kept(),
                                         {field("Points_Sum") + " / 40", field("avg_discount") + " * " + fares});
    const std::vector<Derive> features{{"R", fmt::format("exp(-4.5 * ({} / {} - 1)^2) / {}", field("LAST_TO_END"),
                                                         field("AVG_INTERVAL"), std::sqrt(2 * std::numbers::pi))},
                                       {"F", field("FLIGHT_COUNT")},
                                       {"M", fares + " / " + field("SEG_KM_SUM")},
                                       {"C", cost}};
    for (const Derive& feature : features) fitting.add(feature);
    plan.labels = {{"R", phrase("Due to fly now")},
                   {"F", phrase("Flights")},
                   {"M", phrase("Fare per km")},
                   {"C", phrase("Cost to serve")}};
    if (request.recipe.text(kValue).empty()) fitting.preparation.value = fares;

    plan.stages[0].inputs = {"R", "F", "M", "C"};
    StagePlan& tail = plan.stages[1];
    Names lacking;
    for (const GrowthFeature& feature : kGrowthFeatures) {
        if (!std::ranges::all_of(feature.fields,
                                 [&](const std::string& name) { return request.mapped(name) != nullptr; })) {
            lacking.push_back(
                fmt::format("{} ({}: {})", feature.name, lowerCase(translated(feature.label)), join(feature.fields)));
            continue;
        }
        const std::string formula =
            field(feature.fields[0]) + (feature.fields.size() > 1 ? " - " + field(feature.fields[1]) : "");
        fitting.add(Derive{feature.name, feature.name == "L" ? "floor(" + formula + ")" : formula});
        plan.labels[feature.name] = translated(feature.label);
        tail.inputs.push_back(feature.name);
    }
    if (!lacking.empty()) {
        plan.notices.push_back({Notice::Level::Warning, Notice::Topic::Prepare,
                                phrase("The file lacks the columns for {}. The long tail is divided on {} alone.",
                                       join(lacking, "; "), join(tail.inputs)),
                                "lacking-features"});
    }
    for (const auto& [name, label] : {std::pair("LAST_TO_END", phrase("Days since last flight")),
                                      {"SEG_KM_SUM", phrase("Kilometres flown")},
                                      {"AGE", phrase("Age")},
                                      {"GENDER", phrase("Gender")}}) {
        if (const Column* column = request.mapped(name))
            plan.labels[plan.described.emplace_back(column->name())] = label;
    }
}

}  // namespace

Preset longTailPreset(bool asPrinted) {
    Names fields = kValueFields;
    for (const GrowthFeature& feature : kGrowthFeatures) {
        if (feature.name != "P") fields.insert(fields.end(), feature.fields.begin(), feature.fields.end());
    }
    if (asPrinted) {
        return {"long-tail-paper",
                "Airline long tail, as printed",
                "The paper's recipe unchanged, for comparison: membership tier dominates it.",
                {},
                fields,
                longTailStages<true>,
                planLongTail,
                [](const PlanRequest&) { return false; }};
    }
    const auto suits = [](const PlanRequest& request) {
        return std::ranges::all_of(kValueFields,
                                   [&](const std::string& name) { return request.mapped(name) != nullptr; });
    };
    return {"long-tail",
            "Airline long tail",
            "Four value groups of members, then the long tail by tenure and growth.",
            {},
            fields,
            longTailStages<false>,
            planLongTail,
            suits};
}

}  // namespace tessera
