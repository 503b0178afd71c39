#pragma once

#include "core/base/context.h"
#include "core/numeric/points.h"

namespace tessera {

/// A base clustering as its centres stand for it, and what each of its clusters holds against each segment.
struct Voter {
    /// The coordinates that it sees. Its centres have all, and are 0 in the others.
    Rows columns;
    Points centres;
    /// A row for each centre and a column for each segment. They are whole numbers, so a database adds them exactly.
    Points penalties;
};

/// A scoring model for a consensus: a point belongs to the segment with the least sum of its voters' penalties.
struct Vote {
    std::vector<Voter> voters;

    /// A row for each point and a column for each segment. No two of a row are equal.
    Eigen::MatrixXd penaltiesOf(const Eigen::MatrixXd& points) const;
};

/// The voter for a clustering that saw these features, or all if there are none.
Voter voterFor(const Dataset& data, const Labels& labels, const Rows& features);

/// Learns the penalties that best reproduce `segments`, with a perceptron.
Vote fitVote(std::vector<Voter> voters, const Points& points, const Labels& segments, const RunContext& context);

}  // namespace tessera
