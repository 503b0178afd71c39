#include "core/ensemble/canonical_order.h"

#include "core/base/labels.h"
#include "core/base/random.h"

namespace tessera {
namespace {

/// A hash for each signature of all that is known of its place in the pool.
using Colours = std::vector<Seed>;

Index distinctColours(Colours colours) {
    std::ranges::sort(colours);
    return std::ranges::unique(colours).begin() - colours.begin();
}

/// One round of colour refinement: each cluster learns of its signatures, each member of its clusters, and each
/// signature of both. Sums of hashes owe nothing to order.
void refineColours(const Signatures& signatures, Colours& colours) {
    Colours ofCluster(signatures.clusterCount() + 1);
    for (int s = 0; s < signatures.count(); ++s) {
        for (const auto cluster : signatures[s]) ofCluster[cluster] += colours[s];
    }
    for (const auto& partition : signatures.partitions()) {
        const auto clusters = std::span(ofCluster).subspan(partition.firstCluster, partition.k);
        Seed ofMember = 0;
        for (const Seed colour : clusters) ofMember += deriveSeed(colour, 0);
        for (Seed& colour : clusters) colour = deriveSeed(ofMember, colour);
    }
    for (int s = 0; s < signatures.count(); ++s) {
        Seed sum = 0;
        for (const auto cluster : signatures[s]) sum += ofCluster[cluster];
        colours[s] = deriveSeed(colours[s], sum);
    }
}

/// A hash for each signature of how the file spells it.
Colours spellingsOf(const std::vector<Member>& members, const Pool& pool) {
    Rows someRow(pool.signatures().count());
    for (int row = 0; row < countOf(pool.signatureOfRow()); ++row) someRow[pool.signatureOfRow()[row]] = row;
    Colours spellings(someRow.size());
    for (const Member& member : members) {
        const Seed name = hashOf(member.name);
        for (std::size_t s = 0; s < someRow.size(); ++s)
            spellings[s] += deriveSeed(name, member.labels[someRow[s]] + 1);
    }
    return spellings;
}

/// Gives a colour of its own to one of the signatures that share theirs.
void breakSymmetry(Colours& colours, const Colours& spellings) {
    const Rows order = orderBy(std::ssize(colours), [&](int s) { return std::pair(colours[s], spellings[s]); });
    const auto twin = std::ranges::adjacent_find(order, {}, [&](int s) { return colours[s]; });
    colours[*twin] = deriveSeed(colours[*twin], 0);
}

}  // namespace

Rows canonicalOrder(const std::vector<Member>& members, const RunContext& context) {
    const Pool pool(members, context);
    const Signatures& signatures = pool.signatures();
    Colours colours;
    for (const double rows : signatures.weights()) colours.push_back(deriveSeed(0, static_cast<Seed>(rows)));
    for (Index distinct = 0; distinct < signatures.count();) {
        context.checkStop();
        refineColours(signatures, colours);
        const Index before = std::exchange(distinct, distinctColours(colours));
        if (distinct == before) breakSymmetry(colours, spellingsOf(members, pool));
    }
    const auto rows = rowsByCluster(pool.signatureOfRow(), signatures.count());
    Rows order;
    for (const auto s : orderBy(signatures.count(), [&](int other) { return colours[other]; }))
        order.insert(order.end(), rows[s].begin(), rows[s].end());
    // The methods expect rows in no particular order, as a study gives them.
    Random(0).shuffle(order);
    return order;
}

}  // namespace tessera
