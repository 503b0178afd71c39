#include "core/recipe/order_features.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/explain/profile.h"
#include "core/formula/formula.h"
#include "core/recipe/order_steps.h"
#include "core/recipe/recipe.h"
#include "core/schema/column_summary.h"

namespace tessera {
namespace {

const std::string kGrossColumn = "(gross)";
const std::string kRecentColumn = "(recent)";
const std::string kDiscountedColumn = "(discounted)";
constexpr std::size_t kMostShares = 40;
constexpr Index kSharesOfColumn = 20;
/// Nobody is late after less than this many days.
constexpr int kShortestWait = 7;
/// The most of the history that is held back as the next period.
constexpr double kHeldBackShare = 1.0 / 3;

using How = Measure::How;

}  // namespace

double daysHeldBack(const Column& dates, const Settings& recipe) {
    if (lowerCase(recipe.text(kGoal)).find(kNextSpendColumn) == std::string::npos) return 0;
    // Between the first and the last hundredth, which a mistyped year does not move.
    const auto sorted = sortedValues(dates.numbers());
    return std::fmin(recipe.real(kOrderHorizon),
                     std::floor(kHeldBackShare * (quantile(sorted, 0.99) - quantile(sorted, 0.01))));
}

History historyOfLines(const Passage::Lines& lines, const Labels& places) {
    const auto ages = lines.table.at(kAgeColumn).numbers();
    const auto purchases = lines.table.at(kPurchaseColumn).numbers();
    const auto values = lines.values();
    History visits;
    visits.reserve(places.empty() ? ages.size() : 0);
    for (Index line = 0; line < std::ssize(ages); ++line) {
        if (!lines.exclusions.isKept(line)) continue;
        const auto customer = places.empty() ? lines.groupOfLine[line] : places[lines.groupOfLine[line]];
        if (customer != kNoLabel) addLine(visits, {customer, purchases[line] > 0, ages[line], values[line]});
    }
    return historyOf(std::move(visits));
}

OrderFeatures::OrderFeatures(Plan& plan, Fitting& fitting, const OrderFields& fields, const Settings& recipe)
    : plan_(plan),
      fit_(fitting),
      recipe_(recipe),
      columns_(LineColumns::of(fitting, fields)),
      days_(std::fmax(1, fitting.coverage().asOf - fitting.coverage().firstDay + 1)) {}

void OrderFeatures::describeBy(const std::string& name, const std::string& label) {
    plan_.described.push_back(name);
    plan_.labels[name] = label;
}

void OrderFeatures::derive(const std::string& name, const std::string& label, const std::string& formula) {
    fit_.add(Derive{name, formula});
    describeBy(name, label);
}

void OrderFeatures::addMeasures(Aggregate& customers) {
    auto& measures = customers.measures;
    measures.insert(measures.end(), {{kTenureColumn, How::Most, kAgeColumn, kPurchaseColumn},
                                     {kPurchaseDaysColumn, How::Count, kAgeColumn, kPurchaseColumn},
                                     {kGrossColumn, How::Sum, kAmountColumn, kPurchaseColumn},
                                     {kRecentColumn, How::Sum, kAmountColumn, {}, {}, days_ / 2}});
    describeBy(kTenureColumn, phrase("Days since first purchase"));
    if (!columns_.product.empty()) {
        measures.push_back({"breadth", How::Count, columns_.product, kPurchaseColumn});
        describeBy("breadth", phrase("Different products"));
    }
    if (!columns_.discount.empty()) {
        fit_.add(Derive{kDiscountedColumn, fmt::format("{} and abs({}) > 0", quotedColumn(kPurchaseColumn),
                                                       quotedColumn(columns_.discount))});
        measures.push_back({kDiscountedColumn, How::Sum, kAmountColumn, kDiscountedColumn});
    }
    if (const Column* ahead = fit_.table().find(kAheadColumn)) {
        const double days = std::fmin(recipe_.real(kOrderHorizon), momentsOf(ahead->numbers()).max);
        measures.push_back({kNextSpendColumn, How::Later, kAmountColumn, {}, {}, days});
        describeBy(kNextSpendColumn, phrase("Spend in the next {} days", days));
    }

    static const Names kOwnNames = split("r f m c tenure breadth rhythm lateness growth alive due", ' ');
    for (const auto& [names, how] : {std::pair(&columns_.ofCustomer, How::Shared), {&columns_.sums, How::Sum}}) {
        for (const std::string& name : *names) {
            const std::string own = std::ranges::count(kOwnNames, lowerCase(name)) > 0 ? name + "_2" : name;
            measures.push_back({own, how, name});
            plan_.described.push_back(own);
        }
    }
    addShares(customers);
    fit_.preparation.assortments = columns_.assortments;
}

void OrderFeatures::addShares(Aggregate& customers) {
    const Labels& people = fit_.table().at(kKeyColumn).categories().codes;
    for (const std::string& column : columns_.fewLevels) {
        const auto levels = shownLevels(fit_.table().at(column).inOneSpelling().categories(), kSharesOfColumn, people);
        if (shares_.size() + levels.size() > kMostShares) continue;
        for (const LevelCount& level : levels) {
            const std::string name = column + ": " + level.level;
            customers.measures.push_back(
                {shares_[name] = "(" + name + ")", How::Sum, kAmountColumn, column, level.level});
            plan_.labels[name] = phrase("Share of spend, {}: {}", uncapitalised(labelOf(column, {})), level.level);
        }
    }
}

std::vector<double> OrderFeatures::keptValuesOf(const std::string& column) const {
    return sortedValues(gather(fit_.table().at(column).numbers(), fit_.exclusions().kept()));
}

void OrderFeatures::addFormulas() {
    const std::string gross = quotedColumn(kGrossColumn);
    const std::string days = quotedColumn(kPurchaseDaysColumn);
    const std::string span = fmt::format("max(0, min({}, {}) - R)", kTenureColumn, days_ - 1);
    derive(kAverageOrderColumn, phrase("Average order value"), gross + " / F");
    derive(kRhythmColumn, phrase("Days between purchases"),
           fmt::format("if({1} > 1, {0} / ({1} - 1), null)", span, days));

    // Everyone's usual wait counts as one more of the customer's own, which gives those with one purchase a wait too.
    const auto rhythms = keptValuesOf(kRhythmColumn);
    const double usualWait = rhythms.empty() ? days_ : std::round(quantile(rhythms, 0.5));
    derive(kLatenessColumn, phrase("Usual waits since last purchase"),
           fmt::format("R / max({}, ({} + {}) / max(1, {}))", kShortestWait, span, usualWait, days));
    derive(kGrowthColumn, phrase("Growth in spend"), fmt::format("2 * {} - M", quotedColumn(kRecentColumn)));
    if (keptValuesOf(kGrossColumn) != keptValuesOf("M"))
        derive("return_rate", phrase("Share of spend returned"), fmt::format("max(0, min(1, 1 - M / {}))", gross));
    if (!columns_.discount.empty())
        derive("discount_share", phrase("Share of spend at a discount"),
               quotedColumn(kDiscountedColumn) + " / " + gross);
    for (const auto& [name, spend] : shares_)
        derive(name, plan_.labels.at(name),
               fmt::format("if(M > 0, max(0, min(1, {} / M)), null)", quotedColumn(spend)));
    addRfmCell();
    addForecast();
}

void OrderFeatures::addRfmCell() {
    const auto recencies = keptValuesOf("R");
    const auto orders = keptValuesOf("F");
    if (orders.empty()) return;
    Names terms{"11"};
    // Many customers have equally few orders, so each step lies above the one before.
    double step = 0;
    for (const double share : {0.2, 0.4, 0.6, 0.8}) {
        step = std::max(step + 1, std::floor(quantile(orders, share)));
        terms.push_back(fmt::format("10 * (R <= {}) + (F > {})", std::floor(quantile(recencies, share)), step));
    }
    fit_.add(Derive{kRfmCellColumn, join(terms, " + ")});
    plan_.labels[kRfmCellColumn] = phrase("Five-by-five RFM grid");
}

void OrderFeatures::addForecast() {
    const double horizon = recipe_.real(kOrderHorizon);
    try {
        fit_.preparation.forecast = fitForecast(historyOfLines(fit_.lines()), horizon, fit_.given().context);
    } catch (const InputError& error) {
        fit_.notices().push_back({Notice::Level::Info, Notice::Topic::Prepare, error.what(), error.code});
        return;
    }
    for (const auto& [name, formula] : fit_.preparation.forecast->formulas()) fit_.add(Derive{name, formula});
    describeBy(kAliveColumn, phrase("Chance of still being a customer"));
    describeBy(kExpectedOrdersColumn, phrase("Expected orders in {} days", horizon));
    describeBy(kExpectedSpendColumn, phrase("Expected spend in {} days", horizon));
    describeBy(kAtRiskColumn, phrase("Spend at risk"));
}

}  // namespace tessera
