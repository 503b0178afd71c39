#pragma once

#include "core/base/context.h"
#include "core/base/types.h"

namespace tessera {

/// A base clustering.
struct Member {
    /// The clusterer's key, or "column" for labels that came with the data.
    std::string method;
    /// For people, such as "k-means 3".
    std::string name;
    Labels labels;
    /// Its say in mean agreement, and so in the Pareto search.
    double weight = 1;
};

/// The adjusted Rand index of a labelling against the pool's members: its weighted mean and standard deviation.
struct Agreement {
    double mean = 0;
    double deviation = 0;
};

/// Base clusterings of the same rows. Rows with the same label in every member share a signature, which consensus
/// methods treat as one weighted object.
class Pool {
public:
    /// Throws InputError, naming the member, if one has too many labels to be a clustering.
    Pool(std::vector<Member> members, const RunContext& context);

    const std::vector<Member>& members() const;
    Index rowCount() const;
    Index signatureCount() const;

    /// From a label for each signature to a label for each row.
    Labels expand(const Labels& bySignature) const;
    /// For any labelling of the rows, also one that splits signatures.
    Agreement agreementOfRows(const Labels& byRow) const;
};

}  // namespace tessera
