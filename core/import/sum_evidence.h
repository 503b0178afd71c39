#pragma once

#include <cmath>
#include <span>

#include "core/import/row_shape.h"

// Weighs whether a row is the total of some others. Evidence is in bits: each one halves the odds of a coincidence.
namespace tessera {

/// The numbers of one column over some rows.
struct ColumnSum {
    double sum = 0;
    double squares = 0;
    Index count = 0;
    Index nonzero = 0;

    void add(double value) {
        if (std::isnan(value)) return;
        sum += value;
        squares += value * value;
        ++count;
        nonzero += value != 0 ? 1 : 0;
    }
};

/// Some rows, added up.
struct RowSums {
    std::vector<ColumnSum> columns;
    Index rows = 0;

    void addRow(std::span<const double> values);
    /// A sign of -1 takes them away.
    void add(const RowSums& other, int sign = 1);
    RowSums without(const RowSums& part) const;
};

/// A row that may be a total or, without values, a group whose total is already known.
struct SumItem {
    Index line = 0;
    RowShape shape = RowShape::Record;
    std::vector<double> values;
    RowSums sums;

    bool isRow() const { return !values.empty(); }
};

struct SumEvidence {
    /// From the cells that are sums.
    double sums = 0;
    /// From cells that are averages, less those that nothing explains.
    double others = 0;
    /// From the row's shape.
    double shape = 0;
    /// Cells that are neither a sum, an average nor a count.
    int misses = 0;
    /// One of those is more than the sum of numbers of its own sign, so the group lacks some rows.
    bool exceeds = false;
    /// Some cell is a sum, and not merely the same as in one other row.
    bool addsUp = false;

    double all() const { return sums + others + shape; }
};

/// A row is taken for a total from odds of a million to one.
inline constexpr double kConvincingBits = 20;

/// The place of a number's last digit, such as 0.01. Zeros before the point count once three digits precede them.
double lastPlaceOf(double value);

/// Whether `total` is the sum, up to its own rounding and that of `count` numbers that end at `place`.
bool isRoundedSum(double total, double sum, Index count, double place);

/// In place of a last place, for numbers that name things and so add up to nothing.
inline constexpr double kPlaceOfIds = 0;

/// `places` has the last place of each column's numbers.
SumEvidence weighTotal(const SumItem& row, const RowSums& group, std::span<const double> places);

}  // namespace tessera
