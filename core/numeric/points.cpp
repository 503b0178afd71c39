#include "core/numeric/points.h"

#include <bit>
#include <unordered_set>

#include "core/base/labels.h"
#include "core/base/random.h"

namespace tessera {

Points pickRows(const Points& points, std::span<const std::int32_t> rows) {
    Points picked(rows.size(), points.cols());
    for (Index column = 0; column < points.cols(); ++column) {
        for (Index row = 0; row < picked.rows(); ++row) picked(row, column) = points(rows[row], column);
    }
    return picked;
}

Points pickColumns(const Points& points, std::span<const std::int32_t> columns) {
    Points picked(points.rows(), columns.size());
    for (Index column = 0; column < picked.cols(); ++column) picked.col(column) = points.col(columns[column]);
    return picked;
}

Index distinctRows(const Points& points, Index enough) {
    std::unordered_set<Seed> hashes;
    for (Index row = 0; row < points.rows() && std::ssize(hashes) < enough; ++row) {
        Seed hash = 0;
        for (const float value : points.row(row)) hash = deriveSeed(hash, std::bit_cast<std::uint32_t>(value + 0.0F));
        hashes.insert(hash);
    }
    return std::ssize(hashes);
}

Dataset Dataset::numeric(Points points) {
    Dataset data{std::move(points), {}};
    for (Index column = 0; column < data.points.cols(); ++column) data.features.push_back({column, 1, false});
    return data;
}

Rows Dataset::measuredRows(double share) const {
    constexpr double kFewest = 50;
    Eigen::ArrayX<bool> filled = Eigen::ArrayX<bool>::Zero(points.rows());
    for (Index input = 0; input < blanks.cols(); ++input) {
        if (features[input].columns == 1) filled = filled || blanks.col(input);
    }
    Rows rows = allRows(points.rows());
    if (toReal((!filled).count()) >= std::max(kFewest, share * toReal(points.rows())))
        std::erase_if(rows, [&](int row) { return filled[row]; });
    return rows;
}

Dataset Dataset::rows(std::span<const std::int32_t> rows) const {
    return {pickRows(points, rows), features,
            blanks.size() == 0 ? Blanks() : Blanks(blanks(Rows(rows.begin(), rows.end()), Eigen::all))};
}

Dataset Dataset::subspace(std::span<const std::int32_t> chosenFeatures) const {
    Dataset part;
    Rows columns;
    for (const auto feature : chosenFeatures) {
        const FeatureBlock& block = features[feature];
        part.features.emplace_back(block).firstColumn = std::ssize(columns);
        for (Index column = 0; column < block.columns; ++column) columns.push_back(toInt(block.firstColumn + column));
    }
    part.points = pickColumns(points, columns);
    if (blanks.size() > 0) part.blanks = blanks(Eigen::all, Rows(chosenFeatures.begin(), chosenFeatures.end()));
    return part;
}

}  // namespace tessera
