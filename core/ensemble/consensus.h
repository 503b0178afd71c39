#pragma once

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
    /// Further labellings of the signatures for `pareto` to start from.
    std::vector<Labels> starts;
    /// Called from any thread as a Pareto search's front grows.
    std::function<void(const std::vector<FrontPoint>&)> onFront;

    /// What a Pareto search keeps to.
    struct Bounds {
        int minK = 0;
        int maxK = 0;
        /// In rows.
        double minSize = 0;
    };
    Bounds bounds(const Signatures& signatures) const;
    /// For a method that must be told k.
    std::vector<int> ks(const Signatures& signatures) const;
};

struct Consensus {
    /// A label for each signature, numbered from the largest cluster down.
    Labels labels;
    /// Says so where the method had to approximate.
    std::string note;
    /// The count that was asked for; some methods can end with fewer.
    int askedK = 0;
    int k = 0;
    Agreement agreement;
    /// No other answer of this search has both higher agreement and lower deviation.
    bool onFront = false;
    bool knee = false;
    /// The search's highest agreement with this many clusters.
    bool bestForK = false;
};

using Answers = std::vector<Consensus>;

struct ConsensusMethod {
    std::string key;
    std::string label;
    std::string help;
    Params params;
    Answers (*answers)(const Pool& pool, const ConsensusRequest& request, const RunContext& context);

    /// An answer for each k that it can reach. A Pareto search gives its front and its best for each k, from the
    /// highest agreement down.
    Answers combine(const Pool& pool, const ConsensusRequest& request, const RunContext& context) const;
};

const std::vector<ConsensusMethod>& consensusMethods();
/// Throws InputError, listing the methods that there are.
const ConsensusMethod& consensusMethod(std::string_view key);

struct MethodAnswers {
    std::string method;
    Answers answers;
    /// Why there are none, if the method failed.
    std::string failure;
};

/// Runs the methods side by side, and answers in the order given; one that fails does not stop the others. `pareto`
/// also starts from their answers, so it never scores below one of them that meets the request.
std::vector<MethodAnswers> combineAll(const Pool& pool, const Names& methods, ConsensusRequest request,
                                      const RunContext& context);

/// An answer for each of the request's ks, made side by side.
Answers answerEachK(const Pool& pool, const ConsensusRequest& request, const std::string& note,
                    const RunContext& context, const std::function<Labels(int k)>& labelsFor);

}  // namespace tessera
