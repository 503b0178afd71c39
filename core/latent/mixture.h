#pragma once

#include "core/numeric/points.h"

namespace tessera {

/// How an input's coordinates give its answer: a level, a value of a count, or a band of an amount. Answers count from
/// 1, and 0 is a blank, or a level that says nothing.
struct Banding {
    struct Cut {
        int column = 0;
        double threshold = 0;
        int step = 1;
    };

    /// The input's place.
    int input = 0;
    /// The answer is this, plus the step of each cut that the row's coordinate reaches.
    int lowest = 1;
    std::vector<Cut> cuts;

    template <class Matrix>
    Labels answersOf(const Matrix& points, const Blanks& blanks) const {
        Labels answers(points.rows(), lowest);
        for (const Cut& cut : cuts) {
            const auto* values = points.col(cut.column).data();
            const auto threshold = static_cast<typename Matrix::Scalar>(cut.threshold);
            const int step = cut.step;
            for (std::size_t row = 0; row < answers.size(); ++row) answers[row] += values[row] >= threshold ? step : 0;
        }
        for (Index row = 0; row < blanks.rows(); ++row) answers[row] *= toInt(!blanks(row, input));
        return answers;
    }
};

/// Latent classes, within which one shared factor may move the inputs together. In class c, at the factor's value h,
/// an answer a has a chance in proportion to exp(logOdds(a - 1, c) + h × pulls[a - 1]).
struct Mixture {
    struct Input {
        Banding banding;
        Points logOdds;
        /// Empty where the factor does not move it.
        std::vector<double> pulls;

        /// The logarithm of the sum over the answers: a row for each of the factor's values, and a column for each
        /// class.
        Eigen::MatrixXd logTotals(const Eigen::ArrayXd& values) const;
    };

    std::vector<double> shares;
    std::vector<Input> inputs;

    int k() const { return countOf(shares); }
    bool hasFactor() const;
    /// The logarithm of the chance of each row's answers and each class together.
    Eigen::MatrixXd logJoint(const Eigen::MatrixXd& points, const Blanks& blanks) const;
};

/// The factor is a bell curve, taken at evenly spaced values. Without one, it is the single value 0.
struct FactorGrid {
    Eigen::ArrayXd values;
    Eigen::ArrayXd logChances;

    static const FactorGrid& of(bool hasFactor);
};

/// The logarithm of each row's sum of exponentials.
Eigen::VectorXd logSumExp(const Eigen::MatrixXd& logs);

}  // namespace tessera
