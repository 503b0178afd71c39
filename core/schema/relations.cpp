#include "core/schema/relations.h"

#include <bit>
#include <cmath>

#include "core/base/labels.h"
#include "core/base/random.h"

namespace tessera {
namespace {

/// Equal for equal cells, and kMissing for missing ones.
class Comparable {
public:
    explicit Comparable(const Column& column)
        : numbers_(column.holdsValues() ? column.numbers() : std::span<const double>()),
          codes_(column.holdsValues() ? std::span<const std::int32_t>() : column.categories().codes) {}

    double operator[](std::size_t row) const {
        return codes_.empty() ? numbers_[row] : codes_[row] == kNoLabel ? kMissing : codes_[row];
    }

private:
    std::span<const double> numbers_;
    std::span<const std::int32_t> codes_;
};

}  // namespace

Constancy constancyWithin(const Labels& groups, const Column& column) {
    struct Group {
        double first = 0;
        int cells = 0;
        bool varies = false;
    };
    std::vector<Group> seen(clusterCount(groups));
    const Comparable values(column);
    for (std::size_t row = 0; row < groups.size(); ++row) {
        if (groups[row] == kNoLabel || std::isnan(values[row])) continue;
        Group& group = seen[groups[row]];
        if (group.cells++ == 0) group.first = values[row];
        group.varies = group.varies || group.first != values[row];
    }
    Constancy found;
    for (const Group& group : seen) {
        if (group.cells > 1)
            found = {found.groups + 1, found.constant + toInt(!group.varies), found.repeats + group.cells - 1};
    }
    return found;
}

Labels groupsOf(const std::vector<Column>& columns) {
    if (columns.size() == 1 && (!columns[0].holdsValues() || columns[0].spelling().digitsOnly))
        return columns[0].groups();
    std::vector<Seed> hashes(columns[0].size());
    for (const Column& column : columns) {
        const Comparable values(column);
        for (std::size_t row = 0; row < hashes.size(); ++row)
            hashes[row] = deriveSeed(hashes[row], std::isnan(values[row]) ? 1 : std::bit_cast<Seed>(values[row] + 0.0));
    }
    Labels groups = numberedByAppearance(hashes);
    if (columns[0].missingCount() == 0) return groups;
    for (Index row = 0; row < std::ssize(groups); ++row)
        groups[row] = columns[0].isMissing(row) ? kNoLabel : groups[row];
    return compacted(std::move(groups));
}

double correlationOf(std::span<const double> a, std::span<const double> b) {
    double count = 0;
    std::array<double, 2> means{};
    std::array<double, 3> sums{};
    for (std::size_t row = 0; row < a.size(); ++row) {
        if (std::isnan(a[row] + b[row])) continue;
        const std::array steps{a[row] - means[0], b[row] - means[1]};
        ++count;
        means = {means[0] + steps[0] / count, means[1] + steps[1] / count};
        sums = {sums[0] + steps[0] * (a[row] - means[0]), sums[1] + steps[1] * (b[row] - means[1]),
                sums[2] + steps[0] * (b[row] - means[1])};
    }
    return sums[0] > 0 && sums[1] > 0 ? sums[2] / std::sqrt(sums[0] * sums[1]) : 0;
}

Table headOf(const Table& table, Index rows) { return table.rowCount() > rows ? table.rows(allRows(rows)) : table; }

}  // namespace tessera
