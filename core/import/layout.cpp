#include "core/import/layout.h"

#include <map>
#include <set>
#include <span>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/import/cell_value.h"
#include "core/import/headings.h"
#include "core/import/import_params.h"
#include "core/import/row_shape.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

constexpr std::size_t kMostHeaderRows = 3;

bool isSentence(std::string_view cell) { return std::ranges::count(cell, ' ') > 1 || cell.ends_with('?'); }

/// A year or a date, which may head a column as well as fill one.
bool isPeriod(std::string_view cell) {
    const double year = cell.size() == 4 ? plainNumber(cell).value_or(0) : 0;
    return (year >= 1990 && year <= 2100) || readDate(cell, true) || readDate(cell, false);
}

/// The first rows of a file, and the shape that most of them share.
class Head {
public:
    Head(const Cells& cells, std::int32_t fromLine) : cells_(cells) {
        std::map<int, int> widths;
        std::vector<int> fills;
        for (const auto& row : cells.rows) {
            if (countOf(rows) == 300) break;
            if (row.line < fromLine || cells.filled(row) == 0) continue;
            if (row.line == 0 && lowerCase(cells.at(row, 0)).starts_with("sep=")) continue;
            rows.push_back(row);
            // A title has one cell, and in a short file there can be more titles than rows.
            widths[row.width] += row.width > 1 ? 4 : 1;
            if (cells.filled(row) > 1) fills.push_back(cells.filled(row));
        }
        if (rows.empty()) throw InputError(phrase("The file holds no table: it is empty."), "empty-file");
        for (const auto& [candidate, count] : widths) {
            if (width == 0 || count >= widths[width]) width = candidate;
        }
        std::ranges::sort(fills);
        usualFill_ = fills.empty() || width == 1 ? 1 : fills[fills.size() / 2];
        std::vector<Cells::Row> spanning = rows;
        std::erase_if(spanning, [&](const Cells::Row& row) { return !spansTable(row); });
        for (int column = 0; column < std::min<Index>(width, limits::kColumns); ++column) {
            if (holdsValues(spanning, column)) typedColumns_.push_back(column);
        }
    }

    /// Too full to be a title.
    bool spansTable(const Cells::Row& row) const {
        return 2 * cells_.filled(row) > usualFill_ && !isBanner(cells_, row);
    }

    /// The share of the columns of numbers or dates in which this row has words; zero without such columns.
    double wordShare(const Cells::Row& row) const {
        double words = 0;
        double filled = 0;
        for (const int column : typedColumns_) {
            const std::string_view cell = cells_.at(row, column);
            if (meansMissing(cell, false)) continue;
            ++filled;
            words += isTyped(cell) ? 0 : 1;
        }
        return filled > 0 ? words / filled : 0;
    }

    bool namesColumns(const Cells::Row& row) const { return spansTable(row) && wordShare(row) > 0.5; }

    /// Words, such as EUR or days, in several columns of values, and no value at all. A word that comes back is an
    /// answer.
    bool givesUnits(const Cells::Row& row) const {
        const auto isUnit = [&](int c) {
            const std::string_view cell = cells_.at(row, c);
            return !meansMissing(cell, false) && !comesBack(row, c) &&
                   (cell.find_first_of("0123456789") == std::string_view::npos || (isSentence(cell) && !isTyped(cell)));
        };
        const auto units = std::ranges::count_if(typedColumns_, isUnit);
        const auto dashes = std::ranges::count_if(typedColumns_, [&](int c) { return cells_.at(row, c) == "-"; });
        // Dashes stand for "no unit", in a row that holds nothing else and names nobody.
        const bool bare = cells_.at(row, 0).empty() && units + dashes == cells_.filled(row);
        return (wordShare(row) == 1 && units > 1) || (bare && units + dashes > 1);
    }

    /// For a first row that is not plainly made of names.
    bool isHeader(std::size_t first) const {
        const auto& row = rows[first];
        if (wordShare(row) > 0 || countsUp(row)) return true;
        const bool hasValue = std::ranges::any_of(typedColumns_, [&](int c) { return isTyped(cells_.at(row, c)); });
        if (hasValue) return false;
        if (first > 0) return true;
        // Among words alone, a column's name does not come back as one of its values.
        for (std::size_t later = first + 1; later < rows.size(); ++later) {
            int same = 0;
            for (int column = 0; column < width; ++column) {
                same +=
                    !cells_.at(row, column).empty() && cells_.at(row, column) == cells_.at(rows[later], column) ? 1 : 0;
            }
            if (same > 0 && same < cells_.filled(row)) return false;
        }
        return true;
    }

    std::size_t tableStart() const {
        const auto begin = rows.begin();
        auto start = std::ranges::find_if(rows, [&](const auto& row) { return spansTable(row); });
        if (start == rows.end()) return 0;
        int dataRows = 0;
        for (auto row = start; row != rows.end() && row - begin < 60 && dataRows < 3; ++row) {
            if (namesColumns(*row)) {
                const auto next = row + 1;
                const bool title = next != rows.end() && namesColumns(*next) && next->width == width &&
                                   (row->width != width || countHeadings(cells_, *next) > countHeadings(cells_, *row) ||
                                    next->line > row->line + 1);
                // A row of data above means that this one is only a row of bad cells, unless a gap parts the two.
                if (!title && (dataRows == 0 || row->line > (row - 1)->line + 1)) return row - begin;
            } else if (row->width == width && cells_.filled(*row) >= usualFill_ && !cells_.at(*row, 0).ends_with(':')) {
                ++dataRows;
            }
        }
        // A header in which most names are blank.
        const bool sparseHeader = start != begin && (start - 1)->width == width &&
                                  (start - 1)->line + 1 == start->line && !isHeader(start - begin);
        return start - begin - (sparseHeader ? 1 : 0);
    }

    /// The rows around `start` whose headings stand over one another; none if one row names the columns.
    std::span<const Cells::Row> stackedHeader(std::size_t start) const {
        std::size_t first = start;
        std::size_t last = start;
        while (last - first + 1 < kMostHeaderRows && last + 2 < rows.size() && stacks(last)) ++last;
        while (last - first + 1 < kMostHeaderRows && first > 0 && stacks(first - 1)) --first;
        for (; first < last; ++first) {
            auto stack = std::span(rows).subspan(first, last - first + 1);
            if (!needsJoining(stack)) continue;
            // Under a stacked header, pandas gives the first column's name a row of its own.
            const bool nameBelow = last + 2 < rows.size() && cells_.filled(rows[last + 1]) == 1 &&
                                   !cells_.at(rows[last + 1], 0).empty() && !isTyped(cells_.at(rows[last + 1], 0)) &&
                                   joinHeadings(cells_, stack, 1).names[0].empty();
            return {stack.data(), stack.size() + (nameBelow ? 1 : 0)};
        }
        return {};
    }

    /// How many rows below the header give units, questions or a survey tool's tags.
    std::size_t notesBelow(std::size_t header) const {
        if (header + 3 < rows.size() && givesTags(rows[header + 2])) return 2;
        std::size_t last = header;
        while (last - header + 1 < kMostHeaderRows && last + 2 < rows.size() &&
               (givesUnits(rows[last + 1]) || givesTags(rows[last + 1]) || givesAnswerKinds(rows[last + 1])))
            ++last;
        return last - header;
    }

    /// For a row of notes: a wording for every column, as opposed to units.
    bool givesQuestions(std::size_t place) const {
        const auto& row = rows[place];
        return givesTags(rows[place + 1]) || (!cells_.at(row, 0).empty() && anyCell(row, isSentence));
    }

    std::vector<Cells::Row> rows;
    int width = 0;

private:
    bool anyCell(const Cells::Row& row, const auto& test) const {
        for (int column = 0; column < row.width; ++column) {
            if (!cells_.at(row, column).empty() && test(cells_.at(row, column))) return true;
        }
        return false;
    }

    bool comesBack(const Cells::Row& row, int column) const {
        return std::ranges::any_of(rows, [&](const auto& later) {
            return later.line > row.line && cells_.at(later, column) == cells_.at(row, column);
        });
    }

    /// Such as {"ImportId":"QID1"} in every cell, as Qualtrics writes them, in a table that holds other things.
    bool givesTags(const Cells::Row& row) const {
        const auto isOther = [](std::string_view cell) { return !cell.starts_with('{') || !cell.ends_with('}'); };
        return cells_.filled(row) > 1 && !anyCell(row, isOther) && anyCell(rows.back(), isOther);
    }

    /// The row is blank in the first column, which no later one is.
    bool namesNobody(const Cells::Row& row) const {
        const auto isNameless = [&](const auto& later) { return later.line > row.line && cells_.at(later, 0).empty(); };
        // A few may be totals.
        return cells_.at(row, 0).empty() && 10 * std::ranges::count_if(rows, isNameless) <= std::ssize(rows);
    }

    /// One word, such as "Response", under several questions, none of which has it as an answer.
    bool givesAnswerKinds(const Cells::Row& row) const {
        if (!namesNobody(row) || anyCell(row, isTyped)) return false;
        std::set<std::string_view> kinds;
        for (int column = 0; column < row.width; ++column) {
            const std::string_view cell = cells_.at(row, column);
            if (meansMissing(cell, false)) continue;
            if (comesBack(row, column)) return false;
            kinds.insert(cell);
        }
        return !kinds.empty() && countOf(kinds) < cells_.filled(row);
    }

    /// Whether the row at `place` holds headings that the next one divides further.
    bool stacks(std::size_t place) const {
        const Cells::Row& upper = rows[place];
        const Cells::Row& lower = rows[place + 1];
        int lines = 1;
        for (int column = 0; column < upper.width; ++column)
            lines += toInt(std::ranges::count(cells_.at(upper, column), '\n'));
        const auto isValue = [](std::string_view cell) { return isTyped(cell) && !isPeriod(cell); };
        const bool title = countHeadings(cells_, upper) == 1 && !cells_.at(upper, 0).empty();
        if (title || lower.line > upper.line + lines || anyCell(upper, isValue) || !spansHeadings(cells_, upper, lower))
            return false;
        const bool nameless =
            namesNobody(lower) || (!cells_.at(upper, 0).empty() && cells_.at(lower, 0) == cells_.at(upper, 0));
        // The steps of a scale or the months may be numbered, but a question's options then count up.
        if (anyCell(lower, isValue)) return nameless && numbersOptions(upper, lower);
        if (nameless || wordShare(lower) > 0.5) return true;
        // Years under their headings, beside a name that stands in the lower row.
        return cells_.at(upper, 0).empty() && anyCell(lower, isPeriod) && !anyCell(upper, isTyped) &&
               periodsHeadValues(lower);
    }

    bool numbersOptions(const Cells::Row& upper, const Cells::Row& lower) const {
        for (int column = 1; column < lower.width; ++column) {
            const auto number = plainNumber(cells_.at(lower, column));
            const bool goesOn =
                cells_.at(upper, column).empty() || cells_.at(upper, column) == cells_.at(upper, column - 1);
            if (!number && isTyped(cells_.at(lower, column))) return false;
            if (number &&
                (goesOn ? plainNumber(cells_.at(lower, column - 1)) != *number - 1 : *number > 1 || *number < 0))
                return false;
        }
        return true;
    }

    /// The row has periods where the rows below have other values.
    bool periodsHeadValues(const Cells::Row& row) const {
        return std::ranges::any_of(typedColumns_, [&](int c) {
            return isPeriod(cells_.at(row, c)) && 2 * std::ranges::count_if(rows, [&](const auto& other) {
                                                      return isPeriod(cells_.at(other, c));
                                                  }) < std::ssize(rows);
        });
    }

    /// The lowest row does not name the columns by itself, and all the rows together do.
    bool needsJoining(std::span<const Cells::Row> stack) const {
        const Names joined = joinHeadings(cells_, stack, width).names;
        std::set<std::string_view> lowest;
        std::set<std::string_view> whole;
        bool needed = false;
        bool distinct = true;
        for (int column = 0; column < width; ++column) {
            if (joined[column].empty()) continue;
            const std::string_view cell = cells_.at(stack.back(), column);
            needed = needed || cell.empty() || isTyped(cell) || cell == cells_.at(stack[0], column) ||
                     !lowest.insert(cell).second;
            distinct = whole.insert(joined[column]).second && distinct;
        }
        // A survey may ask the same question twice.
        return needed && (distinct || namesNobody(stack.back()));
    }

    bool holdsValues(const std::vector<Cells::Row>& spanning, int column) const {
        int typed = 0;
        int words = 0;
        for (const auto& row : spanning) {
            const std::string_view cell = cells_.at(row, column);
            if (!meansMissing(cell, false)) ++(isTyped(cell) ? typed : words);
        }
        return typed > 0 && typed >= words - 1;
    }

    /// Years, or the 0, 1, 2 that stand for missing names, over columns that hold other things.
    bool countsUp(const Cells::Row& row) const {
        if (typedColumns_.size() < 2) return false;
        const double first = plainNumber(cells_.at(row, typedColumns_[0])).value_or(-1);
        if ((first != 0 || typedColumns_.size() < 4) && (first < 1990 || first > 2100)) return false;
        for (std::size_t i = 0; i < typedColumns_.size(); ++i) {
            if (plainNumber(cells_.at(row, typedColumns_[i])) != first + toReal(i)) return false;
        }
        return true;
    }

    const Cells& cells_;
    int usualFill_ = 1;
    std::vector<int> typedColumns_;
};

Names distinctNames(Names names) {
    std::set<std::string> taken;
    for (std::size_t column = 0; column < names.size(); ++column) {
        std::string base = names[column].empty() ? fmt::format("column_{}", column + 1) : names[column];
        std::ranges::replace_if(base, [](char c) { return c == '\n' || c == '\r'; }, ' ');
        names[column] = base;
        for (int copy = 2; !taken.insert(lowerCase(names[column])).second; ++copy)
            names[column] = fmt::format("{}_{}", base, copy);
    }
    return names;
}

Names textsOf(const Cells& cells, const Cells::Row& row, int width) {
    Names texts;
    for (int column = 0; column < width; ++column) texts.emplace_back(cells.at(row, column));
    return texts;
}

/// R writes row names without a name above them. Between commas, a surplus may instead be the halves of a decimal.
void placeShortHeader(Layout& layout, const Cells& head, std::span<const Cells::Row> rows,
                      const std::string& separator) {
    const bool numbered = head.at(rows[1], 0) == "1" && head.at(rows.back(), 0) == std::to_string(rows.size() - 1);
    const bool idFirst =
        Words(layout.header[0]).hasAny({Term::Id, Term::Serial, Term::Name, Term::Customer, Term::Line});
    if ((separator == "comma" && (!numbered || idFirst)) || separator == "space") {
        layout.header.resize(rows[0].width);
    } else {
        layout.unnamedColumns = countOf(layout.header) - rows[0].width;
        if (layout.unnamedColumns == 1 && !idFirst) std::ranges::rotate(layout.header, layout.header.end() - 1);
    }
}

bool isFooter(const Cells& tail, std::size_t last, int width) {
    const auto& row = tail.rows[last];
    int first = 0;
    while (tail.at(row, first).empty()) ++first;
    const std::string_view label = tail.at(row, first);
    bool moreWords = false;
    for (int column = first + 1; column < row.width; ++column) {
        const std::string_view cell = tail.at(row, column);
        moreWords = moreWords || (cell != label && !meansMissing(cell, false) && !isTyped(cell));
    }
    if (width > 1 && isTotalsLabel(label)) return !moreWords;
    if (width < 2 || (tail.filled(row) > 1 && !isBanner(tail, row)) || first > 0 || isTyped(label)) return false;
    // One cell alone may be a customer of whom nothing is known. A note is a sentence, or has no separators.
    const auto spaces = std::ranges::count(label, ' ');
    return spaces >= 4 || label.find(": ") != std::string_view::npos || label.starts_with("```") || label[0] == '#' ||
           label[0] == '*' || (spaces > 0 && (row.width == 1 || (last > 0 && tail.filled(tail.rows[last - 1]) == 0)));
}

}  // namespace

Layout findLayout(const Cells& head, const Settings& settings) {
    const int askedLine = settings.integer(kImportFirstLine);
    const Head top(head, askedLine - 1);
    const std::size_t start = askedLine > 0 ? 0 : top.tableStart();
    const Cells::Row& first = top.rows[start];
    const std::string asked = settings.text(kImportHeader);
    // A user who names the line means that line alone.
    const auto stack = askedLine == 0 && asked != "no" ? top.stackedHeader(start) : std::span<const Cells::Row>();
    Layout layout{.firstLine = stack.empty() ? first.line : stack[0].line,
                  .hasHeader = asked == "auto" ? !stack.empty() || top.isHeader(start) : asked == "yes",
                  .joinedNames = !stack.empty()};
    const bool hasRows = start + 1 < top.rows.size();
    const int width = std::max(first.width, hasRows ? top.width : 0);
    if (width > limits::kColumns) {
        throw InputError(phrase("The file has {} columns; the limit is {}.", grouped(width), grouped(limits::kColumns)),
                         "limit");
    }
    std::span<const Cells::Row> headerRows = stack;
    if (layout.joinedNames) {
        Headings headings = joinHeadings(head, stack, width);
        layout.header = std::move(headings.names);
        layout.labels = std::move(headings.labels);
    } else if (layout.hasHeader) {
        layout.header = textsOf(head, first, width);
        if (first.width < width && head.usedWidth(top.rows[start + 1]) > first.width)
            placeShortHeader(layout, head, std::span(top.rows).subspan(start), settings.text(kImportSeparator));
        headerRows = std::span(top.rows).subspan(start, 1 + (askedLine == 0 ? top.notesBelow(start) : 0));
        if (headerRows.size() > 1 && top.givesQuestions(start + 1)) layout.labels = textsOf(head, headerRows[1], width);
    } else {
        layout.header.resize(width);
    }
    layout.firstRowLine = headerRows.empty() ? first.line : headerRows.back().line + 1;
    if (headerRows.size() > 1) {
        for (const auto& row : headerRows) layout.headerRows.push_back(textsOf(head, row, width));
    }
    layout.names = distinctNames(layout.header);
    for (std::size_t column = 0; column < std::min(layout.labels.size(), layout.names.size()); ++column) {
        if (layout.labels[column] == layout.header[column]) layout.labels[column].clear();
    }
    return layout;
}

Rows dropFooter(Cells& tail, int width) {
    Rows lines;
    for (std::size_t end = tail.rows.size(); end > 0 && lines.size() < 12; --end) {
        if (tail.filled(tail.rows[end - 1]) == 0) continue;
        if (!isFooter(tail, end - 1, width)) break;
        lines.push_back(tail.rows[end - 1].line);
        tail.rows.resize(end - 1);
    }
    return lines;
}

}  // namespace tessera
