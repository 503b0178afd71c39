#include "core/evaluate/silhouette.h"

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/numeric/tiles.h"

namespace tessera {
namespace {

/// Adjacent rows that share their label in every labelling.
struct Run {
    Index begin = 0;
    Index end = 0;
    /// Their clusters, numbered through all the labelings.
    Rows clusters;
};

/// Each row's summed distance to each cluster. Rows are sorted so that whole tiles of one run come first: between two
/// such tiles each distance is computed once and credited to both sides. The leftover rows follow.
class DistanceSums {
public:
    DistanceSums(const Points& points, std::span<const Labels> labelings) {
        for (const Labels& labels : labelings) firstClusters.push_back(firstClusters.back() + clusterCount(labels));
        sortRows(labelings, toInt(points.rows()));
        const Points sorted = pickRows(points, order);
        tiles_.emplace(sorted);
        flat_ = rowByRow(sorted);
        limits::requireMemory(4 * toReal(points.rows()) * firstClusters.back(), phrase("The silhouette"));
        sums = Points::Zero(tiles_->padded(), firstClusters.back());
    }

    void compute(const RunContext& context) {
        // Short enough to stop promptly, whatever the size.
        const Index taskRows = std::clamp<Index>(200'000'000 / std::ssize(flat_) / kTile, 1, 4) * kTile;
        std::vector<Run> tasks;
        for (const Run& run : runs_) {
            for (Index begin = run.begin; begin < std::min(run.end, wholeRows_); begin += taskRows) {
                tasks.push_back({begin, std::min(run.end, begin + taskRows), run.clusters});
            }
        }
        for (Index begin = wholeRows_; begin < tiles_->rows(); begin += kTile)
            tasks.push_back({begin, begin + kTile, {}});
        constexpr Index kWave = 32;
        for (Index first = 0; first < std::ssize(tasks); first += kWave) {
            context.report(phrase("Measuring silhouettes"),
                           pairsBefore(tasks[first].begin) / pairsBefore(tiles_->rows()));
            const auto wave = std::span(tasks).subspan(first, std::min(kWave, std::ssize(tasks) - first));
            const auto credits = parallelMap(std::ssize(wave), context, [&](Index i) { return sumFor(wave[i]); });
            for (std::size_t i = 0; i < wave.size(); ++i) {
                for (const auto cluster : wave[i].clusters)
                    sums.col(cluster).segment(wave[i].end, credits[i].size()) += credits[i];
            }
        }
    }

    Rows order;
    Rows firstClusters{0};
    Points sums;

private:
    /// A whole tile meets only the rows from its own on, and a leftover one meets all.
    double pairsBefore(Index row) const {
        const auto whole = toReal(std::min(row, wholeRows_));
        return toReal(row) * toReal(tiles_->rows()) - whole * whole / 2;
    }

    void sortRows(std::span<const Labels> labelings, int count) {
        const auto before = [&](int a, int b) {
            const auto differing =
                std::ranges::find_if(labelings, [&](const Labels& labels) { return labels[a] != labels[b]; });
            return differing != labelings.end() && (*differing)[a] < (*differing)[b];
        };
        Rows sorted = allRows(count);
        std::ranges::stable_sort(sorted, before);
        for (const bool whole : {true, false}) {
            for (auto begin = sorted.begin(), end = begin; begin != sorted.end(); begin = end) {
                end = std::find_if(begin, sorted.end(), [&](int row) { return before(*begin, row); });
                const auto cut = end - (end - begin) % kTile;
                Run run{.begin = std::ssize(order)};
                order.insert(order.end(), whole ? begin : cut, whole ? cut : end);
                run.end = std::ssize(order);
                if (run.end == run.begin) continue;
                for (std::size_t l = 0; l < labelings.size(); ++l) {
                    if (labelings[l][*begin] != kNoLabel)
                        run.clusters.push_back(firstClusters[l] + labelings[l][*begin]);
                }
                runs_.push_back(std::move(run));
            }
            if (whole) wholeRows_ = std::ssize(order);
        }
    }

    /// Fills in the task's own rows, and gives the credits to the later whole tiles.
    Eigen::VectorXf sumFor(const Run& task) {
        const bool whole = task.begin < wholeRows_;
        const Index rows = task.end - task.begin;
        const int dimensions = tiles_->dimensions();
        Eigen::VectorXf credits = Eigen::VectorXf::Zero(whole ? wholeRows_ - task.end : 0);
        // The task's tiles of sums, side by side.
        Points own = Points::Zero(kTile, rows / kTile * sums.cols());
        for (const Run& run : runs_) {
            if (whole && run.end <= task.begin) continue;

            for (Index begin = whole ? std::max(run.begin, task.begin) : run.begin, end = 0; begin < run.end;
                 begin = end) {
                // Short stretches keep the sums precise and the rows in the cache.
                end = std::min({run.end, begin + 512, whole && begin < task.end ? task.end : run.end});
                float* const credit =
                    whole && begin >= task.end && begin < wholeRows_ ? &credits[begin - task.end] : nullptr;
                const auto others = std::span(flat_).subspan(begin * dimensions, (end - begin) * dimensions);
                for (Index row = task.begin; row < task.end; row += kTile) {
                    kernels::sumDistances(tiles_->range(row, row + 1).data, dimensions, others, run.clusters,
                                          &own(0, (row - task.begin) / kTile * sums.cols()), credit);
                }
            }
        }
        for (Index tile = 0; tile < rows / kTile; ++tile)
            sums.middleRows(task.begin + tile * kTile, kTile) += own.middleCols(tile * sums.cols(), sums.cols());
        return credits;
    }

    std::optional<Tiles<float>> tiles_;
    std::vector<float> flat_;
    std::vector<Run> runs_;
    Index wholeRows_ = 0;
};

std::vector<float> silhouettesOf(const DistanceSums& distances, const Labels& labels, int firstCluster) {
    const auto sizes = clusterSizes(labels);
    std::vector<float> scores(labels.size(), std::numeric_limits<float>::quiet_NaN());
    if (std::ranges::count_if(sizes, [](Index size) { return size > 0; }) < 2) return scores;
    for (Index place = 0; place < std::ssize(labels); ++place) {
        const auto row = distances.order[place];
        const auto own = labels[row];
        if (own == kNoLabel) continue;
        double between = kInfinity;
        for (int other = 0; other < countOf(sizes); ++other) {
            if (other != own && sizes[other] > 0)
                between = std::min(between, distances.sums(place, firstCluster + other) / toReal(sizes[other]));
        }
        const double within =
            sizes[own] > 1 ? distances.sums(place, firstCluster + own) / toReal(sizes[own] - 1) : between;
        scores[row] = within == between ? 0 : static_cast<float>((between - within) / std::max(between, within));
    }
    return scores;
}

}  // namespace

std::vector<std::vector<float>> silhouettesByRow(const Points& points, std::span<const Labels> labelings,
                                                 const RunContext& context) {
    if (labelings.empty() || points.size() == 0) return std::vector<std::vector<float>>(labelings.size());
    DistanceSums distances(points, labelings);
    distances.compute(context);
    return parallelMap(std::ssize(labelings), context,
                       [&](Index l) { return silhouettesOf(distances, labelings[l], distances.firstClusters[l]); });
}

}  // namespace tessera
