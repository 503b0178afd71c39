#pragma once

#include "core/table/table.h"

// What columns' values say of each other.
namespace tessera {

/// How a column behaves within groups of rows. Missing cells are passed over.
struct Constancy {
    /// The groups that have several cells, and those among them whose cells are all equal.
    Index groups = 0;
    Index constant = 0;
    /// The cells of those groups beyond each one's first.
    Index repeats = 0;

    /// In nearly all of at least so many groups: real files have their slips.
    bool holds(Index fewestGroups = 1) const { return groups >= fewestGroups && 50 * constant >= 49 * groups; }
};

Constancy constancyWithin(const Labels& groups, const Column& column);

/// Numbers the combinations of the columns' values by first appearance; kNoLabel where the first column is missing.
Labels groupsOf(const std::vector<Column>& columns);

/// Pearson's, over the rows that have both.
double correlationOf(std::span<const double> a, std::span<const double> b);

/// The first rows, which are enough to tell what columns are.
Table headOf(const Table& table, Index rows);

}  // namespace tessera
