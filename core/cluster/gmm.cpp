#include "core/cluster/gmm.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/numeric/dense.h"
#include "core/numeric/lloyd.h"
#include "core/numeric/tiles.h"

namespace tessera {
namespace {

struct Mixture {
    Labels labels;
    /// The mean over the rows.
    double logLikelihood = 0;
};

/// Gaussians in the form that the kernel takes.
class Gaussians {
public:
    Gaussians(int k, Index dimensions, double floor)
        : dimensions_(dimensions), size_(kernels::gaussianSize(dimensions)), floor_(floor), packed_(k * size_) {}

    void set(int g, double share, const Eigen::VectorXd& mean, Eigen::MatrixXd covariance) {
        std::optional<Eigen::MatrixXd> factor;
        // Rounding can leave a flat group's covariance just short of positive.
        for (double ridge = floor_; !factor && ridge < 1e30; ridge *= 10) {
            covariance.diagonal().array() += ridge;
            factor = inverseCholesky(covariance);
        }
        if (!factor)
            throw InputError(phrase("The values are too extreme for a Gaussian mixture. Cap or rescale them."),
                             "method-failed");
        float* out = &packed_[g * size_];
        *out++ = static_cast<float>(std::log(share) + factor->diagonal().array().log().sum() -
                                    toReal(dimensions_) / 2 * std::log(2 * std::numbers::pi));
        for (const double coordinate : mean) *out++ = static_cast<float>(coordinate);
        for (Index i = 0; i < dimensions_; ++i) {
            for (Index j = 0; j <= i; ++j) *out++ = static_cast<float>((*factor)(i, j));
        }
    }

    Mixture converge(const Points& points, const RunContext& context) {
        const Tiles tiles(points);
        std::vector<float> present(points.rows(), 1);
        present.resize(tiles.padded());
        Mixture mixture{Labels(tiles.padded()), -kInfinity};
        const Index blockRows = std::clamp<Index>(20'000'000 / std::ssize(packed_) / kTile, 4, 64) * kTile;
        for (int iteration = 0; iteration < 100; ++iteration) {
            // The moments, and last the log-likelihood.
            Eigen::VectorXd sums = Eigen::VectorXd::Zero(std::ssize(packed_) + 1);
            const auto step = [&](Index begin, Index end) {
                Eigen::VectorXd own = Eigen::VectorXd::Zero(sums.size());
                own[own.size() - 1] = kernels::mixtureStep(tiles.range(begin, end), &present[begin], packed_,
                                                           &mixture.labels[begin], {own.data(), packed_.size()});
                return own;
            };
            for (const Eigen::VectorXd& own : mapBlocks(points.rows(), blockRows, context, step)) sums += own;
            const double before = std::exchange(mixture.logLikelihood, sums[sums.size() - 1] / toReal(points.rows()));
            if (mixture.logLikelihood - before < 5e-4) break;
            for (int g = 0; g * size_ < std::ssize(packed_); ++g) update(g, &sums[g * size_], toReal(points.rows()));
        }
        mixture.labels.resize(points.rows());
        return mixture;
    }

private:
    void update(int g, const double* moments, double rows) {
        const double mass = moments[0] + 1e-12;
        const Eigen::VectorXd shift = Eigen::VectorXd::Map(moments + 1, dimensions_) / mass;
        Eigen::MatrixXd covariance(dimensions_, dimensions_);
        const double* second = moments + 1 + dimensions_;
        for (Index i = 0; i < dimensions_; ++i) {
            for (Index j = 0; j <= i; ++j) covariance(i, j) = covariance(j, i) = *second++ / mass - shift[i] * shift[j];
        }
        set(g, mass / rows, Eigen::VectorXf::Map(&packed_[g * size_ + 1], dimensions_).cast<double>() + shift,
            covariance);
    }

    Index dimensions_;
    Index size_;
    double floor_;
    std::vector<float> packed_;
};

/// A full-covariance Gaussian mixture by EM, from k-means. `floor` is a share of the columns' mean variance. Above
/// 100,000 rows it converges on a sample first, and then on all rows.
Mixture fitMixture(const Points& points, int k, double floor, Seed seed, const RunContext& context) {
    const bool large = points.rows() > 100'000;
    const Points sample = large ? pickRows(points, Random(seed).sample(points.rows(), 50'000)) : Points();
    const Points& first = large ? sample : points;
    const Labels start =
        compacted(kMeans(first, {.k = k, .starts = 3, .iterations = 30, .seed = seed}, context).labels);
    const auto members = rowsByCluster(start, clusterCount(start));
    const double variance = (first.rowwise() - first.colwise().mean()).squaredNorm() / toReal(first.size());
    Gaussians gaussians(countOf(members), points.cols(), floor * std::max(variance, 1e-12));
    for (int g = 0; g < countOf(members); ++g) {
        const Points own = pickRows(first, members[g]);
        gaussians.set(g, toReal(own.rows()) / toReal(first.rows()), own.colwise().mean().transpose().cast<double>(),
                      covarianceOf(own));
    }
    if (large) gaussians.converge(sample, context);
    return gaussians.converge(points, context);
}

}  // namespace

Clusterer gmmClusterer() {
    return {"gmm",
            "Gaussian mixture",
            "Oval groups that may overlap and differ in size and spread.",
            {&kGmmFloor},
            [](const Dataset& data, const ClusterRequest& request, const RunContext& context) {
                return parallelMap(std::ssize(request.ks), context, [&](Index i) {
                    const int k = request.ks[i];
                    return fitMixture(data.points, k, request.settings.real(kGmmFloor), deriveSeed(request.seed, k),
                                      context)
                        .labels;
                });
            },
            {.needsFewColumns = true, .eyeForGaps = 4}};
}

}  // namespace tessera
