#include "core/forecast/forecast.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"

namespace tessera {
namespace {

constexpr double kFewestDays = 90;
constexpr Index kFewestRepeatBuyers = 30;
/// The back-test takes the horizon, but no more than this share of the history.
constexpr double kTestedShare = 0.25;
constexpr int kTenths = 10;
constexpr int kDaysPerYear = 365;
/// The chance that the customer has not left for good.
const std::string kStaying = "(staying)";

Forecast::Models fitModels(const Snapshot& snapshot, const RunContext& context) {
    const Table& customers = snapshot.customers;
    const auto days = customers.at(kPurchaseDaysColumn).numbers();
    const std::vector<double>& spend = snapshot.repeatSpend;
    std::vector<double> counts;
    std::vector<double> means;
    for (std::size_t row = 0; row < days.size(); ++row) {
        if (days[row] < 2 || spend[row] <= 0) continue;
        counts.push_back(days[row] - 1);
        means.push_back(spend[row] / counts.back());
    }
    if (std::ssize(counts) < kFewestRepeatBuyers) {
        throw InputError(phrase("There is no forecast: it needs {} customers who bought on two days early enough to "
                                "test it, and there are {}.",
                                kFewestRepeatBuyers, counts.size()),
                         "no-forecast");
    }
    Forecast::Models models{.days = momentsOf(customers.at(kTenureColumn).numbers()).max + 1};
    parallelRun(context, {[&] { models.pareto = ParetoNbd::fit(customers, context); },
                          [&] { models.bg = BgNbd::fit(customers, context); },
                          [&] { models.spend = GammaGamma::fit(counts, means, context); }});
    return models;
}

/// The same in every way of forecasting.
NamedFormulas aliveFormulas(const Forecast::Models& models) {
    NamedFormulas all = buyerFormulas(models.days - 1);
    std::ranges::copy(models.pareto.stayingFormulas(kStaying), std::back_inserter(all));
    // A year of orders often shows nobody leaving, only some who buy very rarely. To a marketer those are gone too.
    const std::string patience = fmt::format("max({}, {} * [(last)] / max(1, [(x)]))", kDaysPerYear, kGone);
    all.emplace_back(kAliveColumn,
                     fmt::format("{} * {}", quotedColumn(kStaying), models.pareto.chanceOfPurchaseWithin(patience)));
    return all;
}

/// They build on those.
NamedFormulas spendFormulas(const Forecast::Models& models, Forecast::Way way, double horizon) {
    const std::string days = quotedColumn(kPurchaseDaysColumn);
    const bool byPace = way == Forecast::Way::OwnPace;
    return {{"(if alive)",
             byPace ? fmt::format("{} * {}", days, horizon / models.days) : models.pareto.purchasesWithin(horizon)},
            {"(value)", byPace ? fmt::format("max(0, {}) / max(1, {})", kSpendColumn, days) : models.spend.nextValue()},
            {"(purchases)", way == Forecast::Way::BgNbd ? models.bg.purchasesWithin(horizon)
                                                        : quotedColumn(kStaying) + " * [(if alive)]"},
            {kExpectedOrdersColumn, fmt::format("[(purchases)] * max(1, {}) / max(1, {})", kOrdersColumn, days)},
            {kExpectedSpendColumn, "[(purchases)] * [(value)]"},
            {kAtRiskColumn, fmt::format("(1 - {}) * [(if alive)] * [(value)]", kAliveColumn)}};
}

Table withFormulas(Table customers, const NamedFormulas& formulas) {
    for (const auto& [name, formula] : formulas) customers = customers.with(formulaColumn(name, formula, customers));
    return customers;
}

void backTest(Forecast& forecast, const Snapshot& then, const Forecast::Models& models) {
    const std::vector<double>& actual = then.spentSince;
    forecast.testedCustomers = std::ssize(actual);
    forecast.actualTotal = sumOf(actual);
    const Table alive = withFormulas(then.customers, aliveFormulas(models));
    std::vector<Column> predictions;
    for (const Forecast::Way way : {Forecast::Way::ParetoNbd, Forecast::Way::BgNbd, Forecast::Way::OwnPace}) {
        predictions.push_back(
            withFormulas(alive, spendFormulas(models, way, forecast.testedDays)).at(kExpectedSpendColumn));
        const auto predicted = predictions.back().numbers();
        double squares = 0;
        for (std::size_t row = 0; row < actual.size(); ++row) squares += std::pow(predicted[row] - actual[row], 2);
        forecast.trials.push_back(
            {way, std::fmin(std::sqrt(squares / toReal(actual.size())), kInfinity), sumOf(predicted)});
    }
    forecast.way = std::ranges::min(forecast.trials, {}, &Forecast::Trial::error).way;

    const auto predicted = predictions[toInt(forecast.way)].numbers();
    const Rows order = orderBy(std::ssize(actual), [&](int row) { return -predicted[row]; });
    // Each part holds enough customers to be shown.
    const std::size_t parts = std::min<std::size_t>(kTenths, order.size() / limits::kFewestShown);
    for (std::size_t part = 0; part < parts; ++part) {
        const Rows rows(order.begin() + toInt(part * order.size() / parts),
                        order.begin() + toInt((part + 1) * order.size() / parts));
        forecast.predictedByTenth.push_back(momentsOf(gather(predicted, rows)).mean);
        forecast.actualByTenth.push_back(momentsOf(gather(actual, rows)).mean);
    }
}

}  // namespace

NamedFormulas Forecast::formulas() const {
    NamedFormulas all = aliveFormulas(models);
    std::ranges::copy(spendFormulas(models, way, horizon), std::back_inserter(all));
    return all;
}

std::string nameOf(Forecast::Way way) {
    return std::array{phrase("Customers may leave at any time"), phrase("Customers may leave after an order"),
                      phrase("Each customer's own pace")}[toInt(way)];
}

Forecast fitForecast(const History& history, double horizon, const RunContext& context) {
    context.report(phrase("Forecasting"));
    double days = 0;
    for (const Visit& visit : history) days = visit.buys ? std::max(days, visit.age + 1) : days;
    if (days < kFewestDays)
        throw InputError(
            phrase("There is no forecast: it needs {} days of orders, and there are {}.", kFewestDays, days),
            "no-forecast");

    Forecast forecast{.horizon = horizon, .testedDays = std::min(horizon, std::floor(kTestedShare * days))};
    Snapshot now;
    Snapshot then;
    parallelRun(context,
                {[&] { now = Snapshot::of(history, 0); }, [&] { then = Snapshot::of(history, forecast.testedDays); }});
    const Forecast::Models earlier = fitModels(then, context);
    parallelRun(context,
                {[&] { backTest(forecast, then, earlier); }, [&] { forecast.models = fitModels(now, context); }});
    return forecast;
}

}  // namespace tessera
