#include "core/forecast/buyer_models.h"

#include <Eigen/Core>
#include <unsupported/Eigen/SpecialFunctions>

#include "core/forecast/maximise.h"
#include "core/formula/formula.h"

namespace tessera {
namespace {

/// The likelihoods are taken over no more customers than this, spread evenly over those that there are.
constexpr Index kFittedCustomers = 5'000;
/// An exponential of more would overflow, and a chance is 0 or 1 to many digits by then.
constexpr int kLargestExponent = 300;
constexpr Bounded kShape{0.6, 0.01, 100};
constexpr Bounded kScaleInDays{60, 0.1, 1e5};

/// Gauss-Legendre on 0 to 1: each node, and its weight.
constexpr std::array<std::pair<double, double>, 6> kNodes{{{0.033765242898424, 0.085662246189585},
                                                           {0.169395306766868, 0.180380786524069},
                                                           {0.380690406958402, 0.233956967286346},
                                                           {0.619309593041598, 0.233956967286346},
                                                           {0.830604693233132, 0.180380786524069},
                                                           {0.966234757101576, 0.085662246189585}}};

Eigen::ArrayXd thinned(std::span<const double> values) {
    const Index count = std::min(kFittedCustomers, std::ssize(values));
    return Eigen::ArrayXd::NullaryExpr(count,
                                       [&](Index i) { return values[(2 * i + 1) * std::ssize(values) / (2 * count)]; });
}

/// Repeat purchases, the time of the last, and the time watched, each from the first purchase.
struct Timing {
    Eigen::ArrayXd x;
    Eigen::ArrayXd last;
    Eigen::ArrayXd watched;

    explicit Timing(const Table& customers)
        : x(thinned(customers.at(kPurchaseDaysColumn).numbers()) - 1),
          last(thinned(customers.at(kTenureColumn).numbers()) - thinned(customers.at(kRecencyColumn).numbers())),
          watched(thinned(customers.at(kTenureColumn).numbers())) {}

    /// The sum of ln Γ(shape + x) - ln Γ(shape). Equal counts lie together, and share the work.
    double logRising(double shape) const {
        double sum = 0;
        double own = 0;
        for (Index i = 0; i < x.size(); ++i) {
            if (i == 0 || x[i] != x[i - 1]) own = Eigen::numext::lgamma(shape + x[i]) - Eigen::numext::lgamma(shape);
            sum += own;
        }
        return sum;
    }
};

/// ln(1 + exp(logs)), which does not overflow.
Eigen::ArrayXd logOnePlusExp(const Eigen::ArrayXd& logs) { return logs.max(0) + (1 + (-logs.abs()).exp()).log(); }

/// The odds of having left are an integral over the day of leaving. Its steep part is a power of alpha + day, which a
/// change of variable takes out; what is left is smooth enough for six nodes.
double logLikelihoodOf(const ParetoNbd& model, const Timing& timing) {
    const auto [r, alpha, s, beta] = model;
    const Eigen::ArrayXd power = r + s + timing.x;
    const Eigen::ArrayXd logNow = (alpha + timing.watched).log();
    const Eigen::ArrayXd logLast = (alpha + timing.last).log();
    const Eigen::ArrayXd logLife = (beta + timing.watched).log();
    const Eigen::ArrayXd silence = power * (logNow - logLast);
    const Eigen::ArrayXd reach = 1 - (-silence).exp();
    Eigen::ArrayXd integral = Eigen::ArrayXd::Zero(power.size());
    for (const auto& [node, weight] : kNodes) {
        const Eigen::ArrayXd inverse = ((1 - node * reach).log() / power - logLast).exp();
        integral += weight * (-(s + 1) * (1 + (beta - alpha) * inverse).log()).exp();
    }
    const Eigen::ArrayXd logOdds = (s * reach / power * integral + 1e-300).log() + silence + s * (logLife - logNow);
    return timing.logRising(r) +
           (r * std::log(alpha) + s * std::log(beta) - (r + timing.x) * logNow - s * logLife + logOnePlusExp(logOdds))
               .sum();
}

double logLikelihoodOf(const BgNbd& model, const Timing& timing) {
    const auto [r, alpha, a, b] = model;
    const Eigen::ArrayXd logNow = (alpha + timing.watched).log();
    const Eigen::ArrayXd logOdds =
        (a / (b + (timing.x - 1).max(0))).log() + (r + timing.x) * (logNow - (alpha + timing.last).log());
    return timing.logRising(r) + timing.logRising(b) - timing.logRising(a + b) +
           (r * std::log(alpha) - (r + timing.x) * logNow + timing.x.min(1) * logOnePlusExp(logOdds)).sum();
}

/// Shorter formulas, and parameters that the last bits of a sum do not change.
std::vector<double> toFiveDigits(std::vector<double> values) {
    for (double& value : values) value = plainNumber(fmt::format("{:.5g}", value)).value_or(1);
    return values;
}

}  // namespace

NamedFormulas buyerFormulas(double windowDays) {
    const std::string days = quotedColumn(kPurchaseDaysColumn);
    return {{"(x)", fmt::format("max(0, {} - 1)", days)},
            {"(watched)", fmt::format("max({}, min({}, {}))", kRecencyColumn, kTenureColumn, windowDays)},
            {"(last)", fmt::format("[(watched)] - {}", kRecencyColumn)}};
}

ParetoNbd ParetoNbd::fit(const Table& customers, const RunContext& context) {
    // A year of orders often cannot tell leaving from buying rarely, and would have nobody ever leave. These bounds
    // leave at least one customer in a hundred a year, so that a long silence still counts against a frequent buyer.
    constexpr Bounded kLeavingShape{0.5, 0.1, 20};
    constexpr Bounded kLeavingScale{200, 1, 3650};
    const Timing timing(customers);
    const auto found =
        toFiveDigits(maximise([&](const auto& v) { return logLikelihoodOf(ParetoNbd{v[0], v[1], v[2], v[3]}, timing); },
                              {kShape, kScaleInDays, kLeavingShape, kLeavingScale}, context));
    return {found[0], found[1], found[2], found[3]};
}

NamedFormulas ParetoNbd::stayingFormulas(const std::string& staying) const {
    Names terms;
    for (const auto& [node, weight] : kNodes)
        terms.push_back(fmt::format(
            "{:.9f} * exp({} * ln(1 + ({}) * exp(ln(1 - {:.9f} * [(reach)]) / [(power)]) / ({} + [(last)])))", weight,
            -(s + 1), beta - alpha, node, alpha));
    return {{"(power)", fmt::format("{} + [(x)]", r + s)},
            {"(silence)",
             fmt::format("min({0}, [(power)] * ln(({1} + [(watched)]) / ({1} + [(last)])))", kLargestExponent, alpha)},
            {"(reach)", "1 - exp(-[(silence)])"},
            {staying, fmt::format("1 / (1 + {0} * [(reach)] / [(power)] * ({1}) * exp([(silence)] + {0} * ln(({2} + "
                                  "[(watched)]) / ({3} + [(watched)]))))",
                                  s, join(terms, " + "), beta, alpha)}};
}

std::string ParetoNbd::chanceOfPurchaseWithin(const std::string& days) const {
    return fmt::format("(1 - exp(-min({}, ({} + [(x)]) * ln(1 + {} / ({} + [(watched)])))))", kLargestExponent, r, days,
                       alpha);
}

std::string ParetoNbd::purchasesWithin(double days) const {
    // At 1 the formula is 0 / 0, and its limit lies next door.
    const double excess = std::abs(s - 1) < 1e-6 ? 1e-6 : s - 1;
    return fmt::format(
        "({0} + [(x)]) / ({1} + [(watched)]) * ({2} + [(watched)]) * (1 - exp(({3}) * ln(({2} + [(watched)]) / ({4} + "
        "[(watched)])))) / ({3})",
        r, alpha, beta, excess, beta + days);
}

BgNbd BgNbd::fit(const Table& customers, const RunContext& context) {
    const Timing timing(customers);
    const auto found =
        toFiveDigits(maximise([&](const auto& v) { return logLikelihoodOf(BgNbd{v[0], v[1], v[2], v[3]}, timing); },
                              {kShape, kScaleInDays, kShape, {2, 0.1, 1e3}}, context));
    return {found[0], found[1], found[2], found[3]};
}

std::string BgNbd::purchasesWithin(double days) const {
    // The exact mean over the chance of leaving is a hypergeometric function, which SQL lacks. Minus the logarithm of
    // the chance of staying is nearly a gamma variable, so two Gauss-Laguerre nodes stand in for that mean.
    const double root = std::sqrt(a + 1);
    Names terms;
    for (const double side : {-1.0, 1.0}) {
        const std::string chance =
            fmt::format("(1 - exp(-{:.6g} / ({:.6g} + [(x)])))", a + 1 + side * root, std::max(b + (a - 1) / 2, b / 2));
        terms.push_back(fmt::format("{:.6g} * (1 - exp(-({} + [(x)]) * ln(1 + {} * {} / ({} + [(watched)])))) / {}",
                                    (root - side) / (2 * root), r, chance, days, alpha, chance));
    }
    return fmt::format(
        "({0}) / (1 + if([(x)] > 0, {1} / ({2} + max(0, [(x)] - 1)) * exp(min({5}, ({3} + [(x)]) * ln(({4} + "
        "[(watched)]) / ({4} + [(last)])))), 0))",
        join(terms, " + "), a, b, r, alpha, kLargestExponent);
}

GammaGamma GammaGamma::fit(std::span<const double> allCounts, std::span<const double> allMeans,
                           const RunContext& context) {
    const Eigen::ArrayXd counts = thinned(allCounts);
    const Eigen::ArrayXd means = thinned(allMeans);
    const Eigen::ArrayXd logTotals = (counts * means).log();
    const auto logLikelihood = [&](const std::vector<double>& v) {
        const auto [p, q, gamma] = GammaGamma{v[0], v[1], v[2]};
        return ((p * counts + q).lgamma() - (p * counts).lgamma() - Eigen::numext::lgamma(q) + q * std::log(gamma) +
                p * counts * logTotals - (p * counts + q) * (gamma + counts * means).log())
            .sum();
    };
    // Up to a q of 1, everyone's mean would be infinite.
    const double usual = means.mean();
    const auto found = toFiveDigits(
        maximise(logLikelihood, {{3, 0.05, 200}, {3, 1.1, 200}, {usual, usual / 1e4, usual * 1e4}}, context));
    return {found[0], found[1], found[2]};
}

std::string GammaGamma::nextValue() const {
    return fmt::format("{0} * ({1} + max(0, {2})) / ({0} * {3} + {4})", p, gamma, kSpendColumn,
                       quotedColumn(kPurchaseDaysColumn), q - 1);
}

}  // namespace tessera
