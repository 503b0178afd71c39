#pragma once

#include "core/base/random.h"
#include "core/base/settings.h"
#include "core/ensemble/pool.h"

namespace tessera {

struct FrontPoint {
    int k = 0;
    Agreement agreement;
};

struct ConsensusRequest {
    /// The range of cluster counts. With both 0, a method that can choose k does so, and the others use the pool's
    /// largest.
    int minK = 0;
    int maxK = 0;
    /// The Pareto searches offer no cluster with less than this share of the rows.
    double minShare = 0;
    Settings settings;
    Seed seed = 0;
    /// Called from any thread as a Pareto search's front grows.
    std::function<void(const std::vector<FrontPoint>&)> onFront;
};

struct Consensus {
    /// A label for each signature, numbered from the largest cluster down.
    Labels labels;
    int k = 0;
    Agreement agreement;
    /// Says so where the method had to approximate.
    std::string note;
    /// No other answer of this search has both higher agreement and lower deviation.
    bool onFront = false;
    bool knee = false;
    /// The search's highest agreement with this many clusters.
    bool bestForK = false;
};

struct ConsensusMethod {
    std::string key;
    std::string label;
    std::string help;
    Params params;
    /// An answer for each k that it can reach. A Pareto search gives its front and its best for each k, from the
    /// highest agreement down.
    std::vector<Consensus> (*combine)(const Pool& pool, const ConsensusRequest& request, const RunContext& context);
};

const std::vector<ConsensusMethod>& consensusMethods();
/// Throws InputError, listing the methods that there are.
const ConsensusMethod& consensusMethod(std::string_view key);

struct MethodAnswers {
    std::string method;
    std::vector<Consensus> answers;
    /// Why there are none, if the method failed.
    std::string failure;
};

/// Runs the methods side by side, in the order given; one that fails does not stop the others. `pareto` also starts
/// from their answers, so it never scores below one of them that meets the request.
std::vector<MethodAnswers> combineAll(const Pool& pool, const Names& methods, const ConsensusRequest& request,
                                      const RunContext& context);

}  // namespace tessera
