#include "core/base/labels.h"
#include "core/ensemble/rivals.h"

namespace tessera {
namespace {

/// Parts of near-equal size that cut as little weight of hyperedges, the base clusters, as possible. These have
/// thousands of pins, so moving one vertex almost never changes the cut: the search moves whole hyperedges.
class HyperedgeCut {
public:
    HyperedgeCut(const Signatures& signatures, int k)
        : signatures_(signatures),
          k_(k),
          capacity_(std::ceil(1.05 * signatures.rows() / k)),
          pins_(signatures.clusterCount() + 1) {
        for (int s = 0; s < signatures.count(); ++s) {
            for (const auto cluster : signatures[s]) pins_[cluster].push_back(s);
        }
        pins_.pop_back();
    }

    /// Searches over the order in which hyperedges are kept whole.
    Labels search(Seed seed, const RunContext& context) const {
        Random random(seed);
        Rows order = orderBy(std::ssize(pins_), [&](int edge) { return -signatures_.clusterSizes()[edge]; });
        Packing best = pack(order);
        const int trials = std::clamp(20'000'000 / (signatures_.count() * signatures_.memberCount()), 4, 300);
        for (int trial = 0; trial < trials; ++trial) {
            context.checkStop();
            Rows changed = order;
            const auto promoted = changed.begin() + random.below(std::ssize(changed));
            std::rotate(changed.begin(), promoted, promoted + 1);
            if (Packing packing = pack(changed); packing.whole >= best.whole) {
                best = std::move(packing);
                order = std::move(changed);
            }
        }
        placeTheRest(best);
        return best.parts;
    }

private:
    struct Packing {
        Labels parts;
        std::vector<double> loads;
        /// The weight of the hyperedges that are not cut.
        double whole = 0;
    };

    Packing pack(const Rows& order) const {
        Packing packing{Labels(signatures_.count(), kNoLabel), std::vector<double>(k_)};
        for (const auto edge : order) {
            int part = kNoLabel;
            double added = 0;
            const bool inOnePart = std::ranges::all_of(pins_[edge], [&](int s) {
                if (packing.parts[s] == kNoLabel) added += signatures_.weights()[s];
                if (part == kNoLabel) part = packing.parts[s];
                return packing.parts[s] == kNoLabel || packing.parts[s] == part;
            });
            if (part == kNoLabel) part = argMax(k_, [&](int p) { return -packing.loads[p]; });
            if (!inOnePart || packing.loads[part] + added > capacity_) continue;
            for (const auto s : pins_[edge]) packing.parts[s] = part;
            packing.loads[part] += added;
            packing.whole += signatures_.clusterSizes()[edge];
        }
        return packing;
    }

    /// The cut no longer depends on these, so each goes where there is room and it has the most company.
    void placeTheRest(Packing& packing) const {
        const auto& weights = signatures_.weights();
        Eigen::MatrixXd company = Eigen::MatrixXd::Zero(k_, signatures_.clusterCount() + 1);
        const Eigen::MatrixXd placed = signatures_.countsIn(packing.parts);
        company.topRows(placed.cols()) = placed.transpose();
        Eigen::VectorXd pull(k_);
        for (const auto s : orderBy(signatures_.count(), [&](int i) { return -weights[i]; })) {
            if (packing.parts[s] != kNoLabel) continue;
            pull.setZero();
            for (const auto cluster : signatures_[s]) pull += company.col(cluster);
            const int part = packing.parts[s] = argMax(k_, [&](int p) {
                const double load = packing.loads[p];
                return load == 0 ? kInfinity : load + weights[s] > capacity_ ? -load : pull[p] / load;
            });
            packing.loads[part] += weights[s];
            for (const auto cluster : signatures_[s]) company(part, cluster) += weights[s];
        }
    }

    const Signatures& signatures_;
    int k_;
    double capacity_;
    std::vector<Rows> pins_;
};

}  // namespace

Answers hgpa(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    return answerEachK(pool, request, {}, context, [&](int k) {
        return HyperedgeCut(pool.signatures(), k).search(deriveSeed(request.seed, k), context);
    });
}

}  // namespace tessera
