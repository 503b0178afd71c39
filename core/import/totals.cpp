#include "core/import/totals.h"

namespace tessera {
namespace {

/// A table may start or end with so many rows such as a sum, an average and a count.
constexpr Index kEndRows = 3;
constexpr int kTotalLevels = 5;
/// Bounds the work on a wide table, of which the outer columns are taken.
constexpr Index kSummedColumns = 32;
/// The chain tries several groups for each row, so a link of no odd shape is this much less of a surprise.
constexpr double kTrialBits = 2;
/// Subtotals cover their table, but for this share of its rows. Twice the evidence needs only half the table.
constexpr double kUncoveredShare = 0.1;
/// The share of unlabelled subtotals that must add up several rows.
constexpr double kLeastTrueSums = 0.25;
/// A total in the midst of a table that has no others needs more evidence, and an odd shape or this many rows.
constexpr double kLoneTotalBits = 32;
constexpr Index kLoneTotalRows = 8;

using TotalLines = std::vector<Index>;

std::vector<SummedColumn> outerColumns(std::vector<SummedColumn> columns) {
    if (std::ssize(columns) > kSummedColumns)
        columns.erase(columns.begin() + kSummedColumns / 2, columns.end() - kSummedColumns / 2);
    return columns;
}

std::vector<double> lastPlaces(const Cells& top, const std::vector<SummedColumn>& columns) {
    constexpr std::size_t kPlaceRows = 200;
    std::vector<double> places(columns.size(), 1);
    for (const auto& row : std::span(top.rows).first(std::min(top.rows.size(), kPlaceRows))) {
        for (std::size_t c = 0; c < columns.size(); ++c) {
            if (columns[c].identifies)
                places[c] = kPlaceOfIds;
            else if (const auto value = readCell(top.at(row, columns[c].column), columns[c].format))
                places[c] = std::min(places[c], lastPlaceOf(*value));
        }
    }
    return places;
}

void keepAsLast(TableEnds& ends, SumItem item) {
    if (std::ssize(ends.last) == kEndRows) ends.last.erase(ends.last.begin());
    ends.last.push_back(std::move(item));
}

/// The most rows at the top and bottom of which each sums up all that lies between.
TotalLines totalsAtEnds(const TableEnds& ends, std::span<const double> places) {
    TotalLines best;
    for (std::size_t top = 0; top <= ends.first.size(); ++top) {
        for (std::size_t bottom = 0; bottom <= ends.last.size(); ++bottom) {
            std::vector<SumItem> rows(ends.first.begin(), ends.first.begin() + toInt(top));
            rows.insert(rows.end(), ends.last.end() - toInt(bottom), ends.last.end());
            RowSums between = ends.sums;
            for (const SumItem& row : rows) between.add(row.sums, -1);
            const auto convinces = [&](const SumItem& row) {
                return row.isRow() && weighTotal(row, between, places).all() >= kConvincingBits;
            };
            if (rows.size() <= best.size() || between.rows < 2 || !std::ranges::all_of(rows, convinces)) continue;
            best.resize(rows.size());
            std::ranges::transform(rows, best.begin(), &SumItem::line);
        }
    }
    return best;
}

/// Whether the links, with so many totals of higher levels, are the way that the whole table is built.
bool chainHolds(const SubtotalChain& chain, Index rows, Index higherTotals) {
    const auto& links = chain.links();
    double bits = 0;
    Index uncovered = rows - higherTotals;
    for (const auto& link : links) {
        // Subtotals share their shape, so it counts only once.
        bits += link.evidence.sums + link.evidence.others + link.evidence.shape / toReal(links.size());
        if (link.shape < RowShape::Odd) bits -= kTrialBits;
        uncovered -= link.rows + 1;
    }
    const bool marked = std::ranges::all_of(links, [](const auto& link) { return link.shape >= RowShape::Marked; });
    // Rows that only ever repeat the one above are further lines of it.
    const auto sums = std::ranges::count_if(links, [](const auto& link) { return link.rows > 1; });
    if (links.size() < 2 || (!marked && toReal(sums) < kLeastTrueSums * toReal(links.size()))) return false;
    if (bits >= 2 * kConvincingBits && 2 * uncovered < rows) return true;
    return (bits >= kConvincingBits || (marked && uncovered == 0)) &&
           toReal(uncovered) <= std::max(1.0, kUncoveredShare * toReal(rows));
}

TotalLines totalsOf(const SubtotalChain& chain, const TableEnds& ends, const std::vector<double>& places, int level);

/// The totals of the chain's groups' totals.
TotalLines higherTotals(const SubtotalChain& below, const std::vector<double>& places, int level) {
    if (below.links().empty() || level == kTotalLevels) return {};
    SubtotalChain chain(places);
    TableEnds ends;
    for (SumItem& item : below.folded()) {
        chain.add(item);
        ends.sums.add(item.sums);
        if (std::ssize(ends.first) < kEndRows) ends.first.push_back(item);
        keepAsLast(ends, std::move(item));
    }
    return totalsOf(chain, ends, places, level + 1);
}

TotalLines totalsOf(const SubtotalChain& chain, const TableEnds& ends, const std::vector<double>& places, int level) {
    TotalLines lines = higherTotals(chain, places, level);
    if (chainHolds(chain, ends.sums.rows, std::ssize(lines))) {
        for (const auto& link : chain.links()) lines.push_back(link.line);
        return lines;
    }
    TotalLines sure = totalsAtEnds(ends, places);
    for (const auto& link : chain.links()) {
        if (link.evidence.all() >= kLoneTotalBits && (link.shape >= RowShape::Odd || link.rows >= kLoneTotalRows))
            sure.push_back(link.line);
    }
    // Higher totals stand only on links that do.
    const auto isSure = [&](const auto& link) { return std::ranges::binary_search(sure, link.line); };
    std::ranges::sort(sure);
    if (std::ranges::all_of(chain.links(), isSure)) sure.insert(sure.end(), lines.begin(), lines.end());
    std::ranges::sort(sure);
    sure.erase(std::ranges::unique(sure).begin(), sure.end());
    return sure;
}

}  // namespace

TotalsFinder::TotalsFinder(const Cells& top, int width, std::vector<SummedColumn> columns)
    : shapes_(top, width),
      columns_(outerColumns(std::move(columns))),
      places_(lastPlaces(top, columns_)),
      chain_(places_) {}

BlockSums TotalsFinder::measure(const Cells& cells, const std::vector<ColumnPiece>& pieces) const {
    BlockSums block;
    block.sums.rows = std::ssize(cells.rows);
    for (const auto& [column, format, identifies] : columns_) {
        const ColumnPiece& piece = pieces[column];
        const bool read = piece.format == format && piece.values.size() == cells.rows.size();
        block.values.emplace_back(read ? piece.values
                                       : block.spare.emplace_back(readPiece(cells, column, format).values));
        ColumnSum sum;
        ColumnCourse course;
        for (const double value : block.values.back()) {
            sum.add(value);
            course = {std::min(course.lowest, sum.sum), std::max(course.highest, sum.sum),
                      std::max(course.peak, std::abs(value))};
        }
        block.sums.columns.push_back(sum);
        block.courses.push_back(course);
    }
    for (Index back = 1; back <= std::min(kEndRows, block.sums.rows); ++back)
        block.lastShapes.push_back(shapes_.of(cells, cells.rows.end()[-back]));
    return block;
}

void TotalsFinder::add(const BlockSums& block, const Rows& lines, Index firstLine,
                       const std::function<Cells()>& split) {
    std::vector<double> values(columns_.size());
    const auto load = [&](Index row) {
        for (std::size_t c = 0; c < values.size(); ++c) values[c] = block.values[c][row];
    };
    const auto loadedItem = [&](Index row, RowShape shape) {
        SumItem item{firstLine + lines[row], shape, values};
        item.sums.addRow(values);
        return item;
    };
    ends_.sums.add(block.sums);
    for (Index back = std::ssize(block.lastShapes); back > 0; --back) {
        load(block.sums.rows - back);
        keepAsLast(ends_, loadedItem(block.sums.rows - back, block.lastShapes[back - 1]));
    }
    const auto wantsFirst = [&] { return std::ssize(ends_.first) < kEndRows; };
    if (!chain_.needs(block.courses) && !wantsFirst()) {
        chain_.pass(block.sums);
        return;
    }
    std::optional<Cells> cells;
    for (Index row = 0; row < block.sums.rows; ++row) {
        load(row);
        if (!chain_.needs(values) && !wantsFirst()) {
            chain_.pass(values);
            continue;
        }
        if (!cells) cells = split();
        const SumItem item = loadedItem(row, shapes_.of(*cells, cells->rows[row]));
        if (wantsFirst()) ends_.first.push_back(item);
        chain_.add(item);
    }
}

std::vector<Index> TotalsFinder::lines() const {
    TotalLines found = totalsOf(chain_, ends_, places_, 1);
    std::ranges::sort(found);
    return found;
}

}  // namespace tessera
