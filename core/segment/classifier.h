#pragma once

#include "core/segment/finding.h"
#include "core/segment/prototypes.h"
#include "core/segment/vote.h"

namespace tessera {

/// A model that gives at least this share of a solution's rows their own segment stands for it.
inline constexpr double kFaithful = 0.99;

/// What places a point in a segment, in a study, in scoring and in SQL.
struct Classifier {
    enum class Kind : std::uint8_t { Centroids, Prototypes, Vote };

    /// Beside a vote they are the segments' centroids, and decide nothing.
    Prototypes prototypes;
    Vote vote;

    Kind kind() const;
    std::string kindKey() const;
    /// How it places a customer, in a sentence without its full stop.
    std::string description() const;
    int k() const { return prototypes.k(); }

    /// A row for each point and a column for each segment; the least of a row wins. In double precision, so that a
    /// database that runs the same sums finds the same segment.
    Eigen::MatrixXd costsOf(const Eigen::MatrixXd& points) const;
    Labels assign(const Points& points, const RunContext& context) const;
};

struct ClassifierRequest {
    bool centroidsOnly = false;
    /// A segment that wins less than this share of the rows is given up.
    double minShare = 0;
    Seed seed = 0;
};

/// The simplest that is faithful to the labels: centroids, a vote of the finding's members, or more prototypes. Failing
/// that, the closest.
Classifier fitClassifier(const Dataset& data, const Labels& labels, const Finding& finding,
                         const ClassifierRequest& request, const RunContext& context);

}  // namespace tessera
