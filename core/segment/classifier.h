#pragma once

#include <memory>

#include "core/latent/mixture.h"
#include "core/predict/tree.h"
#include "core/segment/basis.h"
#include "core/segment/prototypes.h"
#include "core/segment/vote.h"

namespace tessera {

/// What draws a point to the centroid whose customers are like it in the goal, as the inputs estimate that.
struct Guide {
    /// May be null where the weight is 0.
    std::shared_ptr<const Predictor> predictor;
    /// Of the squared difference in the estimate, beside the squared distance.
    double weight = 0;
    /// A row for each segment, with its members' mean estimate.
    Points estimates;
    /// Added to each segment's cost, so that the smallest win enough customers.
    std::vector<double> handicaps;
};

/// The space in which a guide of that weight measures distances: the points, and beside them their estimates.
Points guidedPoints(const Points& points, const Points& estimates, double weight);

/// Segments made of a tree's leaves.
struct LeafRules {
    Tree tree;
    /// Each leaf's.
    Labels segments;
};

/// What places a point in a segment, in a study, in scoring and in SQL.
struct Classifier {
    enum class Kind : std::uint8_t { Centroids, Prototypes, Vote, Guided, Rules, Mixture };

    /// Beside a vote or rules they are the segments' centroids, and decide nothing. A mixture has none.
    Prototypes prototypes;
    // At most one of these is in use.
    Vote vote;
    Guide guide;
    LeafRules rules;
    std::shared_ptr<const Mixture> mixture;
    /// The space of the prototypes and the vote.
    Basis basis;

    Kind kind() const;
    std::string kindKey() const;
    /// How it places a customer, in a sentence without its full stop.
    std::string description() const;
    int k() const { return mixture ? mixture->k() : prototypes.k(); }

    /// A row for each point and a column for each segment; the least of a row wins. In double precision, so that a
    /// database that runs the same sums finds the same segment. A mixture's are the negative logarithms of its chances.
    Eigen::MatrixXd costsOf(const Eigen::MatrixXd& points, const Blanks& blanks) const;
    Labels assign(const Dataset& data, const RunContext& context) const;
};

}  // namespace tessera
