#include "core/latent/class_search.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"

namespace tessera {
namespace {

// A step's gain in log-likelihood for each row, at which a fit is good enough to compare, and to use.
constexpr double kSearchTolerance = 5e-5;
constexpr double kFinalTolerance = 3e-6;
constexpr int kTrialSteps = 6;
constexpr int kSearchSteps = 60;
constexpr int kSplitsTried = 2;
/// The search stops when so many more classes have added no evidence.
constexpr int kFruitlessClasses = 2;
constexpr int kAveragingRounds = 6;
/// How far apart the halves of a split class start, in units of their leading direction.
constexpr float kSplitStrength = 0.7F;
constexpr float kLargestTilt = 2;
/// With fewer, a factor and the classes cannot be told apart.
constexpr int kFewestItemsOfFactor = 5;

constexpr int kClassicalStarts = 10;
constexpr double kClassicalTolerance = 1e-8;
constexpr int kClassicalSteps = 3000;

/// The way in which a class's members vary together most, beyond what the factor explains.
struct Direction {
    /// By cell: the mean position along it of those who gave that answer.
    Eigen::VectorXf tilts;
    /// About the log-likelihood that dividing them along it could gain.
    double promise = 0;
};

/// Reciprocal averaging: a row's position is the sum of its answers' tilts, and an answer's tilt is the mean position
/// of its rows, held to a straight line for an ordered item.
Direction leadingDirection(const ClassFit& fit, const Rows& patterns, Seed seed) {
    const Responses& data = fit.responses();
    const Eigen::MatrixXi cells = data.cells(Eigen::all, patterns);
    const Eigen::ArrayXf weights = Eigen::ArrayXf::Map(data.weights.data(), data.cells.cols())(patterns);
    const float rows = weights.sum();
    Direction direction{Eigen::VectorXf::Zero(data.cellCount())};
    if (patterns.size() < 2) return direction;

    Eigen::ArrayXf factors = fit.factors()(patterns);
    factors -= (factors * weights).sum() / rows;
    factors /= std::sqrt((factors.square() * weights).sum()) + 1e-9F;
    const auto sumsByCell = [&](const Eigen::ArrayXf& values) {
        Eigen::ArrayXf sums = Eigen::ArrayXf::Zero(data.cellCount());
        for (Index i = 0; i < cells.cols(); ++i) {
            for (const int cell : cells.col(i)) sums[cell] += values[i];
        }
        return sums;
    };
    const Eigen::ArrayXf counts = sumsByCell(weights);

    Random random(seed);
    Eigen::ArrayXf positions =
        Eigen::ArrayXf::NullaryExpr(cells.cols(), [&] { return static_cast<float>(random.uniform()); });
    float eigenvalue = 0;
    int freedom = 0;
    for (int round = 0; round < kAveragingRounds; ++round) {
        positions -= (positions * weights).sum() / rows;
        positions -= (positions * factors * weights).sum() * factors;
        eigenvalue = std::sqrt((positions.square() * weights).sum() / rows) + 1e-9F;
        const Eigen::ArrayXf sums = sumsByCell(positions * weights / eigenvalue);
        freedom = 0;
        for (const Item& item : data.items) {
            const auto own = Eigen::seqN(item.firstCell + 1, item.answers);
            freedom += item.isOrdered() ? 1 : item.answers - 1;
            if (!item.isOrdered()) {
                direction.tilts(own) = sums(own) / (counts(own) + 1);
                continue;
            }
            const Eigen::ArrayXf scores =
                item.scores.array() - (item.scores.array() * counts(own)).sum() / (counts(own).sum() + 1e-9F);
            direction.tilts(own) = scores * (scores * sums(own)).sum() / ((scores.square() * counts(own)).sum() + 1);
        }
        for (Index i = 0; i < cells.cols(); ++i) positions[i] = direction.tilts(cells.col(i)).sum();
    }
    // Unrelated items reach this by chance (Marchenko and Pastur).
    const double chance = std::pow(1 + std::sqrt(freedom / toReal(rows)), 2);
    const auto gainAt = [](double value) { return value - 1 - std::log(value); };
    direction.promise = rows * (gainAt(std::max(1.0F, eigenvalue)) - gainAt(chance) / 2);
    direction.tilts *= std::min(kSplitStrength, kLargestTilt / (direction.tilts.cwiseAbs().maxCoeff() + 1e-9F));
    return direction;
}

ClassFit& settle(ClassFit& fit, const RunContext& context) {
    return fit.converge(kSearchTolerance * toReal(fit.responses().rows()), kSearchSteps, context);
}

ClassFit withOneMore(const ClassFit& fit, const RunContext& context) {
    const auto members = rowsByCluster(fit.likeliestClasses(), fit.k());
    const auto directions =
        parallelMap(fit.k(), context, [&](Index c) { return leadingDirection(fit, members[c], fit.k()); });
    const Rows order = orderBy(fit.k(), [&](int c) { return -directions[c].promise; });
    auto trials = parallelMap(std::min(kSplitsTried, fit.k()), context, [&](Index trial) {
        return std::optional(
            fit.withClassSplit(order[trial], directions[order[trial]].tilts).converge(0, kTrialSteps, context));
    });
    return std::move(settle(**std::ranges::max_element(trials, {}, &ClassFit::logLikelihood), context));
}

ClassFit withOneFewer(const ClassFit& fit, const RunContext& context) {
    std::tuple<double, int, int> cheapest{kInfinity, 0, 1};
    for (int b = 1; b < fit.k(); ++b) {
        for (int a = 0; a < b; ++a) cheapest = std::min(cheapest, {fit.costOfJoining(a, b), a, b});
    }
    ClassFit joined = fit.withClassesJoined(std::get<1>(cheapest), std::get<2>(cheapest));
    return std::move(settle(joined, context));
}

/// Fits of 1, 2, 3 and more classes, all with a factor or all without.
using Chain = std::vector<ClassFit>;

bool goesOn(const Chain& chain, const std::vector<Chain>& all, const ClassSearch& search) {
    const int count = countOf(chain);
    if (count >= search.most) return false;
    // A factor stands in for about one class, so a chain that trails another by two will not catch up.
    const auto isFarAhead = [&](const Chain& other) {
        return &other != &chain && count >= 3 && countOf(other) >= count &&
               other[count - 3].evidence() > chain.back().evidence();
    };
    if (std::ranges::any_of(all, isFarAhead)) return false;
    if (count <= std::max(1, search.fewest)) return true;
    const double gain = (chain.back().evidence() - chain[count - 2].evidence()) / toReal(chain[0].responses().rows());
    return count <= bestOf(chain) + kFruitlessClasses && (count < search.many || gain >= search.leastGainOfMany);
}

/// Only about the best and the asked number, since the others serve for comparison alone.
void mendByJoining(Chain& chain, const ClassSearch& search, const RunContext& context) {
    for (int place = countOf(chain) - 2; place > 0; --place) {
        if (place + 1 < bestOf(chain) && place + 1 != search.fewest) continue;
        ClassFit joined = withOneFewer(chain[place + 1], context);
        if (joined.evidence() > chain[place].evidence()) chain[place] = std::move(joined);
    }
}

ClassFit fromRandomStart(ClassFit fit, int k, Seed seed) {
    Random random(seed);
    const Responses& data = fit.responses();
    while (fit.k() < k) {
        Eigen::VectorXf tilts =
            Eigen::VectorXf::NullaryExpr(data.cellCount(), [&] { return static_cast<float>(random.uniform() - 0.5); });
        for (const Item& item : data.items) {
            if (item.isOrdered()) tilts.segment(item.firstCell + 1, item.answers) = item.scores * tilts[item.firstCell];
        }
        fit = fit.withClassSplit(argMax(fit.k(), [&](int c) { return fit.shares()[c]; }), tilts);
    }
    return fit;
}

}  // namespace

int bestOf(const std::vector<ClassFit>& fits) {
    return argMax(std::ssize(fits), [&](int i) { return fits[i].evidence(); });
}

std::vector<ClassFit> searchClasses(const Responses& responses, const ClassSearch& search, const RunContext& context) {
    const ClassFit one(responses, search.classical);
    const bool mayHaveFactor =
        !search.classical && std::ranges::count_if(responses.items, &Item::isOrdered) >= kFewestItemsOfFactor;
    std::vector<Chain> chains{{one}};
    if (mayHaveFactor) {
        chains.push_back({one.withFactor(leadingDirection(one, allRows(responses.cells.cols()), 0).tilts)});
        settle(chains.back()[0], context);
    }
    for (Rows growing = allRows(std::ssize(chains)); !growing.empty();) {
        std::erase_if(growing, [&](int chain) { return !goesOn(chains[chain], chains, search); });
        parallelFor(std::ssize(growing), context,
                    [&](Index i) { chains[growing[i]].push_back(withOneMore(chains[growing[i]].back(), context)); });
    }
    parallelFor(std::ssize(chains), context, [&](Index chain) { mendByJoining(chains[chain], search, context); });
    std::ranges::stable_sort(chains, std::greater(), &Chain::size);
    std::vector<ClassFit> best = std::move(chains[0]);
    for (std::size_t place = 0; mayHaveFactor && place < chains[1].size(); ++place) {
        if (chains[1][place].evidence() > best[place].evidence()) best[place] = std::move(chains[1][place]);
    }
    return best;
}

ClassFit finished(ClassFit fit, const ClassSearch& search, const RunContext& context) {
    const auto rows = toReal(fit.responses().rows());
    if (!search.classical)
        return std::move(fit.withIdleItemsPooled().converge(kFinalTolerance * rows, kSearchSteps, context));

    const ClassFit one(fit.responses(), true);
    auto starts = parallelMap(kClassicalStarts, context, [&](Index start) {
        // Each runs to its end, since the first steps do not tell which of two close maxima is the higher.
        ClassFit own = start == 0 ? fit : fromRandomStart(one, fit.k(), deriveSeed(search.seed, start));
        return std::optional(std::move(own.converge(kClassicalTolerance * rows, kClassicalSteps, context)));
    });
    return std::move(**std::ranges::max_element(starts, {}, &ClassFit::logLikelihood));
}

Labels refittedClasses(const Dataset& data, const Labels& start, bool withFactor, const RunContext& context) {
    const Responses responses = Responses::of(data, false);
    ClassFit fit(responses, start);
    if (withFactor)
        fit = fit.withFactor(leadingDirection(fit, rowsByCluster(fit.likeliestClasses(), fit.k())[0], 0).tilts);
    return settle(fit, context).classOfEachRow();
}

}  // namespace tessera
