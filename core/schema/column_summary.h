#pragma once

#include "core/table/table.h"

namespace tessera {

struct LevelCount {
    std::string level;
    Index count = 0;
    std::int32_t code = 0;
};

/// The commonest levels first; ties in alphabetical order.
std::vector<LevelCount> commonLevels(const Categories& categories, Index most);

/// Those levels in that order, and each row's place among them. All other levels share the place after the
/// last.
Categories byCommonLevel(const Categories& categories, const std::vector<LevelCount>& common);

/// For each of `count` groups of rows, whether it has enough customers for something to be said of it. Where several
/// rows are one customer, `people` numbers them; otherwise it is empty.
std::vector<bool> hasEnoughCustomers(const Labels& groups, int count, const Labels& people);

/// The commonest levels among those that enough customers have. Weekdays and months keep the calendar's order.
std::vector<LevelCount> shownLevels(const Categories& categories, Index most, const Labels& people);

/// What a column holds, for guesses and for the eye.
struct ColumnSummary {
    Index filled = 0;
    Index distinct = 0;
    bool whole = false;
    double min = kMissing;
    double max = kMissing;
};

ColumnSummary summariseColumn(const Column& column);
/// Counts in even bins, or of the commonest levels.
std::vector<double> histogramOf(const Column& column);

}  // namespace tessera
