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

/// The commonest levels in that order, and each row's place among them. All other levels share the place after the
/// last.
Categories byCommonLevel(const Categories& categories, Index most);

/// What a column holds, for guesses and for the eye.
struct ColumnSummary {
    Index filled = 0;
    /// Exact up to 100,000. Beyond, numbers are taken to be all distinct.
    Index distinct = 0;
    bool whole = false;
    double min = kMissing;
    double max = kMissing;
    /// Equal bins over the bulk of the values, or the commonest levels.
    std::vector<double> histogram;
};

ColumnSummary summariseColumn(const Column& column);

}  // namespace tessera
