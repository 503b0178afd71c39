#include "core/ensemble/climber.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/evaluate/agreement.h"

namespace tessera {

Climber::Climber(const Signatures& signatures, Labels labels, double minSize)
    : signatures_(signatures), labels_(std::move(labels)), minSize_(std::max(1.0, minSize)) {
    for (auto* perMember : {&together_, &own_, &togetherSlope_, &ownSlope_, &aris_, &trial_})
        perMember->resize(signatures.memberCount());
    recount();
}

void Climber::recount() {
    labels_ = compacted(std::move(labels_));
    const Eigen::MatrixXd counts = signatures_.countsIn(labels_);
    const Index k = counts.cols();
    sizes_.resize(k);
    Eigen::RowVectorXd::Map(sizes_.data(), k) = counts.colwise().sum() / signatures_.memberCount();
    // With room for one more cluster.
    counts_.setZero((k / kPacket + 1) * kPacket, counts.rows());
    counts_.topLeftCorner(k, signatures_.blank()) = counts.topRows(signatures_.blank()).transpose();
    labelled_.resize(counts_.rows(), signatures_.memberCount());
    for (int m = 0; m < signatures_.memberCount(); ++m) {
        const auto block =
            counts_.middleCols(signatures_.partitions()[m].firstCluster, signatures_.partitions()[m].k).array();
        labelled_.col(m) = block.rowwise().sum();
        together_[m] = (block * (block - 1)).sum() / 2;
        own_[m] = (labelled_.col(m).array() * (labelled_.col(m).array() - 1)).sum() / 2;
        aris_[m] = ariOf(m, together_[m], own_[m]);
    }
    refreshSlopes();
    if (std::ranges::find(labels_, kNoLabel) == labels_.end()) return;
    std::vector<double> scratch(counts_.rows());
    for (int s = 0; s < signatures_.count(); ++s) {
        if (labels_[s] == kNoLabel) labels_[s] = bestHome(signatures_[s], scratch);
    }
    recount();
}

double Climber::ariOf(int member, double together, double own) const {
    const auto& partition = signatures_.partitions()[member];
    return adjustedRand(together, own, partition.together, partition.pairs);
}

double Climber::scoreOf(std::span<const double> aris) const {
    const Agreement agreement = signatures_.summarise(aris);
    return agreement.mean - caution_ * agreement.deviation;
}

void Climber::refreshSlopes() {
    const Agreement now = agreement();
    slopeSum_ = ownSlopeSum_ = 0;
    for (int m = 0; m < signatures_.memberCount(); ++m) {
        const auto& partition = signatures_.partitions()[m];
        const double density = partition.together / std::max(1.0, partition.pairs);
        const double most = std::max(1e-9, (own_[m] + partition.together) / 2 - own_[m] * density);
        const double say = partition.say * (1 - caution_ * (aris_[m] - now.mean) / std::max(now.deviation, 1e-6));
        togetherSlope_[m] = say / most;
        ownSlope_[m] = -say / most * (density + aris_[m] * (0.5 - density));
        slopeSum_ += togetherSlope_[m] + ownSlope_[m];
        ownSlopeSum_ += ownSlope_[m];
    }
}

void Climber::pulls(std::span<const std::int32_t> signature, double* out) const {
    for (Index first = 0; first < k(); first += kPacket) {
        Packet sum = Packet::Zero();
        for (int m = 0; m < countOf(signature); ++m)
            sum += togetherSlope_[m] * Packet::Map(&counts_(first, signature[m]));
        if (!signatures_.hasBlanks()) sum += ownSlopeSum_ * Packet::Map(&labelled_(first, 0));
        for (int m = 0; signatures_.hasBlanks() && m < countOf(signature); ++m) {
            if (signature[m] != signatures_.blank()) sum += ownSlope_[m] * Packet::Map(&labelled_(first, m));
        }
        Packet::Map(out + first) = sum;
    }
}

int Climber::bestHome(std::span<const std::int32_t> signature, std::vector<double>& scratch) const {
    pulls(signature, scratch.data());
    return toInt(std::max_element(scratch.begin(), scratch.begin() + k()) - scratch.begin());
}

double Climber::scoreAfterMove(int s, int to) {
    const int from = labels_[s];
    const double rows = signatures_.weights()[s];
    const auto signature = signatures_[s];
    for (int m = 0; m < countOf(signature); ++m) {
        trial_[m] =
            signature[m] == signatures_.blank()
                ? aris_[m]
                : ariOf(m, together_[m] + rows * (counts_(to, signature[m]) - counts_(from, signature[m]) + rows),
                        own_[m] + rows * (labelled_(to, m) - labelled_(from, m) + rows));
    }
    return scoreOf(trial_);
}

void Climber::move(int s, int to) {
    const int from = std::exchange(labels_[s], to);
    const double rows = signatures_.weights()[s];
    const auto shift = [&](double* counts) {
        const double pairs = rows * (counts[to] - counts[from] + rows);
        counts[to] += rows;
        counts[from] -= rows;
        return pairs;
    };
    shift(sizes_.data());
    for (int m = 0; m < signatures_.memberCount(); ++m) {
        if (signatures_[s][m] == signatures_.blank()) continue;
        together_[m] += shift(&counts_(0, signatures_[s][m]));
        own_[m] += shift(&labelled_(0, m));
    }
    aris_.swap(trial_);
}

bool Climber::mayLeave(int s) const { return sizes_[labels_[s]] - signatures_.weights()[s] >= minSize_; }
bool Climber::meetsMinSize() const { return std::ranges::min(sizes_) >= minSize_; }

double Climber::sweep(const RunContext& context) {
    const double before = score();
    double now = before;
    double movedRows = kInfinity;
    std::vector<double> pull(counts_.rows());
    for (int s = 0; s < signatures_.count(); ++s) {
        if (s % 4096 == 0) context.checkStop();
        if (!mayLeave(s)) continue;
        if (movedRows > signatures_.rows() / 200) {
            refreshSlopes();
            movedRows = 0;
        }
        const double rows = signatures_.weights()[s];
        pulls(signatures_[s], pull.data());
        const double stay = std::exchange(pull[labels_[s]], -kInfinity) - rows * slopeSum_;
        const int to = toInt(std::max_element(pull.begin(), pull.begin() + k()) - pull.begin());
        // The slopes only screen the moves, and misjudge those of heavy signatures.
        if (to == labels_[s] || (pull[to] <= stay && rows < signatures_.rows() / 200 && !signatures_.hasBlanks()))
            continue;
        if (const double after = scoreAfterMove(s, to); after > now + 1e-14) {
            move(s, to);
            now = after;
            movedRows += rows;
        }
    }
    return now - before;
}

void Climber::climb(const RunContext& context, double target) {
    for (int round = 0; round < 40; ++round) {
        const double gain = sweep(context);
        if (gain < 1e-8 || (round >= 2 && score() + 12 * gain < target)) return;
    }
}

void Climber::mergeBestPair() {
    std::tuple best(-kInfinity, 0, 0);
    for (int a = 0; a < k(); ++a) {
        for (int b = 0; b < a; ++b) {
            for (int m = 0; m < signatures_.memberCount(); ++m) {
                const auto block =
                    counts_.middleCols(signatures_.partitions()[m].firstCluster, signatures_.partitions()[m].k);
                trial_[m] = ariOf(m, together_[m] + block.row(a).dot(block.row(b)),
                                  own_[m] + labelled_(a, m) * labelled_(b, m));
            }
            best = std::max(best, {scoreOf(trial_), a, b});
        }
    }
    std::ranges::replace(labels_, std::get<1>(best), std::get<2>(best));
    recount();
}

void Climber::dissolve(int cluster) {
    std::ranges::replace(labels_, cluster, kNoLabel);
    recount();
}

void Climber::dissolveSmallClusters() {
    while (k() > 1 && !meetsMinSize()) dissolve(toInt(std::ranges::min_element(sizes_) - sizes_.begin()));
}

bool Climber::split(Random& random) {
    std::vector<double> chances;
    for (int base = 0; base < signatures_.clusterCount(); ++base) {
        for (int cluster = 0; cluster < k(); ++cluster) {
            const double smaller = std::min(counts_(cluster, base), sizes_[cluster] - counts_(cluster, base));
            chances.push_back(smaller >= minSize_ ? smaller : 0);
        }
    }
    if (std::ranges::max(chances) == 0) return false;
    const auto [base, cluster] = std::div(toInt(random.weighted(chances)), k());
    const auto& partitions = signatures_.partitions();
    const auto member =
        std::ranges::upper_bound(partitions, base, {}, &Signatures::Partition::firstCluster) - partitions.begin() - 1;
    const int before = k();
    for (int s = 0; s < signatures_.count(); ++s) {
        if (labels_[s] == cluster && signatures_[s][member] == base) labels_[s] = before;
    }
    recount();
    return k() > before;
}

bool Climber::splitOffOne() {
    std::pair best(-kInfinity, -1);
    for (int s = 0; s < signatures_.count(); ++s) {
        if (mayLeave(s) && signatures_.weights()[s] >= minSize_) best = std::max(best, {scoreAfterMove(s, k()), s});
    }
    if (best.second < 0) return false;
    labels_[best.second] = k();
    recount();
    return true;
}

Labels Climber::extendTo(const Signatures& others, const RunContext& context) {
    refreshSlopes();
    Labels labels(others.count());
    forBlocks(others.count(), 8192, context, [&](Index begin, Index end) {
        std::vector<double> scratch(counts_.rows());
        for (Index s = begin; s < end; ++s) labels[s] = bestHome(others[s], scratch);
    });
    return labels;
}

}  // namespace tessera
