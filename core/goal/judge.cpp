#include "core/goal/judge.h"

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/numeric/dense.h"

namespace tessera {
namespace {

constexpr Index kLikenessRows = 10'000;

/// Rows without a label are one more segment, in the first column.
Eigen::ArrayXf squaredErrors(const Targets& targets, std::span<const Labels> byFold) {
    const Index parts = targets.values.cols();
    const auto labelsOf = [&](int fold) -> const Labels& { return byFold[fold % byFold.size()]; };
    std::vector<Eigen::MatrixXf> guesses;
    // For each fold, a column for each segment: its sums, and last its count.
    std::vector<Eigen::MatrixXd> sums;
    for (int fold = 0; fold < Targets::kFolds; ++fold) {
        if (fold < countOf(byFold)) {
            const Labels& labels = labelsOf(fold);
            sums.assign(Targets::kFolds, Eigen::MatrixXd::Zero(parts + 1, clusterCount(labels) + 1));
            for (const auto row : targets.known) {
                double* own = &sums[targets.folds[row]](0, labels[row] + 1);
                for (Index part = 0; part < parts; ++part) own[part] += targets.values(row, part);
                ++own[parts];
            }
        }
        Eigen::MatrixXd outside = -sums[fold];
        for (const Eigen::MatrixXd& own : sums) outside += own;
        // One imagined customer at the overall mean gives an empty segment a guess too.
        const Eigen::VectorXd all = outside.rowwise().sum();
        outside.colwise() += all / std::max(1.0, all[parts]);
        guesses.emplace_back(
            (outside.topRows(parts).array().rowwise() / outside.row(parts).array().max(1)).cast<float>());
    }

    Eigen::ArrayXf errors = Eigen::ArrayXf::Zero(std::ssize(targets.known));
    for (Index i = 0; i < errors.size(); ++i) {
        const int row = targets.known[i];
        const float* guess = &guesses[targets.folds[row]](0, labelsOf(targets.folds[row])[row] + 1);
        for (Index part = 0; part < parts; ++part) {
            const float miss = targets.values(row, part) - guess[part];
            errors[i] += miss * miss;
        }
    }
    return errors;
}

}  // namespace

Judge::Judge(const Points& points, const Targets& targets)
    : targets_(targets),
      leading_(withoutFlatAxes(points.topRows(std::min(kLikenessRows, points.rows())))),
      folds_(Eigen::ArrayXi::Map(gather(targets.folds, targets.known).data(), std::ssize(targets.known))),
      plainErrors_(squaredErrors(targets, std::vector<Labels>(1, Labels(points.rows())))) {}

Judge::Gains Judge::gainsOf(const Points& guesses) const {
    return plainErrors_ - pickRows(guesses - targets_.values, targets_.known).rowwise().squaredNorm().array();
}

Judge::Gains Judge::gainsOf(std::span<const Labels> byFold) const {
    return plainErrors_ - squaredErrors(targets_, byFold);
}

Estimate Judge::explainedBy(const Gains& gains) const {
    const double total = plainErrors_.cast<double>().sum();
    if (total <= 0) return {0, 0, 0};
    const double share = gains.cast<double>().sum() / total;
    // The delta method, for a ratio of two sums.
    return Estimate::around(share,
                            (gains.cast<double>() - share * plainErrors_.cast<double>()).matrix().norm() / total);
}

double Judge::explainedOutside(const Gains& gains, int fold) const {
    const auto sum = [&](const Eigen::ArrayXf& values) {
        return (values * (folds_ != fold).cast<float>()).cast<double>().sum();
    };
    return sum(plainErrors_) > 0 ? sum(gains) / sum(plainErrors_) : 0;
}

void Judge::splice(Gains& gains, const Gains& other, int fold) const { gains = (folds_ == fold).select(other, gains); }

GoalScore Judge::scoreOf(const Solution& solution, const Gains& gains) const {
    GoalScore score{explainedShare(leading_, {solution.labels.begin(), solution.labels.begin() + leading_.rows()}),
                    explainedBy(gains), std::vector<double>(solution.k)};
    const Labels& labels = solution.heldOut.empty() ? solution.labels : solution.heldOut;
    std::vector<double> counts(solution.k);
    for (const auto row : targets_.known) {
        if (labels[row] == kNoLabel) continue;
        score.means[labels[row]] += targets_.lead[row];
        ++counts[labels[row]];
    }
    for (int segment = 0; segment < solution.k; ++segment)
        score.means[segment] =
            counts[segment] < limits::kFewestShown ? kMissing : score.means[segment] / counts[segment];
    return score;
}

}  // namespace tessera
