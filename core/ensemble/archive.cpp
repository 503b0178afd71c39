#include "core/ensemble/archive.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"

namespace tessera {
namespace {

/// Differences below this are rounding.
constexpr double kSameScore = 1e-9;

/// Drops the point whose neighbours are closest together, again and again; the two ends stay.
void thin(std::vector<Candidate>& front, std::size_t most) {
    while (front.size() > most) {
        const int crowded = argMax(std::ssize(front) - 2, [&](int i) {
            return -roomBetween(front[i].agreement, front[i + 2].agreement, front.front().agreement,
                                front.back().agreement);
        });
        front.erase(front.begin() + crowded + 1);
    }
}

/// The point farthest from the line between the ends.
int kneeOf(const std::vector<Candidate>& front) {
    const Agreement& top = front.front().agreement;
    const Agreement& bottom = front.back().agreement;
    return argMax(std::ssize(front), [&](int i) {
        return (front[i].agreement.mean - top.mean) * (top.deviation - bottom.deviation) -
               (front[i].agreement.deviation - top.deviation) * (top.mean - bottom.mean);
    });
}

}  // namespace

bool dominates(const Agreement& a, const Agreement& b) {
    return a.mean >= b.mean && a.deviation <= b.deviation && (a.mean > b.mean || a.deviation < b.deviation);
}

double roomBetween(const Agreement& above, const Agreement& below, const Agreement& top, const Agreement& bottom) {
    return (above.mean - below.mean) / (top.mean - bottom.mean + 1e-30) +
           (above.deviation - below.deviation) / (top.deviation - bottom.deviation + 1e-30);
}

Archive::Archive(const Signatures& signatures, int minK, int maxK, const RunContext& context)
    : minK_(minK), maxK_(maxK), floor_(medianOf(parallelMap(signatures.memberCount(), context, [&](Index member) {
          return signatures.agreementOf(signatures.labelsOf(toInt(member))).mean;
      }))) {}

bool Archive::extendsFront(const Agreement& agreement) const {
    return agreement.mean >= floor_ - 1e-13 && std::ranges::none_of(front_, [&](const Candidate& held) {
               return held.agreement.mean >= agreement.mean - kSameScore &&
                      held.agreement.deviation <= agreement.deviation + kSameScore;
           });
}

bool Archive::wouldKeep(int k, const Agreement& agreement) const {
    if (k < minK_ || k > maxK_) return false;
    return !bestByK_.contains(k) || agreement.mean > bestByK_.at(k).agreement.mean + kSameScore ||
           extendsFront(agreement);
}

bool Archive::offer(const Candidate& candidate) {
    const Agreement& agreement = candidate.agreement;
    if (!wouldKeep(candidate.k, agreement)) return false;
    if (extendsFront(agreement)) {
        std::erase_if(front_, [&](const Candidate& held) {
            return agreement.mean >= held.agreement.mean - kSameScore &&
                   agreement.deviation <= held.agreement.deviation + kSameScore;
        });
        front_.insert(
            std::ranges::find_if(front_, [&](const Candidate& held) { return held.agreement.mean < agreement.mean; }),
            candidate);
        thin(front_, 100);
    }
    const bool best =
        !bestByK_.contains(candidate.k) || agreement.mean > bestByK_[candidate.k].agreement.mean + kSameScore;
    if (best) bestByK_[candidate.k] = candidate;
    return best;
}

void Archive::show(const ConsensusRequest& request) const {
    if (!request.onFront) return;
    std::vector<FrontPoint> points;
    points.reserve(front_.size());
    for (const Candidate& point : front_) points.push_back({point.k, point.agreement});
    request.onFront(points);
}

Answers Archive::answers(const std::string& note) const {
    if (bestByK_.empty()) {
        throw InputError(
            phrase("No solution has at least {} segments that are all big enough. Ask for fewer segments, or "
                   "lower the smallest segment's share.",
                   minK_),
            "method-failed");
    }
    std::vector<Candidate> front = front_;
    thin(front, 50);
    Answers found;
    for (const Candidate& point : front) found.push_back({point.labels, note, point.k, point.k, point.agreement, true});
    if (!front.empty()) found[kneeOf(front)].knee = true;
    for (const auto& [k, best] : bestByK_) {
        auto same = std::ranges::find(found, best.labels, &Consensus::labels);
        if (same == found.end()) same = found.insert(same, {best.labels, note, k, k, best.agreement});
        same->bestForK = true;
    }
    std::ranges::stable_sort(found, std::greater(), [](const Consensus& answer) { return answer.agreement.mean; });
    return found;
}

}  // namespace tessera
