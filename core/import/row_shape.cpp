#include "core/import/row_shape.h"

#include <array>
#include <set>
#include <span>

#include "core/import/cell_value.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

constexpr std::size_t kShapeRows = 100;
constexpr std::size_t kLabelWords = 3;
constexpr int kRecordDescriptions = 3;
/// A label stands among a row's first texts, and looking words up is slow.
constexpr std::size_t kLabelCells = 4;

}  // namespace

bool isTotalsLabel(std::string_view cell) {
    const Words words(cell);
    return words.all().size() <= kLabelWords && words.has(Term::TotalsLabel) &&
           (words.areAll({Term::TotalsLabel, Term::Everyone}) || words.spell(Term::TotalsLabel));
}

RowShapes::Kind RowShapes::kindOfCell(std::string_view cell) {
    if (meansMissing(cell, false)) return Kind::Blank;
    if (plainNumber(cell)) return Kind::Number;
    if (cell.find('@') != std::string_view::npos) return Kind::Code;
    if (cell.find_first_of("0123456789") == std::string_view::npos) return Kind::Word;
    if (readDate(cell, true) || readDate(cell, false)) return Kind::Date;
    if (isTyped(cell)) return Kind::Number;
    return cell.find(' ') == std::string_view::npos ? Kind::Code : Kind::Word;
}

RowShapes::RowShapes(const Cells& top, int width) {
    const auto rows = std::span(top.rows).first(std::min(top.rows.size(), kShapeRows));
    std::size_t keyRepeats = 0;
    for (int column = 0; column < width; ++column) {
        // Up to half the rows may be subtotals, so their blanks and words must not win a tie.
        constexpr std::array kVote{2, 3, 4, 4, 4};
        std::array<int, kVote.size()> votes{};
        std::set<std::string_view> distinct;
        // The names of small groups and of their totals mostly differ too, but less so than the ids beside them.
        const bool afterGroups = column == 1 && key_ == 0 && usual_[0] == Kind::Word;
        for (const auto& row : rows) {
            const int kind = toInt(kindOfCell(top.at(row, column)));
            votes[kind] += kVote[kind];
            if (key_ < 0 || afterGroups) distinct.insert(top.at(row, column));
        }
        usual_.push_back(static_cast<Kind>(std::ranges::max_element(votes) - votes.begin()));
        if (usual_.back() == Kind::Blank || 2 * distinct.size() <= rows.size()) continue;
        const bool hasGaps = votes[toInt(Kind::Blank)] > 0;
        if (key_ < 0 || (hasGaps && rows.size() - distinct.size() < keyRepeats)) {
            key_ = column;
            keyRepeats = rows.size() - distinct.size();
        }
    }
}

RowShape RowShapes::of(const Cells& cells, const Cells::Row& row) const {
    const int width = countOf(usual_);
    bool odd = cells.usedWidth(row) > width;
    bool identified = false;
    int descriptions = 0;
    int kept = 0;
    std::vector<std::string_view> texts;
    for (int column = 0; column < std::max(width, row.width); ++column) {
        const std::string_view cell = cells.at(row, column);
        const Kind kind = kindOfCell(cell);
        const bool fresh = texts.empty() || texts.back() != cell;
        if (kind != Kind::Blank && kind != Kind::Number && fresh && texts.size() < kLabelCells) texts.push_back(cell);
        if (column >= width || usual_[column] == Kind::Blank) continue;
        const bool usual = kind == usual_[column];
        odd = odd || (!usual && (column == key_ || (column == 0 && kind == Kind::Word)));
        if (usual_[column] == Kind::Number) continue;
        ++descriptions;
        kept += usual ? 1 : 0;
        identified = identified || (usual && (kind == Kind::Date || (kind == Kind::Code && column == key_)));
    }
    const bool saysTotal = std::ranges::any_of(texts, [](auto text) { return Words(text).has(Term::TotalsLabel); });
    // Some shops write what is the order's on its first line only; the others still have its date and more.
    if (identified && kept >= kRecordDescriptions && !saysTotal) return RowShape::Record;
    const bool sparse = 2 * kept < descriptions || (2 * kept == descriptions && kept > 0 && !identified);
    if (odd || (sparse && saysTotal)) {
        if (texts.size() == 1 && saysTotal && isTotalsLabel(texts[0])) return RowShape::Labelled;
        return saysTotal || texts.empty() ? RowShape::Marked : RowShape::Odd;
    }
    if (sparse) return RowShape::Sparse;
    if (identified || kept > 1) return saysTotal ? RowShape::Plain : RowShape::Record;
    return saysTotal ? RowShape::Odd : RowShape::Plain;
}

}  // namespace tessera
