#pragma once

#include <numbers>

#include "core/base/random.h"
#include "core/numeric/points.h"
#include "core/table/table.h"

namespace tessera::test {

struct Labelled {
    Points points;
    Labels truth;

    Table table() const {
        std::vector<Column> columns;
        for (const auto& column : points.colwise())
            columns.push_back(
                Column::ofNumbers("x" + std::to_string(columns.size() + 1), {column.begin(), column.end()}));
        return Table(std::move(columns));
    }
};

/// Unit Gaussians whose centres lie on a circle of this radius.
inline Labelled blobs(int rows, int columns, int groups, double radius, Seed seed = 1) {
    Random random(seed);
    Labelled data{Points(rows, columns), Labels(rows)};
    for (int row = 0; row < rows; ++row) {
        const double angle = 2 * std::numbers::pi * (data.truth[row] = random.below(groups)) / groups;
        for (int c = 0; c < columns; ++c)
            data.points(row, c) =
                static_cast<float>(random.normal() + (c > 1 ? 0 : radius * std::cos(angle + c * std::numbers::pi / 2)));
    }
    return data;
}

/// A CSV file of clear groups of these sizes, one after the other. Each group lies where it does whatever its size.
inline std::string groupsFile(const std::vector<int>& sizes, Seed seed = 1) {
    Random random(seed);
    std::string text = "customer_id,visits,basket,age\n";
    for (int group = 0, id = 0; group < countOf(sizes); ++group) {
        for (int member = 0; member < sizes[group]; ++member) {
            const double visits = 20 + 30 * (group & 1) + random.normal();
            const double basket = 40 + 25 * (group >> 1) + random.normal();
            text += fmt::format("{},{:.2f},{:.2f},{:.1f}\n", id++, visits, basket, 30 + 5 * group + random.normal());
        }
    }
    return text;
}

/// Two rings around one centre, which no centroids can tell apart.
inline Labelled rings(int rows) {
    Random random(1);
    Labelled data{Points(rows, 2), Labels(rows)};
    for (int row = 0; row < rows; ++row) {
        const double radius = 1 + 1.5 * (data.truth[row] = row % 2) + 0.08 * random.normal();
        const double angle = 2 * std::numbers::pi * random.uniform();
        data.points.row(row) << static_cast<float>(radius * std::cos(angle)),
            static_cast<float>(radius * std::sin(angle));
    }
    return data;
}

}  // namespace tessera::test
