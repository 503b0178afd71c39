#include "core/prepare/sampling.h"

#include <bit>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/schema/column_summary.h"

namespace tessera {
namespace {

/// Quantile bins, or the commonest levels; the last bin holds the rest and the missing.
Categories binned(const Column& column, int bins) {
    Categories result{Labels(column.size()), {}};
    if (!column.holdsValues()) {
        const Column texts = column.inOneSpelling();
        result = byCommonLevel(texts.categories(), commonLevels(texts.categories(), bins));
        std::ranges::replace(result.codes, kNoLabel, countOf(result.levels));
    } else {
        const auto sorted = sortedValues(column.numbers());
        std::vector<double> tops;
        for (int bin = 1; bin <= bins && !sorted.empty(); ++bin) {
            const double top = sorted[(sorted.size() - 1) * bin / bins];
            if (!tops.empty() && top == tops.back()) continue;
            tops.push_back(top);
            result.levels.push_back("≤ " +
                                    (column.type() == ColumnType::Date ? isoDate(std::floor(top)) : readable(top)));
        }
        std::ranges::transform(column.numbers(), result.codes.begin(), [&](double value) {
            return std::isnan(value) ? countOf(tops)
                                     : toInt(std::ranges::count_if(tops, [&](double top) { return top < value; }));
        });
    }
    result.levels.push_back(phrase("other or missing"));
    return result;
}

std::vector<double> binShares(const Labels& codes, std::size_t bins) {
    std::vector<double> shares(bins);
    for (const auto code : codes) ++shares[code];
    for (double& share : shares) share /= toReal(codes.size());
    return shares;
}

double kolmogorovSmirnov(const std::vector<double>& whole, const std::vector<double>& part) {
    double distance = 0;
    for (auto at = part.begin(); at != part.end();) {
        const auto next = std::upper_bound(at, part.end(), *at);
        const auto [below, upTo] = std::ranges::equal_range(whole, *at);
        distance = std::max({distance,
                             std::abs(toReal(at - part.begin()) / toReal(part.size()) -
                                      toReal(below - whole.begin()) / toReal(whole.size())),
                             std::abs(toReal(next - part.begin()) / toReal(part.size()) -
                                      toReal(upTo - whole.begin()) / toReal(whole.size()))});
        at = next;
    }
    return distance;
}

}  // namespace

std::vector<Seed> rowHashes(const Table& table, const RunContext& context, std::string (*fold)(std::string_view)) {
    std::vector<Seed> hashes(table.rowCount());
    for (const Column& column : table.columns()) {
        std::vector<Seed> ofLevel;
        if (!column.holdsValues()) {
            const Names& levels = column.categories().levels;
            ofLevel.resize(levels.size());
            forBlocks(std::ssize(levels), 8192, context, [&](Index begin, Index end) {
                for (Index code = begin; code < end; ++code) ofLevel[code] = hashOf(fold(levels[code]));
            });
        }
        const auto values = column.holdsValues() ? column.numbers() : std::span<const double>();
        const auto codes = column.holdsValues() ? std::span<const std::int32_t>() : column.categories().codes;
        forBlocks(table.rowCount(), 65536, context, [&](Index begin, Index end) {
            for (Index row = begin; row < end; ++row) {
                // Without the last bits, which differ between a workbook and its CSV export.
                const Seed own = values.empty()            ? (codes[row] == kNoLabel ? 1 : ofLevel[codes[row]])
                                 : std::isnan(values[row]) ? 1
                                                           : (std::bit_cast<Seed>(values[row] + 0.0) + (1 << 15)) >> 16;
                hashes[row] = deriveSeed(hashes[row], own);
            }
        });
    }
    return hashes;
}

Rows shuffledSample(const Table& table, Index size, Seed seed, const RunContext& context, const Rows& precedence) {
    std::vector<Seed> keys = rowHashes(table, context);
    // Equal rows are told apart by a count, or they would all be drawn or left together.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> seen(std::bit_ceil(keys.size() * 3 / 2 + 1));
    for (int turn = 0; turn < countOf(keys); ++turn) {
        if (turn % 65536 == 0) context.checkStop();
        const int row = precedence.empty() ? turn : precedence[turn];
        const auto mark = static_cast<std::uint32_t>(keys[row] >> 32);
        std::size_t slot = keys[row] & (seen.size() - 1);
        while (seen[slot].second > 0 && seen[slot].first != mark) slot = (slot + 1) & (seen.size() - 1);
        seen[slot].first = mark;
        keys[row] = deriveSeed(deriveSeed(seed, keys[row]), seen[slot].second++);
    }
    const double share = 1.2 * toReal(size + 100) / toReal(keys.size());
    std::vector<std::pair<Seed, std::int32_t>> drawn;
    for (std::int32_t row = 0; row < countOf(keys); ++row) {
        if (toReal(keys[row]) * 0x1.0p-64 <= share) drawn.emplace_back(keys[row], row);
    }
    std::ranges::sort(drawn);
    Rows rows;
    for (const auto& entry : drawn | std::views::take(size)) rows.push_back(entry.second);
    return rows;
}

Rows stratifiedSample(const Table& table, Index size, Seed seed, const RunContext& context, const Rows& precedence) {
    Rows rows = shuffledSample(table, table.rowCount(), seed, context, precedence);
    if (size >= table.rowCount()) return rows;
    const auto columns =
        parallelMap(std::ssize(table.columns()), context, [&](Index i) { return binned(table.columns()[i], 32); });
    std::vector<Seed> strata(rows.size());
    for (const Categories& column : columns | std::views::take(30)) {
        for (std::size_t row = 0; row < strata.size(); ++row)
            strata[row] = 4 * strata[row] + 4 * column.codes[row] / countOf(column.levels);
    }
    std::ranges::stable_sort(rows, {}, [&](int row) { return strata[row]; });
    // How many rows each bin is still owed, of those that the strata so far have held.
    std::vector<std::vector<double>> owed;
    owed.reserve(columns.size());
    for (const Categories& column : columns) owed.emplace_back(column.levels.size());
    Random random(seed);
    Rows sample;
    for (Index stratum = 0; stratum < size; ++stratum) {
        if (stratum % 64 == 0) context.checkStop();
        const auto members =
            std::span(rows).subspan(stratum * std::ssize(rows) / size,
                                    (stratum + 1) * std::ssize(rows) / size - stratum * std::ssize(rows) / size);
        const auto book = [&](int row, double amount) {
            for (std::size_t c = 0; c < columns.size(); ++c) owed[c][columns[c].codes[row]] += amount;
        };
        for (const auto row : members) book(row, 1 / toReal(members.size()));
        std::pair best(-kInfinity, 0);
        for (int trial = 0; trial < 8; ++trial) {
            const int row = members[random.below(members.size())];
            double need = 0;
            for (std::size_t c = 0; c < columns.size(); ++c) need += owed[c][columns[c].codes[row]];
            if (need > best.first) best = {need, row};
        }
        book(best.second, -1);
        sample.push_back(best.second);
    }
    random.shuffle(sample);
    return sample;
}

std::vector<SampleFit> compareSample(const Table& table, const Rows& sample, const RunContext& context) {
    return parallelMap(std::ssize(table.columns()), context, [&](Index i) {
        const Column& column = table.columns()[i];
        const Categories bins = binned(column, 10);
        SampleFit fit{column.name(), 0, bins.levels, binShares(bins.codes, bins.levels.size()),
                      binShares(gather(bins.codes, sample), bins.levels.size())};
        for (std::size_t bin = 0; bin < fit.bins.size(); ++bin)
            fit.distance = std::max(fit.distance, std::abs(fit.wholeShares[bin] - fit.sampleShares[bin]));
        if (column.holdsValues())
            fit.distance =
                kolmogorovSmirnov(sortedValues(column.numbers()), sortedValues(gather(column.numbers(), sample)));
        return fit;
    });
}

}  // namespace tessera
