#pragma once

#include <map>

#include "core/ensemble/consensus.h"

namespace tessera {

struct Candidate {
    Labels labels;
    int k = 0;
    Agreement agreement;
};

/// At least as good in both objectives, and better in one.
bool dominates(const Agreement& a, const Agreement& b);

/// NSGA-II's crowding distance: the room between a point's two neighbours, on a front from `top` to `bottom`.
double roomBetween(const Agreement& above, const Agreement& below, const Agreement& top, const Agreement& bottom);

/// The best that a Pareto search has seen: its front, and the highest agreement for each k.
class Archive {
public:
    /// Noise lowers both objectives at once, so the front admits nothing below the median member's agreement.
    Archive(const Signatures& signatures, int minK, int maxK, const RunContext& context);

    /// True if it is the best yet for its k.
    bool offer(const Candidate& candidate);
    bool wouldKeep(int k, const Agreement& agreement) const;

    double floor() const { return floor_; }
    const std::map<int, Candidate>& bestByK() const { return bestByK_; }
    /// From the highest agreement down.
    const std::vector<Candidate>& front() const { return front_; }
    void show(const ConsensusRequest& request) const;

    /// Up to 50 well-spread points of the front with its knee marked, and the best for each k.
    Answers answers(const std::string& note) const;

private:
    bool extendsFront(const Agreement& agreement) const;

    int minK_;
    int maxK_;
    double floor_;
    std::map<int, Candidate> bestByK_;
    std::vector<Candidate> front_;
};

}  // namespace tessera
