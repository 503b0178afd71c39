#include "core/examples/examples.h"

#include <array>
#include <map>

#include "core/base/labels.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

constexpr double kLastDay = 20088;  // 2024-12-31

/// Collects rows of numbers, of which some columns stand for dates or words.
class Rowwise {
public:
    explicit Rowwise(std::string_view header) : names_(split(header, ',')), values_(names_.size()) {}

    void add(std::initializer_list<double> row) {
        auto column = values_.begin();
        for (const double value : row) column++->push_back(value);
    }
    Index rows() const { return std::ssize(values_[0]); }

    Table table(const std::map<std::string, Names>& words = {}) {
        std::vector<Column> columns;
        for (std::size_t c = 0; c < names_.size(); ++c) {
            if (words.contains(names_[c])) {
                Labels codes(values_[c].size());
                std::ranges::transform(values_[c], codes.begin(), [](double value) { return toInt(value); });
                columns.push_back(Column::ofCategories(names_[c], {std::move(codes), words.at(names_[c])}));
            } else {
                columns.push_back(Column::ofNumbers(
                    names_[c], std::move(values_[c]),
                    Words(names_[c]).endsWith(Term::Date) || Words(names_[c]).endsWith(Term::Timestamp)
                        ? ColumnType::Date
                        : ColumnType::Number));
            }
        }
        return Table(std::move(columns));
    }

private:
    Names names_;
    std::vector<std::vector<double>> values_;
};

double around(double typical, double spread, Random& random) { return typical * std::exp(spread * random.normal()); }
double inCents(double amount) { return std::round(100 * amount) / 100; }

Table airlineMembers(const ExampleRequest& request) {
    Random random(request.seed);
    Rowwise members(
        "MEMBER_NO,FFP_DATE,LOAD_TIME,GENDER,AGE,FFP_TIER,FLIGHT_COUNT,P1Y_Flight_Count,L1Y_Flight_Count,"
        "SUM_YR_1,SUM_YR_2,SEG_KM_SUM,LAST_TO_END,AVG_INTERVAL,avg_discount,Points_Sum,P1Y_BP_SUM,L1Y_BP_SUM,"
        "ADD_POINTS_SUM_YR_1,ADD_POINTS_SUM_YR_2");
    while (members.rows() < request.rows) {
        const double flights = std::ceil(1 + around(random.chance(0.05) ? 55 : 6, 0.6, random));
        const double tenure = std::round(370 + 2900 * std::pow(random.uniform(), 1.5));
        const double later = std::round(flights * std::clamp(0.62 - tenure / 12000 + 0.28 * random.normal(), 0.0, 1.0));
        const double level = std::round(1000 * around(random.chance(0.12) ? 1.2 : 0.68, 0.15, random)) / 1000;
        const double leg = around(1400, 0.3, random);
        const double fare = std::round(leg * level * around(0.9, 0.12, random));
        const double points = std::round(leg * level * 0.8);
        const double interval = inCents(around(600 / (flights + 2), 0.4, random));
        const auto partner = [&] { return random.chance(0.12) ? std::round(around(1500, 0.9, random)) : 0; };
        members.add(
            {100001 + toReal(members.rows()),
             kLastDay - tenure,
             kLastDay,
             toReal(random.chance(0.4)),
             std::round(around(41, 0.22, random)),
             4 + toReal(flights > 22 && random.chance(0.6)) + toReal(flights > 60),
             flights,
             flights - later,
             later,
             random.chance(0.01) ? kMissing : fare * (flights - later),
             fare * later,
             std::round(leg * flights),
             std::min(730.0, std::ceil(later == 0 ? 365 + 300 * random.uniform() : around(1.2 * interval, 1, random))),
             interval,
             level,
             points * flights,
             points * (flights - later),
             points * later,
             partner(),
             partner()});
    }
    return members.table({{"GENDER", {"Male", "Female"}}});
}

Table subscribers(const ExampleRequest& request) {
    Random random(request.seed);
    Rowwise accounts(
        "customer_id,age,household,contract,tenure_months,plan,payment,extras,hours_watched,support_calls,monthly_"
        "spend,"
        "churn");
    while (accounts.rows() < request.rows) {
        const auto contract = random.weighted(std::array{0.55, 0.25, 0.2});
        const auto plan = random.weighted(std::array{0.25, 0.45, 0.3});
        const double months =
            std::min(72.0, std::ceil(around(10 + 17 * toReal(contract), contract == 0 ? 0.9 : 0.4, random)));
        const double household = 1 + toReal(random.weighted(std::array{0.35, 0.3, 0.15, 0.2}));
        const bool byInvoice = random.chance(contract == 0 ? 0.5 : 0.15);
        const double extras = toReal(random.below(2 + plan + contract / 2));
        const double hours = std::round(around(8 + 9 * toReal(plan) + 3 * household, 0.45, random));
        const double calls = std::floor(around(0.6 + 0.25 * toReal(plan), 0.8, random));
        const double odds = 0.55 - 1.25 * toReal(contract) - 0.8 * std::log(months) + 0.65 * toReal(plan) +
                            0.7 * toReal(byInvoice) + 0.4 * std::min(calls, 5.0) - 0.25 * extras;
        accounts.add({200001 + toReal(accounts.rows()),
                      std::clamp(std::round(around(38 + 4 * toReal(contract), 0.28, random)), 18.0, 90.0), household,
                      toReal(contract), months, toReal(plan), toReal(byInvoice), extras, hours, calls,
                      inCents(around(19 + 22 * toReal(plan) + 6 * extras, 0.08, random)),
                      toReal(random.chance(1 / (1 + std::exp(-odds))))});
    }
    return accounts.table({{"contract", {"Monthly", "One-year", "Two-year"}},
                           {"plan", {"Basic", "Standard", "Premium"}},
                           {"payment", {"Automatic", "Invoice"}},
                           {"churn", {"No", "Yes"}}});
}

struct Trip {
    double advance, stay, party, distance;
    int weekday;
    /// Utility for each 100 of price, each hour and each stop.
    std::array<double, 3> taste;
};

constexpr std::array<Trip, 3> kTrips{{{6, 2, 1, 900, 0, {-0.25, -1.1, -1.6}},
                                      {35, 3, 2, 1300, 4, {-2.2, -0.08, -0.1}},
                                      {120, 14, 3.6, 5200, 5, {-0.9, -0.05, -3}}}};

Table flightSearches(const ExampleRequest& request) {
    Random random(request.seed);
    Rowwise searches("search_id,search_date,departure_date,return_date,distance,geography,passengers,children");
    while (searches.rows() < request.rows) {
        const Trip& trip = kTrips[random.below(3)];
        const double week = kLastDay - 1 - 7 * random.below(52);
        const double departure = week + (random.chance(0.7) ? trip.weekday : random.below(7));
        const double distance = std::round(around(trip.distance, 0.45, random));
        const double party = std::max(1.0, std::round(around(trip.party, 0.25, random)));
        searches.add({1 + toReal(searches.rows()), departure - std::round(around(trip.advance, 0.5, random)), departure,
                      random.chance(0.05) ? kMissing : departure + std::round(around(trip.stay, 0.35, random)),
                      distance, toReal(distance > 900) + toReal(distance > 3500), party, std::max(0.0, party - 2)});
    }
    return searches.table({{"geography", {"domestic", "continental", "intercontinental"}}});
}

/// Larger quantities go with the first categories, and a customer keeps to one country.
Table withGoodsAndPlaces(const Table& lines, Random& random) {
    const Names categories{"Coffee", "Tea", "Kitchen", "Gifts"};
    const Names sizes{"small", "medium", "large"};
    const Names places{"Germany", "Germany", "Germany", "Austria", "Austria", "Netherlands", "Denmark"};
    Names category;
    Names product;
    Names country;
    for (Index line = 0; line < lines.rowCount(); ++line) {
        const bool bulk = std::abs(lines.at("quantity").numbers()[line]) > 3;
        category.push_back(categories[bulk && random.chance(0.5) ? 0 : random.below(countOf(categories))]);
        product.push_back(category.back() + " box, " + sizes[random.below(countOf(sizes))]);
        country.push_back(places[hashOf(lines.at("customer_id").text(line)) % places.size()]);
    }
    return lines.with(Column::ofTexts("product", product))
        .with(Column::ofTexts("category", category))
        .with(Column::ofTexts("country", country));
}

Table orderLines(const ExampleRequest& request) {
    Random random(request.seed);
    Rowwise lines("order_id,order_date,customer_id,quantity,unit_price");
    for (int customer = 10001, order = 500001; lines.rows() < request.rows; ++customer) {
        const double keenness = around(1, 0.9, random);
        const int lastSeen = random.chance(0.35 / (0.3 + keenness)) ? 120 + random.below(200) : 0;
        for (int left = 1 + toInt(around(2 * keenness, 0.4, random)); left > 0; --left, ++order) {
            const double day = kLastDay - lastSeen - random.below(365 - lastSeen);
            const double sign = random.chance(0.03) ? -1 : 1;
            for (int line = random.below(4); line >= 0 && lines.rows() < request.rows; --line) {
                lines.add({toReal(order), day, random.chance(0.02) ? kMissing : customer,
                           sign * std::ceil(around(1 + keenness, 0.6, random)), inCents(around(12, 0.6, random))});
            }
        }
    }
    return withGoodsAndPlaces(lines.table(), random);
}

Table flightChoices(const ExampleRequest& request) {
    Random random(request.seed);
    Rowwise flights("search,booked,price,duration,stops,advance_purchase,stay,passengers");
    for (int search = 1; flights.rows() < request.rows; ++search) {
        const int group = random.below(3);
        const Trip& trip = kTrips[group];
        const auto taste = request.tastes == 1 ? std::array{-1.0, -0.4, -0.8} : kTrips[group % request.tastes].taste;
        const std::array about{std::round(around(trip.advance, 0.4, random)),
                               std::round(around(trip.stay, 0.3, random)),
                               std::max(1.0, std::round(around(trip.party, 0.2, random)))};
        std::vector<std::array<double, 3>> shown(std::min<Index>(20, request.rows - flights.rows()));
        std::vector<double> appeal;
        for (auto& [price, hours, stops] : shown) {
            stops = random.below(3);
            hours = std::round(10 * (around(4, 0.35, random) + stops)) / 10;
            price = std::round(around(480 - 45 * stops - 12 * std::min(hours, 15.0), 0.25, random));
            appeal.push_back(std::exp(taste[0] * price / 100 + taste[1] * hours + taste[2] * stops));
        }
        const Index booked = random.weighted(appeal);
        for (Index i = 0; i < std::ssize(shown); ++i)
            flights.add({toReal(search), toReal(i == booked), shown[i][0], shown[i][1], shown[i][2], about[0], about[1],
                         about[2]});
    }
    return flights.table();
}

}  // namespace

const std::vector<Example>& examples() {
    static const std::vector<Example> kAll{{"airline", "Airline members", 8000, airlineMembers},
                                           {"orders", "Shop orders", 20000, orderLines},
                                           {"searches", "Flight searches", 5000, flightSearches},
                                           {"choices", "Flights shown and booked", 40000, flightChoices},
                                           {"subscribers", "Subscribers who churn", 7000, subscribers}};
    return kAll;
}

}  // namespace tessera
