#include "core/recipe/value_groups.h"

#include <numbers>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"
#include "core/prepare/entropy_weights.h"
#include "core/recipe/order_features.h"
#include "core/recipe/recipe.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

/// In the order of valueFields().
enum class Part : std::uint8_t {
    Recency,
    Interval,
    Frequency,
    EarlierRevenue,
    Revenue,
    Distance,
    Points,
    Discount,
    Cost
};

/// The paper values a point at a fortieth of a unit of money.
constexpr int kPointsPerUnit = 40;

bool namesRecency(const Column& column) {
    const Words name(column.name());
    return column.holdsValues() && name.has(Term::Latest) &&
           (column.type() == ColumnType::Date || name.areAll({Term::Latest, Term::Elapsed}) ||
            (name.has(Term::Elapsed) && !name.hasAny({Term::Revenue, Term::Amount, Term::Purchases})));
}

bool namesFrequency(const Column& column) {
    const Words name(column.name());
    return column.type() == ColumnType::Number &&
           (name.has(Term::Purchases) ||
            (name.has(Term::Order) && (name.has(Term::Count) || name.startsWith(Term::Serial)))) &&
           !name.hasAny({Term::Latest, Term::Revenue, Term::Amount, Term::Rate});
}

bool namesCost(const Column& column) {
    return column.type() == ColumnType::Number && Words(column.name()).has(Term::Cost);
}

/// The paper's name for a group, if the group is what that name says.
std::vector<Claim> claimsOfValueGroup(const Portrait& portrait) {
    enum Group : std::uint8_t { Core = 1, Opportunistic, ServiceDrain, Marginal };
    // Times the cost for each unit of revenue among all customers.
    constexpr double kDrainingCost = 1.1;
    const Trait* value = portrait.value;
    const Trait* purchases = portrait.trait("F");
    const Trait* yield = portrait.trait(portrait.trait(kAverageOrderColumn) != nullptr ? kAverageOrderColumn : "M");
    const Trait* cost = portrait.trait("C");
    if (value == nullptr || purchases == nullptr || yield == nullptr) return {};
    const auto isHigh = [&](const Trait* trait) { return portrait.on(trait).standing.aboveMedian > kMostMembers; };

    using enum Claim::Form;
    if (portrait.number == Core && isHigh(value) && isHigh(purchases))
        return {
            {Adjective,
             phrase("core"),
             phrase(
                 "Protect them: personal service, priority when things go wrong, and a call when their buying drops."),
             {},
             value}};
    if (portrait.number == Opportunistic && isHigh(yield) &&
        portrait.on(purchases).standing.highestQuarter < kMostMembers)
        return {
            {Adjective,
             phrase("opportunistic"),
             phrase(
                 "They pay well when they buy. Make buying from you the habit, with status goals and flexible terms."),
             {},
             yield}};
    if (portrait.number == ServiceDrain && cost != nullptr &&
        portrait.on(cost).median / portrait.on(value).median > kDrainingCost * cost->base.median / value->base.median)
        return {
            {Loose,
             phrase("service drain"),
             phrase("They cost more to serve than others for what they bring. Serve them through low-cost channels."),
             {},
             cost}};
    if (portrait.number == Marginal && portrait.on(value).standing.belowMedian > kMostMembers)
        return {{Adjective,
                 phrase("marginal"),
                 phrase("Each is worth little, but together they are many. Invest only where growth shows."),
                 {},
                 value}};
    return {};
}

class ValueFeatures {
public:
    ValueFeatures(Plan& plan, Fitting& fitting, const PlanRequest& request, bool airline)
        : plan_(plan), fitting_(fitting), request_(request), airline_(airline), fields_(valueFields(airline)) {}

    void add() {
        for (const Part part : {Part::Recency, Part::Interval, Part::Frequency, Part::Revenue, Part::Distance,
                                Part::Points, Part::Discount}) {
            if (airline_ || part == Part::Recency || part == Part::Frequency) require(part);
        }
        const std::string revenue = revenueFormula();
        clean(revenue);
        const std::string cost = costFormula(revenue);
        const bool byDistance = !field(Part::Distance).empty();
        const std::vector<Derive> features{
            {"R", recencyFormula()},
            {"F", field(Part::Frequency)},
            {"M", revenue + " / " + field(byDistance ? Part::Distance : Part::Frequency)},
            {"C", cost.empty() ? revenue : cost}};
        for (const Derive& feature : features) fitting_.add(feature);
        plan_.labels = {{"R", airline_                        ? phrase("Due to fly now")
                              : field(Part::Interval).empty() ? phrase("Bought recently")
                                                              : phrase("Due to buy now")},
                        {"F", airline_ ? phrase("Flights") : phrase("Purchases")},
                        {"M", airline_     ? phrase("Fare per km")
                              : byDistance ? phrase("Revenue per unit")
                                           : phrase("Revenue per purchase")},
                        {"C", cost.empty() ? phrase("Revenue") : phrase("Cost to serve")}};
        plan_.labels[kValueColumn] = airline_ ? phrase("Fares") : phrase("Revenue");
        if (cost.empty()) {
            plan_.notices.push_back(
                {Notice::Level::Info,
                 Notice::Topic::Prepare,
                 phrase("No column gives the cost of serving a customer, so it is taken to grow with revenue."),
                 "lacking-features",
                 {{phrase("Name its column"), keyOf(Part::Cost)}}});
        }
        if (request_.recipe.text(kValue).empty()) fitting_.preparation.value = revenue;
        plan_.stages[0].inputs = {"R", "F", "M", "C"};
    }

private:
    const Column* columnOf(Part part) const {
        return toInt(part) < countOf(fields_) ? request_.mapped(fields_[toInt(part)]) : nullptr;
    }
    /// As a formula; empty if the file lacks it.
    std::string field(Part part) const { return columnOf(part) ? quotedColumn(columnOf(part)->name()) : ""; }
    std::string keyOf(Part part) const { return kColumnMap.key + "." + fields_[toInt(part)].key; }

    void require(Part part) const {
        if (columnOf(part)) return;
        const PresetField& wanted = fields_[toInt(part)];
        throw InputError(
            airline_ ? phrase("The long-tail study needs a column {} ({}).", wanted.key, lowerCase(wanted.label))
                     : phrase("Value groups need a column for \"{}\", and no single one is clearly it.", wanted.label),
            "no-column", {{phrase("Name the file's column for it"), keyOf(part)}});
    }

    std::string revenueFormula() const {
        const std::string& value = fitting_.preparation.value;
        if (!airline_ && field(Part::Revenue).empty() && !value.empty()) return "(" + value + ")";
        require(Part::Revenue);
        return field(Part::EarlierRevenue).empty()
                   ? "(" + field(Part::Revenue) + ")"
                   : fmt::format("({} + {})", field(Part::EarlierRevenue), field(Part::Revenue));
    }

    void clean(const std::string& revenue) {
        fitting_.add(Filter{airline_ ? phrase("a year's fares are blank") : phrase("revenue is blank"),
                            "not missing" + revenue});
        fitting_.add(Filter{airline_ ? phrase("no fares paid") : phrase("no revenue"), revenue + " > 0"});
        if (!airline_) fitting_.add(Filter{phrase("no purchases"), field(Part::Frequency) + " > 0"});
        for (const auto& [part, reason] :
             {std::pair(Part::Distance, airline_ ? phrase("no kilometres flown") : phrase("no units bought")),
              {Part::Interval,
               airline_ ? phrase("no interval between flights") : phrase("no interval between purchases")}}) {
            if (!field(part).empty()) fitting_.add(Filter{reason, field(part) + " > 0"});
        }
    }

    std::vector<double> keptValues(const std::string& formula) const {
        return gather(evaluate(parseFormula(formula), request_.table), fitting_.exclusions().kept());
    }

    /// The paper's peaks when a customer's usual interval has passed. Without that, it halves with each median wait.
    std::string recencyFormula() {
        std::string days = field(Part::Recency);
        if (columnOf(Part::Recency)->type() == ColumnType::Date) {
            const std::string last = isoDate(momentsOf(keptValues(days)).max);
            days = fmt::format("max(0, '{}' - {})", last, days);
            plan_.notices.push_back({Notice::Level::Info, Notice::Topic::Prepare,
                                     phrase("Days since the last purchase count up to {}, also in later files.", last),
                                     "fixed-as-of"});
        }
        if (!field(Part::Interval).empty()) return dueFormula(days, field(Part::Interval));
        const auto waits = sortedValues(keptValues(days));
        return fmt::format("0.5 ^ ({} / {})", days, waits.empty() ? 1 : std::max(1.0, quantile(waits, 0.5)));
    }

    /// The entropy weights of its parts are found on the customers that survive cleaning, and then frozen.
    std::string costFormula(const std::string& revenue) const {
        if (!field(Part::Cost).empty()) return field(Part::Cost);
        Names parts;
        if (!field(Part::Points).empty()) parts.push_back(fmt::format("{} / {}", field(Part::Points), kPointsPerUnit));
        if (!field(Part::Discount).empty()) parts.push_back(field(Part::Discount) + " * " + revenue);
        if (parts.size() < 2) return join(parts);
        const auto weights = entropyWeights({keptValues(parts[0]), keptValues(parts[1])});
        return fmt::format("{} * ({}) + {} * ({})", weights[0], parts[0], weights[1], parts[1]);
    }

    Plan& plan_;
    Fitting& fitting_;
    const PlanRequest& request_;
    bool airline_;
    std::vector<PresetField> fields_;
};

void planRfmc(Plan& plan, Fitting& fitting, const PlanRequest& request) {
    const Column* recency = request.mapped(valueFields(false)[toInt(Part::Recency)]);
    plan.described = fitting.preparation.schema.with({Role::Input, Role::Value, Role::Describe});
    addValueFeatures(plan, fitting, request, false);
    // The radar sets the first of them beside R.
    std::erase(plan.described, recency->name());
    plan.described.insert(plan.described.begin(), recency->name());
    std::erase_if(plan.described, [&](const std::string& name) { return plan.labels.contains(upperCase(name)); });
}

}  // namespace

std::string dueFormula(const std::string& days, const std::string& interval) {
    return fmt::format("exp(-4.5 * ({} / {} - 1)^2) / {}", days, interval, std::sqrt(2 * std::numbers::pi));
}

std::vector<PresetField> valueFields(bool airline) {
    std::vector<PresetField> fields{
        {"recency", phrase("Days since the last purchase"), {"LAST_TO_END"}, namesRecency},
        {"interval", phrase("Usual days between purchases"), {"AVG_INTERVAL"}},
        {"frequency", phrase("Number of purchases"), {"FLIGHT_COUNT"}, namesFrequency},
        {"earlier_revenue", phrase("Revenue of the year before, if it is apart"), {"SUM_YR_1"}},
        {"revenue", phrase("Revenue"), {"SUM_YR_2"}},
        {"distance", phrase("Kilometres or units bought"), {"SEG_KM_SUM"}},
        {"points", phrase("Loyalty points earned"), {"Points_Sum"}},
        {"discount", phrase("Average discount rate"), {"avg_discount"}}};
    if (!airline) fields.push_back({"cost", phrase("Cost to serve"), {}, namesCost});
    for (PresetField& field : airline ? std::span(fields) : std::span<PresetField>()) {
        std::swap(field.key, field.otherNames[0]);
        field.suits = nullptr;
    }
    return fields;
}

StagePlan valueGroupsStage(bool asPrinted) {
    constexpr double kCapShare = 0.002;
    StagePlan stage{.title = phrase("Value groups"),
                    .encoding = {.capShare = asPrinted ? 0 : kCapShare, .logarithms = false, .balance = false},
                    .strategy = "som",
                    .k = 4,
                    .archetypes = Eigen::MatrixXd(4, 4),
                    .claims = claimsOfValueGroup};
    // The paper's Table 1: core, opportunistic, service drain and marginal.
    stage.archetypes << 0.3938, 3.6559, 0.8177, 4.0217, -0.4289, 0.4145, 1.1247, 0.3266, 1.4841, 0.4821, 0.1001, 0.3194,
        -0.3116, -0.3895, -0.3245, -0.3425;
    return stage;
}

void addValueFeatures(Plan& plan, Fitting& fitting, const PlanRequest& request, bool airline) {
    ValueFeatures(plan, fitting, request, airline).add();
}

Preset rfmcPreset() {
    const auto stages = [] { return std::vector{valueGroupsStage(false)}; };
    return {"rfmc",
            "Value groups (RFMC)",
            "Four groups by recency, frequency, money and cost, from any customer table.",
            {},
            valueFields(false),
            stages,
            planRfmc,
            [](const PlanRequest&) { return false; }};
}

}  // namespace tessera
