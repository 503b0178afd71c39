#pragma once

#include "core/ensemble/consensus.h"

// The published consensus methods that the Pareto search is compared with. docs/methods.md cites each.
namespace tessera {

enum class Linkage : std::uint8_t { Single, Average, Complete };

Answers voting(const Pool& pool, const ConsensusRequest& request, const RunContext& context);
Answers cspa(const Pool& pool, const ConsensusRequest& request, const RunContext& context);
Answers hgpa(const Pool& pool, const ConsensusRequest& request, const RunContext& context);
Answers mcla(const Pool& pool, const ConsensusRequest& request, const RunContext& context);
Answers gpMgla(const Pool& pool, const ConsensusRequest& request, const RunContext& context);
Answers diclens(const Pool& pool, const ConsensusRequest& request, const RunContext& context);
Answers lwea(const Pool& pool, const ConsensusRequest& request, const RunContext& context);
Answers lwgp(const Pool& pool, const ConsensusRequest& request, const RunContext& context);
Answers weacWith(Linkage linkage, const Pool& pool, const ConsensusRequest& request, const RunContext& context);

template <Linkage kLinkage>
Answers weac(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    return weacWith(kLinkage, pool, request, context);
}

}  // namespace tessera
