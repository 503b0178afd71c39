#include "core/latent/mixture.h"

namespace tessera {
namespace {

// Twenty inputs that follow the factor fix it to about 0.3. With steps over twice that, further classes would be
// found just to fill them.
constexpr int kFactorValues = 11;
constexpr double kFurthestValue = 2.75;

}  // namespace

const FactorGrid& FactorGrid::of(bool hasFactor) {
    static const FactorGrid kNone{Eigen::ArrayXd::Zero(1), Eigen::ArrayXd::Zero(1)};
    static const FactorGrid kBell = [] {
        const Eigen::ArrayXd values = Eigen::ArrayXd::LinSpaced(kFactorValues, -kFurthestValue, kFurthestValue);
        const Eigen::ArrayXd logs = -values.square() / 2;
        return FactorGrid{values, logs - std::log(logs.exp().sum())};
    }();
    return hasFactor ? kBell : kNone;
}

Eigen::VectorXd logSumExp(const Eigen::MatrixXd& logs) {
    const Eigen::VectorXd most = logs.rowwise().maxCoeff();
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(logs.rows());
    for (const auto& column : logs.colwise()) sums += (column - most).array().exp();
    return most.array() + sums.log();
}

Eigen::MatrixXd Mixture::Input::logTotals(const Eigen::ArrayXd& values) const {
    Eigen::MatrixXd totals(values.size(), logOdds.cols());
    for (Index h = 0; h < values.size(); ++h) {
        Eigen::MatrixXd logs = logOdds.transpose().cast<double>();
        if (!pulls.empty()) logs.rowwise() += values[h] * Eigen::RowVectorXd::Map(pulls.data(), logs.cols());
        totals.row(h) = logSumExp(logs);
    }
    return totals;
}

bool Mixture::hasFactor() const {
    return std::ranges::any_of(inputs, [](const Input& input) { return !input.pulls.empty(); });
}

Eigen::MatrixXd Mixture::logJoint(const Eigen::MatrixXd& points, const Blanks& blanks) const {
    const FactorGrid& grid = FactorGrid::of(hasFactor());
    const Index rows = points.rows();
    // Where no input is blank, the totals are the same for every row; a blank gives its own back.
    Eigen::MatrixXd priors =
        grid.logChances.replicate(1, k()).rowwise() + Eigen::ArrayXd::Map(shares.data(), k()).log().transpose();
    Eigen::MatrixXd refunds = Eigen::MatrixXd::Zero(priors.size(), rows);
    Eigen::MatrixXd odds = Eigen::MatrixXd::Zero(k(), rows);
    Eigen::VectorXd pulls = Eigen::VectorXd::Zero(rows);
    for (const Input& input : inputs) {
        const Eigen::MatrixXd totals = input.logTotals(grid.values);
        const Eigen::MatrixXd byAnswer = input.logOdds.transpose().cast<double>();
        priors -= totals;
        const Labels answers = input.banding.answersOf(points, blanks);
        for (Index row = 0; row < rows; ++row) {
            if (answers[row] == 0) {
                refunds.col(row) += totals.reshaped();
                continue;
            }
            odds.col(row) += byAnswer.col(answers[row] - 1);
            if (!input.pulls.empty()) pulls[row] += input.pulls[answers[row] - 1];
        }
    }
    Eigen::MatrixXd joint = odds.transpose();
    const Index count = grid.values.size();
    const Eigen::MatrixXd pulled = pulls * grid.values.matrix().transpose();
    for (int c = 0; c < k(); ++c) {
        const Eigen::MatrixXd logs =
            (pulled + refunds.middleRows(c * count, count).transpose()).rowwise() + priors.col(c).transpose();
        joint.col(c) += count == 1 ? Eigen::VectorXd(logs.col(0)) : logSumExp(logs);
    }
    return joint;
}

}  // namespace tessera
