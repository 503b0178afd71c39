#include <map>

#include "core/formula/formula.h"
#include "core/recipe/preset.h"
#include "core/recipe/recipe.h"

namespace tessera {
namespace {

const Param kBusinessRule{.key = "search.business",
                          .label = "Business trip rule",
                          .help = "The formula that makes a search a business trip in the hand-made baseline.",
                          .fallback = "adults = 1 and not saturday_night and stay_days < 7",
                          .expert = true};
const Param kWeekendRule{.key = "search.weekend",
                         .label = "Weekend trip rule",
                         .help = "The formula that makes any other search a weekend trip.",
                         .fallback = "saturday_night and stay_days <= 4",
                         .expert = true};

const std::map<std::string, Names> kSearchFields{
    {"distance", {"distance_km", "trip_distance", "od_distance", "flight_duration"}},
    {"geography", {}},
    {"domestic", {"is_domestic"}},
    {"continental", {"is_continental"}},
    {"passengers", {"num_passengers", "n_passengers", "number_of_passengers", "pax", "travellers"}},
    {"children", {"num_children", "n_children", "number_of_children"}},
    {"advance_purchase", {"purchase_lead", "dtd", "lead_time", "days_to_departure", "advance"}},
    {"stay", {"length_of_stay", "stay_duration", "stay_days", "nights"}},
    {"stay_minutes", {"stay_duration_minutes"}},
    {"saturday_stay", {"stay_saturday"}},
    {"trip_type", {}},
    {"search_date", {"booking_date", "request_date"}},
    {"departure_date", {"depart_date", "outbound_date"}},
    {"return_date", {"inbound_date"}},
    {"search_day", {"search_weekday", "search_dow", "booking_day"}},
    {"departure_day", {"flight_day", "dep_week_day", "departure_weekday", "departure_dow"}},
    {"return_day", {"return_weekday", "return_dow"}}};

PresetField searchField(const std::string& key) {
    return {key, capitalised(replaced(key, "_", " ")), kSearchFields.at(key)};
}

/// The paper's nine features, from whichever fields the file has. Formulas are empty where they cannot be had.
class SearchFeatures {
public:
    explicit SearchFeatures(const PlanRequest& request) : request_(request) {}

    std::string field(const std::string& name) const {
        const Column* column = request_.mapped(searchField(name));
        return column ? quotedColumn(column->name()) : "";
    }

    /// The pattern with the parts filled in, if all of them are there.
    template <class... Parts>
    static std::string from(fmt::format_string<const Parts&...> pattern, const Parts&... parts) {
        return (parts.empty() || ...) ? "" : "(" + fmt::format(pattern, parts...) + ")";
    }

    static std::string firstOf(const Names& options) {
        const auto found = std::ranges::find_if(options, [](const std::string& option) { return !option.empty(); });
        return found == options.end() ? "" : *found;
    }

    bool isText(const std::string& name) const {
        return !field(name).empty() && request_.mapped(searchField(name))->type() == ColumnType::Text;
    }
    std::string weekday(const std::string& name) const {
        return isText(name) ? from("weekday({})", field(name)) : field(name);
    }

    std::string advance() const {
        return firstOf(
            {field("advance_purchase"), from("floor({}) - floor({})", field("departure_date"), field("search_date"))});
    }

    /// Missing for a one-way trip.
    std::string stay() const {
        const std::string days =
            firstOf({field("stay"), from("floor({}) - floor({})", field("return_date"), field("departure_date")),
                     from("max({}, 0) / 1440", field("stay_minutes"))});
        return firstOf({isText("trip_type")
                            ? from("if({0} = 'OneWay' or {0} = 'One way' or {0} = 'One-way' or {0} = 'OW', null, {1})",
                                   field("trip_type"), days)
                            : "",
                        days});
    }

    std::string departureDay() const {
        return firstOf({weekday("departure_day"), from("weekday({})", field("departure_date"))});
    }

    std::string domestic() const {
        return firstOf({field("domestic"), isText("geography") ? from("{} = 'domestic'", field("geography")) : ""});
    }

    std::vector<std::pair<Derive, std::string>> all() const {
        const std::string geography =
            firstOf({field("geography"), from("if({}, 0, if({}, 1, 2))", field("domestic"), field("continental")),
                     from("1 - {}", field("domestic"))});
        return {{{"trip_distance", field("distance")},
                 field("distance") == "[flight_duration]" ? phrase("Flight hours") : phrase("Distance")},
                {{"trip_geography", geography},
                 isText("geography") ? phrase("Geography") : phrase("Reach (0 is domestic)")},
                {{"party_size", field("passengers")}, phrase("Passengers")},
                {{"party_children", field("children")}, phrase("Children")},
                {{"advance_days", advance()}, phrase("Days booked ahead")},
                {{"stay_days", from("ifmissing({}, 0)", stay())}, phrase("Days of stay")},
                {{"search_weekday", firstOf({weekday("search_day"), from("weekday({})", field("search_date")),
                                             from("mod({} - floor({}), 7)", departureDay(), advance())})},
                 phrase("Search day")},
                {{"departure_weekday", departureDay()}, phrase("Departure day")},
                {{"return_weekday",
                  firstOf({weekday("return_day"), from("mod({} + round({}), 7)", departureDay(), stay())})},
                 phrase("Return day")}};
    }

private:
    const PlanRequest& request_;
};

const std::string kHandMade = "hand_made";

void addHandMadeSegments(Plan& plan, Fitting& fitting, const SearchFeatures& search, const PlanRequest& request) {
    // Weekdays count from Monday as 0, so Saturday is 5.
    const std::string saturday = SearchFeatures::firstOf(
        {search.field("saturday_stay"),
         SearchFeatures::from("ifmissing({} > mod(5 - {}, 7), 0)", search.stay(), search.departureDay())});
    if (saturday.empty() || search.stay().empty()) return;
    const std::string adults =
        SearchFeatures::firstOf({SearchFeatures::from("{} - {}", search.field("passengers"), search.field("children")),
                                 search.field("passengers"), "1"});
    const std::string abroad = SearchFeatures::firstOf({SearchFeatures::from("if({}, 0, 3)", search.domestic()), "0"});
    fitting.add(Derive{"adults", adults});
    fitting.add(Derive{"saturday_night", saturday});
    fitting.add(Derive{kHandMade, fmt::format("if({}, 0, if({}, 1, 2)) + {}", request.recipe.text(kBusinessRule),
                                              request.recipe.text(kWeekendRule), abroad)});
    plan.labels[kHandMade] = phrase("Hand-made rules");
}

void planFlightSearch(Plan& plan, Fitting& fitting, const PlanRequest& request) {
    const SearchFeatures search(request);
    const auto features = search.all();
    if (std::ranges::count_if(features, [](const auto& feature) { return !feature.first.formula.empty(); }) < 2) {
        autoPreset().plan(plan, fitting, request);
        return;
    }
    plan.described = fitting.preparation.schema.with({Role::Input, Role::Value, Role::Describe});
    Names& inputs = plan.stages[0].inputs;
    Names lacking;
    for (const auto& [feature, label] : features) {
        if (feature.formula.empty()) {
            lacking.push_back(lowerCase(label));
            continue;
        }
        fitting.add(feature);
        plan.labels[inputs.emplace_back(feature.name)] = label;
        for (const std::string& used : parseFormula(feature.formula).columns()) std::erase(plan.described, used);
    }
    addHandMadeSegments(plan, fitting, search, request);
    if (!lacking.empty() && request.recipe.names(kInputs).empty()) {
        plan.notices.push_back({Notice::Level::Info, Notice::Topic::Prepare,
                                phrase("Of the nine search features, the file lacks: {}.", join(lacking)),
                                "lacking-features"});
    }
}

}  // namespace

Preset flightSearchPreset() {
    std::vector<PresetField> fields;
    fields.reserve(kSearchFields.size());
    for (const auto& entry : kSearchFields) fields.push_back(searchField(entry.first));
    const auto suits = [](const PlanRequest& request) {
        return std::ranges::count_if(SearchFeatures(request).all(),
                                     [](const auto& feature) { return !feature.first.formula.empty(); }) >= 4;
    };
    return {"flight-search",
            "Flight searches",
            "Combines many clusterings of trips by a Pareto search. It takes any other columns too.",
            {&kBusinessRule, &kWeekendRule},
            fields,
            [] { return std::vector<StagePlan>{{.strategy = "ensemble"}}; },
            planFlightSearch,
            suits,
            false,
            {kHandMade}};
}

}  // namespace tessera
