#include "core/latent/class_fit.h"

#include "core/base/labels.h"
#include "core/latent/expectation.h"

namespace tessera {
namespace {

/// Imagined rows in each class, spread as all rows are. They keep a rare answer from ruling a class out.
constexpr float kPriorRows = 2;
/// The precision of the prior on shifts and loadings.
constexpr float kRidge = 0.3F;
/// In the classical model, only what keeps logarithms finite.
constexpr float kTrace = 1e-6F;
/// Newton's step is trusted this far, in log odds.
constexpr float kLongestStep = 1;
/// Beyond this an ordered item is all but fixed by the factor, and its exponentials would leave the floats.
constexpr float kStrongestPull = 8;
constexpr float kLowestLogOdds = -40;
/// At BIC's full price, tables of under 2,000 rows lose their smaller classes; at under half of it, chance adds some.
constexpr double kShareOfBicPrice = 0.6;
constexpr float kPadding = -1e30F;

Eigen::VectorXf factorValues(bool hasFactor) { return FactorGrid::of(hasFactor).values.cast<float>(); }

int paddedWidth(int k) { return (k + kernels::kClassLanes - 1) / kernels::kClassLanes * kernels::kClassLanes; }

/// A row for each answer and a column for each of the factor's values.
Eigen::MatrixXf pulledOdds(const Item& item, float loading, const Eigen::VectorXf& factor) {
    if (!item.isOrdered()) return Eigen::MatrixXf::Ones(item.answers, factor.size());
    return (loading * item.scores * factor.transpose()).array().exp();
}

/// The slope of the tilts on the item's scores.
float slopeOf(const Eigen::VectorXf& tilts, const Item& item) {
    Index low = 0;
    Index high = 0;
    const float span = item.scores.maxCoeff(&high) - item.scores.minCoeff(&low);
    return (tilts[item.firstCell + 1 + high] - tilts[item.firstCell + 1 + low]) / span;
}

template <class Matrix>
void appendCopyOfRow(Matrix& matrix, Index row) {
    matrix.conservativeResize(matrix.rows() + 1, Eigen::NoChange);
    matrix.row(matrix.rows() - 1) = matrix.row(row);
}

}  // namespace

ClassFit::ClassFit(const Responses& responses, bool classical)
    : responses_(&responses), classical_(classical), shares_(Eigen::VectorXf::Ones(1)) {
    Eigen::ArrayXf counts = Eigen::ArrayXf::Constant(responses.cellCount(), kTrace);
    for (Index pattern = 0; pattern < responses.cells.cols(); ++pattern) {
        for (const int cell : responses.cells.col(pattern)) counts[cell] += responses.weights[pattern];
    }
    for (const Item& item : responses.items) {
        const Eigen::ArrayXf own = counts.segment(item.firstCell + 1, item.answers);
        items_.push_back({(own / own.sum()).log().transpose(), Eigen::VectorXf::Zero(1), Eigen::VectorXf::Ones(1)});
    }
    expect();
}

ClassFit::ClassFit(const Responses& responses, const Labels& classOfRow) : ClassFit(responses, false) {
    while (k() < clusterCount(classOfRow)) *this = withClassSplit(0, Eigen::VectorXf::Zero(responses.cellCount()));
    counts_.setZero();
    states_.setZero();
    for (std::size_t row = 0; row < classOfRow.size(); ++row) {
        ++states_(classOfRow[row], 0);
        for (const int cell : responses.cells.col(responses.patternOfRow[row])) ++counts_(classOfRow[row], cell);
    }
    for (int place = 0; place < countOf(items_); ++place)
        blankStates_.col(place) = counts_.col(responses.items[place].firstCell);
    constexpr int kNewtonSteps = 4;
    for (int step = 0; step < kNewtonSteps; ++step) maximise();
    expect();
}

void ClassFit::expect() {
    const Responses& data = *responses_;
    const Eigen::VectorXf factor = factorValues(hasFactor_);
    const Index values = factor.size();
    const int width = paddedWidth(k());
    const Index patterns = data.cells.cols();

    Eigen::MatrixXf logOdds = Eigen::MatrixXf::Zero(width, data.cellCount());
    Eigen::VectorXf pulls = Eigen::VectorXf::Zero(data.cellCount());
    Eigen::MatrixXf logTotals = Eigen::MatrixXf::Zero(width, values * std::ssize(items_));
    Eigen::MatrixXf priors = Eigen::MatrixXf::Constant(width, values, kPadding);
    priors.topRows(k()) = shares_.array().log().replicate(1, values).rowwise() +
                          FactorGrid::of(hasFactor_).logChances.cast<float>().transpose();
    for (int place = 0; place < countOf(items_); ++place) {
        const Item& item = data.items[place];
        const ItemFit& fit = items_[place];
        logOdds.block(0, item.firstCell + 1, k(), item.answers) = fit.logOdds;
        if (item.isOrdered()) pulls.segment(item.firstCell + 1, item.answers) = fit.loading * item.scores;
        const Eigen::MatrixXf odds = fit.logOdds.array().exp();
        Eigen::MatrixXf totals = odds.lazyProduct(pulledOdds(item, fit.loading, factor));
        totals = totals.array().log();
        logTotals.block(0, place * values, k(), values) = totals;
        priors.topRows(k()) -= totals;
    }

    counts_.setZero(width, data.cellCount());
    factorSums_.setZero(data.cellCount());
    states_.setZero(width, values);
    blankStates_.setZero(width, logTotals.cols());
    chances_.resize(width, patterns);
    factors_.setZero(patterns);
    logLikelihoods_.resize(patterns);
    kernels::expectClasses({patterns, countOf(items_), width, toInt(values), data.cells.data(), data.weights.data(),
                            data.blankItems.data(), data.blankEnds.data(), logOdds.data(), pulls.data(), factor.data(),
                            priors.data(), logTotals.data()},
                           {counts_.data(), factorSums_.data(), states_.data(), blankStates_.data(), chances_.data(),
                            factors_.data(), logLikelihoods_.data()});
    logLikelihood_ =
        logLikelihoods_.cast<double>().dot(Eigen::VectorXf::Map(data.weights.data(), patterns).cast<double>());
}

void ClassFit::maximiseCategory(int place) {
    ItemFit& fit = items_[place];
    Eigen::ArrayXXf counts = countsOf(place).array() + kTrace;
    const Eigen::Array<float, 1, Eigen::Dynamic> overall = counts.colwise().sum() / counts.sum();
    if (!classical_) counts.rowwise() += kPriorRows * overall;
    if (fit.pooled) counts.rowwise() = overall;
    fit.logOdds = (counts.colwise() / counts.rowwise().sum().eval()).log();
}

/// One Newton step for the shifts and the loading together, and then one of proportional fitting for the shared odds.
void ClassFit::maximiseOrdered(int place) {
    const Item& item = responses_->items[place];
    const Eigen::VectorXf& scores = item.scores;
    ItemFit& fit = items_[place];
    const Eigen::VectorXf factor = factorValues(hasFactor_);
    const Eigen::ArrayXXf rows =
        (states_.topRows(k()) - blankStates_.block(0, place * factor.size(), k(), factor.size())).cwiseMax(0);
    const Eigen::MatrixXf counts = countsOf(place);
    const float ridge = classical_ ? kTrace : kRidge;

    Eigen::MatrixXf odds = fit.logOdds.array().exp();
    Eigen::MatrixXf pulled = pulledOdds(item, fit.loading, factor);
    const Eigen::ArrayXXf totals = odds.lazyProduct(pulled);
    const Eigen::MatrixXf scored = scores.asDiagonal() * pulled;
    const Eigen::MatrixXf squared = scores.asDiagonal() * scored;
    const Eigen::ArrayXXf means = odds.lazyProduct(scored).array() / totals;
    const Eigen::MatrixXf expected = rows * means;
    const Eigen::MatrixXf spreads = rows * (odds.lazyProduct(squared).array() / totals - means.square()).max(0);

    // The shifts are tied to each other only through the loading, so that one is solved for first.
    fit.precisions = spreads.rowwise().sum().array() + ridge;
    const Eigen::VectorXf slopes = counts * scores - expected.rowwise().sum() - ridge * fit.shifts;
    const Eigen::VectorXf ties = spreads * factor;
    const Eigen::VectorXf passedOn = ties.cwiseQuotient(fit.precisions) * (fit.pooled ? 0 : 1);
    const float loadingSlope = factorSums_.segment(item.firstCell + 1, item.answers).dot(scores) -
                               (expected * factor).sum() - ridge * fit.loading;
    const float loadingPrecision = (spreads * factor.cwiseAbs2()).sum() + ridge - passedOn.dot(ties);
    const float furthest = scores.cwiseAbs().maxCoeff();
    const float longest = std::min(kLongestStep, 2 * kLongestStep / furthest);
    const float loadingStep = std::clamp((loadingSlope - passedOn.dot(slopes)) / std::max(ridge, loadingPrecision),
                                         -longest / 2, longest / 2);
    if (hasFactor_)
        fit.loading = std::clamp(fit.loading + loadingStep, -kStrongestPull / furthest, kStrongestPull / furthest);
    if (!fit.pooled) {
        const Eigen::VectorXf steps =
            (slopes - ties * loadingStep).cwiseQuotient(fit.precisions).cwiseMax(-longest).cwiseMin(longest);
        fit.shifts += steps;
        fit.logOdds += steps * scores.transpose();
    }

    odds = fit.logOdds.array().exp();
    if (hasFactor_) pulled = pulledOdds(item, fit.loading, factor);
    const Eigen::MatrixXf perOdds = rows / odds.lazyProduct(pulled).array();
    const Eigen::RowVectorXf fitted = odds.cwiseProduct(perOdds.lazyProduct(pulled.transpose())).colwise().sum();
    fit.logOdds.rowwise() += ((counts.colwise().sum().array() + kTrace) / (fitted.array() + kTrace)).log().matrix();
}

void ClassFit::maximise() {
    const Eigen::VectorXf sizes = states_.topRows(k()).rowwise().sum().array() + (classical_ ? kTrace : kPriorRows);
    shares_ = sizes / sizes.sum();

    // Parameter expansion (Liu, Rubin and Wu 1998). Plain EM hands a class's mean factor over to its shifts only by
    // crumbs, so the factor is centred within each class and scaled at once.
    const Eigen::VectorXf factor = factorValues(hasFactor_);
    const Eigen::VectorXf drifts = (states_.topRows(k()) * factor).cwiseQuotient(sizes);
    const FactorGrid& grid = FactorGrid::of(hasFactor_);
    const auto variance = static_cast<float>((grid.logChances.exp() * grid.values.square()).sum());
    const float stretch = hasFactor_ ? std::sqrt(((states_.topRows(k()) * factor.cwiseAbs2()).sum() / sizes.sum() -
                                                  shares_.dot(drifts.cwiseAbs2())) /
                                                 variance)
                                     : 1;

    for (int place = 0; place < countOf(items_); ++place) {
        const Item& item = responses_->items[place];
        if (!item.isOrdered()) {
            maximiseCategory(place);
            continue;
        }
        maximiseOrdered(place);
        ItemFit& fit = items_[place];
        if (!fit.pooled) {
            fit.shifts += fit.loading * drifts;
            fit.logOdds += fit.loading * drifts * item.scores.transpose();
        }
        fit.loading *= stretch;
        // The shared odds hold the mean shift, and the highest odds of each class are 1.
        fit.shifts.array() -= shares_.dot(fit.shifts);
        fit.logOdds = (fit.logOdds.colwise() - fit.logOdds.rowwise().maxCoeff().eval()).cwiseMax(kLowestLogOdds);
    }
}

ClassFit& ClassFit::converge(double tolerance, int mostSteps, const RunContext& context) {
    // Over several steps, since one step's gain is near the rounding of floats.
    const int stepsCompared = std::max(3, mostSteps / 100);
    double before = logLikelihood_;
    for (int step = 1; step <= mostSteps; ++step) {
        context.checkStop();
        maximise();
        expect();
        if (step % stepsCompared == 0 &&
            logLikelihood_ - std::exchange(before, logLikelihood_) < stepsCompared * tolerance)
            break;
    }
    return *this;
}

ClassFit ClassFit::withClassSplit(int parent, const Eigen::VectorXf& tilts) const {
    ClassFit other = *this;
    other.shares_[parent] /= 2;
    appendCopyOfRow(other.shares_, parent);
    for (int place = 0; place < countOf(items_); ++place) {
        const Item& item = responses_->items[place];
        ItemFit& fit = other.items_[place];
        appendCopyOfRow(fit.logOdds, parent);
        appendCopyOfRow(fit.shifts, parent);
        if (fit.pooled) continue;
        for (const auto& [half, sign] : {std::pair(parent, 1.0F), {k(), -1.0F}}) {
            if (item.isOrdered()) fit.shifts[half] += sign * slopeOf(tilts, item);
            fit.logOdds.row(half) += sign * tilts.segment(item.firstCell + 1, item.answers);
        }
    }
    other.expect();
    return other;
}

ClassFit ClassFit::withClassesJoined(int kept, int gone) const {
    ClassFit other = *this;
    Rows left = allRows(k());
    std::erase(left, gone);
    other.shares_[kept] += shares_[gone];
    const float part = shares_[gone] / other.shares_[kept];
    other.shares_ = other.shares_(left).eval();
    for (ItemFit& fit : other.items_) {
        fit.logOdds.row(kept) += part * (fit.logOdds.row(gone) - fit.logOdds.row(kept));
        fit.shifts[kept] += part * (fit.shifts[gone] - fit.shifts[kept]);
        fit.logOdds = fit.logOdds(left, Eigen::all).eval();
        fit.shifts = fit.shifts(left).eval();
    }
    other.expect();
    return other;
}

ClassFit ClassFit::withFactor(const Eigen::VectorXf& tilts) const {
    ClassFit other = *this;
    other.hasFactor_ = tilts.size() > 0;
    for (int place = 0; place < countOf(items_); ++place) {
        const Item& item = responses_->items[place];
        other.items_[place].loading = other.hasFactor_ && item.isOrdered() ? slopeOf(tilts, item) : 0;
    }
    other.expect();
    return other;
}

ClassFit ClassFit::on(const Responses& other) const {
    ClassFit moved = *this;
    moved.responses_ = &other;
    moved.expect();
    return moved;
}

ClassFit ClassFit::withIdleItemsPooled() const {
    ClassFit other = *this;
    for (int place = 0; place < countOf(items_); ++place) {
        const auto [gain, price] = gainAndPrice(place);
        if (gain > price) continue;
        ItemFit& fit = other.items_[place];
        fit.pooled = true;
        fit.logOdds.rowwise() = (shares_.transpose() * fit.logOdds).eval();
        fit.shifts.setZero();
    }
    other.expect();
    return other;
}

double ClassFit::priceOfParameter() const {
    return (classical_ ? 1 : kShareOfBicPrice) * std::log(toReal(responses_->rows())) / 2;
}

std::pair<double, double> ClassFit::gainAndPrice(int place) const {
    const Item& item = responses_->items[place];
    const ItemFit& fit = items_[place];
    const double price = priceOfParameter() * (k() - 1) * (item.isOrdered() ? 1 : item.answers - 1);
    if (fit.pooled || k() == 1) return {0, price};
    if (item.isOrdered()) {
        const float centre = fit.precisions.dot(fit.shifts) / fit.precisions.sum();
        return {fit.precisions.dot((fit.shifts.array() - centre).square().matrix()) / 2, price};
    }
    const Eigen::MatrixXd counts = countsOf(place).cast<double>().array() + kTrace;
    const Eigen::MatrixXd unrelated = counts.rowwise().sum() * counts.colwise().sum() / counts.sum();
    return {(counts.array() * (counts.array() / unrelated.array()).log()).sum(), price};
}

double ClassFit::evidence() const {
    double evidence = logLikelihood_ - priceOfParameter() * (k() - 1);
    for (int place = 0; place < countOf(items_); ++place) {
        const auto [gain, price] = gainAndPrice(place);
        evidence -= classical_ ? price : std::min(gain, price);
        if (hasFactor_ && responses_->items[place].isOrdered()) evidence -= priceOfParameter();
    }
    return evidence;
}

Labels ClassFit::likeliestClasses() const {
    Labels classes(chances_.cols());
    for (Index pattern = 0; pattern < chances_.cols(); ++pattern)
        chances_.col(pattern).head(k()).maxCoeff(&classes[pattern]);
    return classes;
}

Labels ClassFit::classOfEachRow() const { return gather(likeliestClasses(), responses_->patternOfRow); }

double ClassFit::certainty() const {
    return chances_.colwise().maxCoeff().dot(Eigen::RowVectorXf::Map(responses_->weights.data(), chances_.cols())) /
           toReal(responses_->rows());
}

double ClassFit::costOfJoining(int a, int b) const {
    double cost = 0;
    for (int place = 0; place < countOf(items_); ++place) {
        const ItemFit& fit = items_[place];
        if (responses_->items[place].isOrdered()) {
            cost += std::pow(fit.shifts[a] - fit.shifts[b], 2) / (1 / fit.precisions[a] + 1 / fit.precisions[b]) / 2;
            continue;
        }
        const Eigen::RowVectorXf apart = fit.logOdds.row(a) - fit.logOdds.row(b);
        const Eigen::RowVectorXf differences = fit.logOdds.row(a).array().exp() - fit.logOdds.row(b).array().exp();
        cost += toReal(responses_->rows()) * apart.dot(differences) / (1 / shares_[a] + 1 / shares_[b]) / 2;
    }
    return cost;
}

Mixture ClassFit::mixture() const {
    Mixture mixture{{shares_.begin(), shares_.end()}};
    for (int place = 0; place < countOf(items_); ++place) {
        const Item& item = responses_->items[place];
        const ItemFit& fit = items_[place];
        Mixture::Input& input = mixture.inputs.emplace_back(Mixture::Input{item.banding, fit.logOdds.transpose()});
        for (const float score : fit.loading == 0 ? Eigen::VectorXf() : item.scores)
            input.pulls.push_back(fit.loading * score);
    }
    return mixture;
}

}  // namespace tessera
