#pragma once

#include "core/base/settings.h"
#include "core/table/column.h"

// Statements about one column that people can read, such as "tenure is under 6".
namespace tessera {

/// Up to 49 round numbers that cut a column's values about evenly, ascending.
std::vector<double> roundThresholds(const std::vector<double>& values, bool areDates);

/// A column cut into bins: between round thresholds, or by level.
struct BinnedColumn {
    Column column;
    std::vector<double> thresholds;
    Names levels;
    /// Every row's place among the levels.
    Labels places;
    /// For the sample; kNoLabel where missing.
    Labels bins;

    /// `people` is as in Customers.
    static BinnedColumn of(const Column& column, const Rows& sample, const Labels& people);
    int binCount() const { return countOf(thresholds) + countOf(levels) + 1; }
};

/// Neither it nor its opposite holds for a blank.
struct Condition {
    const BinnedColumn* on = nullptr;
    /// A threshold's or a level's place.
    int place = 0;
    /// At least the threshold, or equal to the level; otherwise the opposite.
    bool positive = true;

    bool holdsInBin(int bin) const {
        return bin != kNoLabel && (on->levels.empty() ? bin > place : bin == place) == positive;
    }
    /// Clears the entry of each of the column's rows for which it does not hold.
    void narrow(std::vector<char>& picked) const;
    std::string text(const NameMap& labels) const;
};

std::string levelInWords(const std::string& label, const Column& column, const std::string& level, bool positive);
std::string thresholdInWords(const std::string& label, const Column& column, double threshold, bool positive);

}  // namespace tessera
