#pragma once

#include "core/study/stage.h"

// Knowing a segment again in another run, so that it keeps its code and with it its edits.
namespace tessera {

/// A cluster of an earlier run, and the place of the fresh one that is the same segment; kNoLabel if there is none.
using Matches = std::map<std::string, int>;

/// By who is in them. `earlierCustomers` has the same rows as the table that the fresh stage was fitted on.
Matches matchByMembers(const Stage& fresh, const Stage& earlier, const Table& earlierCustomers,
                       const RunContext& context);

/// A stage's clusters in their inputs' own units, by which they can be known in other data.
class Profiles {
public:
    Profiles(const Stage& stage, const Table& customers, const RunContext& context);

    /// As the recipe's `profiles` holds it.
    std::string textOf(int cluster) const;
    /// `earlier` are such texts, by code.
    Matches match(const NameMap& earlier) const;

private:
    struct Coordinate {
        std::string name;
        const Encoding* input = nullptr;
    };

    /// Missing in the coordinates that the text does not give.
    Eigen::RowVectorXd pointOf(const std::string& text) const;

    std::vector<Coordinate> coordinates_;
    Eigen::MatrixXd centres_;
    std::vector<Index> sizes_;
    Index rows_ = 0;
};

/// A code for each of `count` clusters within `parent`: the earlier one where it has a match, and else the lowest free.
Names codesAfter(const Matches& matches, int count, const std::string& parent);

}  // namespace tessera
