#pragma once

#include "core/base/settings.h"

// A pool as the user lays it out: rows of like base clusterings.
namespace tessera {

inline const Param kPoolMembers{
    .key = "pool.members",
    .label = "Base clusterings",
    .help =
        "Exactly these, a row a line, such as: kmeans count=10 k=3..6 features=0.7 starts=5. A row that ends in "
        "off is left out.",
    .kind = ParamKind::Lines,
    .unsetLabel = "Automatic"};

struct MemberRow {
    /// A clusterer's key.
    std::string method;
    int count = 1;
    /// Its members take these numbers of clusters in turn. Both are 0 for the number that the study settles on.
    int minK = 0;
    int maxK = 0;
    /// The share of the inputs that each member sees.
    double features = 1;
    /// The clusterer's own parameters, where they differ from the study's.
    Settings settings;
    bool on = true;

    bool operator==(const MemberRow&) const = default;
};

using MemberRows = std::vector<MemberRow>;

/// Throws InputError, quoting the line.
MemberRows memberRowsOf(const Settings& recipe);
Settings withMemberRows(Settings recipe, const MemberRows& rows);

/// One member of each method for each k of the range.
MemberRows rowsForEach(const Names& methods, int minK, int maxK);

struct PoolTemplate {
    std::string label;
    MemberRows rows;
};

/// The papers' designs, and others to start from.
std::vector<PoolTemplate> poolTemplates();

}  // namespace tessera
