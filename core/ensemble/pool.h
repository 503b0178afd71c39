#pragma once

#include <memory>

#include "core/base/lazy.h"
#include "core/ensemble/signatures.h"
#include "core/latent/mixture.h"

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
    /// The places of the features that it saw; empty for all.
    Rows features;
    /// What gives those labels from all the features; may be null.
    std::shared_ptr<const Mixture> mixture;
    double logLikelihood = kMissing;
};

/// Throws InputError, naming the member, if it has no labels or too many to be a clustering.
void requireClustering(const std::string& name, const Labels& labels);

/// Base clusterings of the same rows. The signatures owe nothing to the members' order or to their labels' names.
class Pool {
public:
    Pool(const std::vector<Member>& members, const RunContext& context);

    const Signatures& signatures() const { return signatures_; }
    /// From a label for each signature to a label for each row.
    Labels expand(const Labels& bySignature) const;
    /// For any labelling of the rows, also one that splits signatures.
    Agreement agreementOfRows(const Labels& byRow) const;
    const Rows& signatureOfRow() const { return signatureOfRow_; }

    // Made once for all the methods that need them.
    const Eigen::MatrixXd& overlaps(const RunContext& context) const;
    const Coarse& coarse(const RunContext& context) const;
    /// The ARI of each two members, in the signatures' order.
    Eigen::MatrixXd memberAris(const RunContext& context) const;

private:
    Signatures signatures_;
    Rows signatureOfRow_;
    Lazy<Eigen::MatrixXd> overlaps_;
    Lazy<Coarse> coarse_;
};

}  // namespace tessera
