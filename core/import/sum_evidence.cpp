#include "core/import/sum_evidence.h"

#include <array>

namespace tessera {
namespace {

/// By RowShape. A label alone convinces; a row that looks like any other needs more than convincing sums.
constexpr std::array kShapeBits{-12.0, 0.0, 8.0, 11.0, 16.0, 24.0};
/// Prices and counts repeat, so a few of them add up to another far more often than their digits suggest.
constexpr double kBitsPerAddend = 3;
/// Less so in a row that is no ordinary purchase.
constexpr double kOddBitsPerAddend = 6;
/// What an unexplained cell costs. In an odd row it may well be a ratio or a weighted average.
constexpr double kOddMissBits = 2;
constexpr double kPlainMissBits = 6;
constexpr double kMostMissBits = 12;
/// Rounding explains no larger share of a total.
constexpr double kRoundingShare = 0.01;
constexpr double kArithmeticNoise = 1e-9;

double bitsOfSum(double total, const ColumnSum& column, double place, bool odd) {
    const double precision = std::log2(std::abs(total) / std::max(2 * std::abs(total - column.sum), place));
    // How many numbers of one size the sum is worth: one for a copy, and less where refunds cancel purchases.
    const double addends = column.squares > 0 ? column.sum * column.sum / column.squares : 0;
    const double terms = toReal(column.nonzero);
    if (column.nonzero < 2 || addends <= 1)
        return odd ? std::clamp(precision, 0.0, kOddBitsPerAddend * std::log2(1 + terms)) : 0;
    // A row as large as many others together is rare in itself.
    return std::clamp(precision, 0.0, (odd ? kOddBitsPerAddend : kBitsPerAddend) * (terms - 1)) +
           2 * std::log2(addends);
}

/// Nothing if the value is not the column's average.
std::optional<double> bitsOfAverage(double value, const ColumnSum& column) {
    if (column.count == 0) return std::nullopt;
    const double count = toReal(column.count);
    const double mean = column.sum / count;
    const double place = std::min(1.0, lastPlaceOf(value));
    if (std::abs(value - mean) > place / 2 + kArithmeticNoise * std::abs(value)) return std::nullopt;
    const double spread = std::sqrt(std::max(0.0, column.squares / count - mean * mean));
    // On a scale of a few steps, many rows hold the rounded average.
    return std::clamp(std::log2(spread / place) - 1, 0.0, kBitsPerAddend * (count - 1));
}

SumEvidence weighAs(RowShape shape, const SumItem& row, const RowSums& group, std::span<const double> places) {
    SumEvidence evidence{.shape = kShapeBits[toInt(shape)]};
    const bool odd = shape >= RowShape::Sparse;
    bool copies = false;
    for (std::size_t c = 0; c < row.values.size(); ++c) {
        const double value = row.values[c];
        const ColumnSum& column = group.columns[c];
        if (std::isnan(value) || (value == 0 && column.nonzero == 0)) continue;
        if (isRoundedSum(value, column.sum, column.count, places[c])) {
            evidence.sums += bitsOfSum(value, column, places[c], odd);
            (column.nonzero > 1 ? evidence.addsUp : copies) = true;
        } else if (const auto bits = bitsOfAverage(value, column)) {
            evidence.others += odd ? *bits : 0;
        } else if (value != toReal(group.rows)) {
            ++evidence.misses;
            const bool oneSign = column.sum != 0 && column.sum * column.sum >= column.squares;
            evidence.exceeds = evidence.exceeds || (oneSign && value / column.sum > 1);
        }
    }
    // The total of one row repeats it.
    evidence.addsUp = evidence.addsUp || (copies && odd && evidence.misses == 0);
    if (shape != RowShape::Labelled)
        evidence.others -= std::min(evidence.misses * (odd ? kOddMissBits : kPlainMissBits), kMostMissBits);
    return evidence;
}

}  // namespace

void RowSums::addRow(std::span<const double> values) {
    columns.resize(values.size());
    for (std::size_t c = 0; c < values.size(); ++c) columns[c].add(values[c]);
    ++rows;
}

void RowSums::add(const RowSums& other, int sign) {
    columns.resize(std::max(columns.size(), other.columns.size()));
    for (std::size_t c = 0; c < other.columns.size(); ++c) {
        columns[c].sum += sign * other.columns[c].sum;
        columns[c].squares += sign * other.columns[c].squares;
        columns[c].count += sign * other.columns[c].count;
        columns[c].nonzero += sign * other.columns[c].nonzero;
    }
    rows += sign * other.rows;
}

RowSums RowSums::without(const RowSums& part) const {
    RowSums rest = *this;
    rest.add(part, -1);
    return rest;
}

double lastPlaceOf(double value) {
    constexpr std::array kPlaces{1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6};
    for (const double place : kPlaces) {
        const double steps = std::abs(value) / place;
        if ((place <= 1 || steps >= 100) && std::abs(steps - std::round(steps)) <= 1e-13 * steps) return place;
    }
    return kPlaces.back();
}

bool isRoundedSum(double total, double sum, Index count, double place) {
    const double miss = std::abs(total - sum);
    const double size = std::abs(total);
    // The first test only saves time. A zero, or a blank, is the sum of too many things to say anything.
    if (!(size > 0) || !(miss <= 0.5 + 2 * kRoundingShare * size) || count == 0 || place == kPlaceOfIds) return false;
    // Neighbouring ids are as close as a rounded copy would be.
    if (count == 1) return miss <= kArithmeticNoise * size;
    const double ofAddends = std::min(place * std::sqrt(toReal(count)), kRoundingShare * size);
    return miss <= lastPlaceOf(total) / 2 + ofAddends + kArithmeticNoise * size;
}

SumEvidence weighTotal(const SumItem& row, const RowSums& group, std::span<const double> places) {
    const SumEvidence evidence = weighAs(row.shape, row, group, places);
    // A number that the group does not explain, such as an id, makes a sparse row a row of its own.
    return row.shape == RowShape::Sparse && evidence.misses > 0 ? weighAs(RowShape::Plain, row, group, places)
                                                                : evidence;
}

}  // namespace tessera
