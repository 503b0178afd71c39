#include "core/choice/logit.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/numeric/dense.h"
#include "core/numeric/lloyd.h"

namespace tessera {
namespace {

/// Turns the utilities of each group from `first` to `last` into probabilities.
void softmax(const ChoiceSets& sets, Index first, Index last, Eigen::VectorXd& values) {
    const auto group = [&](Index g) {
        return values.segment(sets.starts[g] - sets.starts[first], sets.size(g)).array();
    };
    for (Index g = first; g < last; ++g) group(g) -= group(g).maxCoeff();
    values = values.array().max(-600).exp();
    for (Index g = first; g < last; ++g) group(g) /= group(g).sum();
}

struct Slope {
    double logLikelihood = 0;
    Eigen::VectorXd gradient;
    Eigen::MatrixXd information;
};

/// `targets` says how much each alternative counts as taken; it need not be 0 or 1.
Slope slopeAt(const ChoiceSets& sets, const Eigen::VectorXd& targets, const Eigen::VectorXd& coefficients,
              const RunContext& context) {
    const Index d = coefficients.size();
    const auto parts = mapBlocks(sets.count(), 256, context, [&](Index first, Index last) {
        const Index begin = sets.starts[first];
        Eigen::MatrixXd centred = sets.attributes.middleCols(begin, sets.starts[last] - begin).transpose();
        const auto own = targets.segment(begin, centred.rows());
        Eigen::VectorXd shares = centred * coefficients;
        softmax(sets, first, last, shares);
        Slope slope{0, {}, Eigen::MatrixXd(d, d)};
        for (Index row = 0; row < own.size(); ++row)
            slope.logLikelihood += own[row] > 0 ? own[row] * std::log(shares[row]) : 0;
        for (Index g = first; g < last; ++g) {
            auto share = shares.segment(sets.starts[g] - begin, sets.size(g));
            for (auto column : centred.middleRows(sets.starts[g] - begin, sets.size(g)).colwise())
                column.array() -= column.dot(share);
            share *= own.segment(sets.starts[g] - begin, sets.size(g)).sum();
        }
        slope.gradient = centred.transpose() * own;
        for (Index i = 0; i < d; ++i) {
            const Eigen::VectorXd weighted = centred.col(i).cwiseProduct(shares);
            for (Index j = 0; j <= i; ++j)
                slope.information(i, j) = slope.information(j, i) = weighted.dot(centred.col(j));
        }
        return slope;
    });
    Slope sum{0, Eigen::VectorXd::Zero(d), Eigen::MatrixXd::Zero(d, d)};
    for (const Slope& part : parts) {
        sum.logLikelihood += part.logLikelihood;
        sum.gradient += part.gradient;
        sum.information += part.information;
    }
    return sum;
}

Eigen::MatrixXd inverseInformation(Eigen::MatrixXd information, double ridge) {
    information.diagonal().array() += ridge;
    const auto factor = inverseCholesky(information);
    return factor ? (factor->transpose() * *factor).eval()
                  : Eigen::MatrixXd::Zero(information.rows(), information.cols());
}

/// One step towards the fit, of bounded length. The ridge keeps a class that is never wrong from running away.
void improve(const ChoiceSets& sets, const Eigen::VectorXd& targets, Eigen::VectorXd& coefficients,
             const RunContext& context) {
    constexpr double kRidge = 0.05;
    const Slope slope = slopeAt(sets, targets, coefficients, context);
    const Eigen::VectorXd step =
        inverseInformation(slope.information, kRidge) * (slope.gradient - kRidge * coefficients);
    coefficients += step / std::max(1.0, step.norm());
}

/// Belonging to a class is a choice too: among the classes, by the search's traits.
ChoiceSets membershipSets(const Points& traits, Index classes) {
    const Index width = traits.cols() + 1;
    ChoiceSets sets{Eigen::MatrixXd::Zero(width * (classes - 1), traits.rows() * classes)};
    for (Index row = 0; row < traits.rows(); ++row) {
        for (Index c = 1; c < classes; ++c)
            sets.attributes.col(row * classes + c).segment((c - 1) * width, width) << 1,
                traits.row(row).transpose().cast<double>();
        sets.starts.push_back((row + 1) * classes);
    }
    return sets;
}

LatentClasses climbClasses(const ChoiceSets& sets, const Points& traits, const Logit& pooled, Eigen::MatrixXd belonging,
                           const RunContext& context) {
    const Index classes = belonging.rows();
    const ChoiceSets among = membershipSets(traits, classes);
    LatentClasses model{std::vector(classes, pooled.coefficients), Eigen::VectorXd::Zero(among.attributes.rows())};
    Eigen::VectorXd targets = Eigen::VectorXd::Zero(sets.attributes.cols());
    double likelihood = -kInfinity;
    for (int round = 0; round < 50; ++round) {
        improve(among, belonging.reshaped(), model.membership, context);
        const Eigen::MatrixXd prior = choiceProbabilities(among, model.membership).reshaped(classes, sets.count());
        for (Index c = 0; c < classes; ++c) {
            targets(sets.taken) = belonging.row(c).transpose();
            improve(sets, targets, model.tastes[c], context);
            belonging.row(c) = prior.row(c)
                                   .cwiseProduct(choiceProbabilities(sets, model.tastes[c])(sets.taken).transpose())
                                   .cwiseMax(1e-300);
        }
        const Eigen::RowVectorXd totals = belonging.colwise().sum();
        belonging.array().rowwise() /= totals.array();
        const double before = std::exchange(likelihood, totals.array().log().sum());
        if (round > 5 && std::abs(likelihood - before) < 1e-4 * toReal(sets.count())) break;
    }
    model.bic = -2 * likelihood +
                toReal(classes * pooled.coefficients.size() + model.membership.size()) * std::log(toReal(sets.count()));
    return model;
}

}  // namespace

ChoiceSets ChoiceSets::pick(const Rows& groups) const {
    ChoiceSets picked;
    for (const auto g : groups) {
        picked.taken.push_back(picked.starts.back() + taken[g] - starts[g]);
        picked.starts.push_back(picked.starts.back() + size(g));
    }
    picked.attributes.resize(attributes.rows(), picked.starts.back());
    for (std::size_t i = 0; i < groups.size(); ++i)
        picked.attributes.middleCols(picked.starts[i], size(groups[i])) =
            attributes.middleCols(starts[groups[i]], size(groups[i]));
    return picked;
}

Eigen::VectorXd choiceProbabilities(const ChoiceSets& sets, const Eigen::VectorXd& coefficients) {
    Eigen::VectorXd values = sets.attributes.transpose() * coefficients;
    softmax(sets, 0, sets.count(), values);
    return values;
}

Logit fitLogit(const ChoiceSets& sets, const RunContext& context) {
    Eigen::VectorXd targets = Eigen::VectorXd::Zero(sets.attributes.cols());
    targets(sets.taken).setOnes();
    Eigen::VectorXd coefficients = Eigen::VectorXd::Zero(sets.attributes.rows());
    Slope slope = slopeAt(sets, targets, coefficients, context);
    for (int round = 0; round < 60; ++round) {
        Eigen::VectorXd step = inverseInformation(slope.information, 1e-9) * slope.gradient;
        if (step.dot(slope.gradient) < 1e-10) break;
        Slope next = slopeAt(sets, targets, coefficients + step, context);
        for (int halving = 0; halving < 20 && next.logLikelihood < slope.logLikelihood - 1e-7; ++halving)
            next = slopeAt(sets, targets, coefficients + (step /= 2), context);
        coefficients += step;
        slope = std::move(next);
    }
    return {coefficients, inverseInformation(slope.information, 1e-9).diagonal().cwiseSqrt(), slope.logLikelihood};
}

Eigen::VectorXd LatentClasses::probabilities(const ChoiceSets& sets, const Points& traits) const {
    const Index classes = std::ssize(tastes);
    if (classes == 1) return choiceProbabilities(sets, tastes[0]);
    const Eigen::VectorXd prior = choiceProbabilities(membershipSets(traits, classes), membership);
    Eigen::VectorXd mixed = Eigen::VectorXd::Zero(sets.attributes.cols());
    for (Index c = 0; c < classes; ++c) {
        const Eigen::VectorXd own = choiceProbabilities(sets, tastes[c]);
        for (Index g = 0; g < sets.count(); ++g)
            mixed.segment(sets.starts[g], sets.size(g)) +=
                prior[g * classes + c] * own.segment(sets.starts[g], sets.size(g));
    }
    return mixed;
}

LatentClasses fitLatentClasses(const ChoiceSets& sets, const Points& traits, int classes, Seed seed,
                               const RunContext& context) {
    const Logit pooled = fitLogit(sets, context);
    if (classes == 1)
        return {{pooled.coefficients},
                {},
                -2 * pooled.logLikelihood + toReal(pooled.coefficients.size()) * std::log(toReal(sets.count()))};
    // One start groups the searches by their traits, and the other by how their choices differ from the group's mean.
    Points leanings(sets.count(), sets.attributes.rows());
    for (Index g = 0; g < sets.count(); ++g) {
        leanings.row(g) = (sets.attributes.col(sets.taken[g]) -
                           sets.attributes.middleCols(sets.starts[g], sets.size(g)).rowwise().mean())
                              .transpose()
                              .cast<float>();
    }
    const auto fits = parallelMap(2, context, [&](Index start) {
        const Labels groups =
            kMeans(start == 0 ? traits : leanings, {.k = classes, .starts = 3, .seed = seed}, context).labels;
        Eigen::MatrixXd belonging = Eigen::MatrixXd::Constant(classes, sets.count(), 0.3 / classes);
        for (Index g = 0; g < sets.count(); ++g) belonging(groups[g], g) += 0.7;
        return climbClasses(sets, traits, pooled, belonging, context);
    });
    return std::ranges::min(fits, {}, &LatentClasses::bic);
}

}  // namespace tessera
