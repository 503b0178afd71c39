#include "core/import/quoted_cell.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "core/base/text.h"
#include "core/base/types.h"
#include "core/import/cell_value.h"

namespace tessera {
namespace {

constexpr std::string_view kLineEnds = "\r\n";
/// So many lines of one width are rows, even without numbers to show it.
constexpr std::size_t kRowLikeLines = 4;
/// Bounds the search for the end of a cell that has already gone wrong.
constexpr int kMostLooseQuotes = 200;

/// Judges one opening quote by the quotes that follow it. A loose quote is one that is neither doubled nor at the end
/// of a cell.
class QuoteJudge {
public:
    QuoteJudge(std::string_view text, std::size_t open, char separator, int usualWidth)
        : text_(text), open_(open), separator_(separator), usualWidth_(usualWidth) {}

    QuotedCell judge() {
        constexpr QuotedCell kLiteral{QuotedCell::Kind::Literal};
        int sinceLoose = 0;
        for (std::size_t at = open_; (at = text_.find('"', at + 1)) != std::string_view::npos;) {
            if (loose_ > 0 && ++sinceLoose > kMostLooseQuotes) return kLiteral;
            if (at + 1 < text_.size() && text_[at + 1] == '"') {
                ++at;
            } else if (endsCell(at)) {
                return swallows(at) ? kLiteral : QuotedCell{QuotedCell::Kind::Enclosed, at};
            } else {
                if (loose_++ == 0) closedEarly_ = endsQuotation(at) && !spansLines(at);
                lastLoose_ = at;
            }
        }
        return closedEarly_ || spansRows(text_.size(), false) ? kLiteral : QuotedCell();
    }

private:
    bool endsCell(std::size_t quote) const {
        std::size_t next = quote + 1;
        while (next < text_.size() && text_[next] != separator_ && (text_[next] == ' ' || text_[next] == '\t')) ++next;
        return next == text_.size() || text_[next] == separator_ || text_[next] == '\r' || text_[next] == '\n';
    }

    /// For a loose quote, which always has a character on either side.
    bool endsQuotation(std::size_t quote) const {
        const auto before = static_cast<unsigned char>(text_[quote - 1]);
        if (before == ' ' || before == '\\' || text_[quote - 1] == separator_) return false;
        return text_[quote + 1] == ' ' || std::isalnum(before) != 0 || before > '~';
    }

    bool spansLines(std::size_t end) const {
        const std::string_view inside = text_.substr(open_, end - open_);
        return inside.find('\n') != std::string_view::npos || inside.find('\r') != std::string_view::npos;
    }

    /// The cells of the line that starts there, if quotes meant nothing.
    std::vector<std::string_view> plainCells(std::size_t start) const {
        std::string_view line = text_.substr(start, text_.find_first_of(kLineEnds, start) - start);
        std::vector<std::string_view> cells;
        for (std::size_t end = 0; end != std::string_view::npos; line.remove_prefix(end + 1)) {
            end = line.find(separator_);
            cells.push_back(trimmed(line.substr(0, end)));
        }
        return cells;
    }

    /// Whether each line up to `end` is a whole row. Between two quotes, the first and the last must also have a
    /// number or date in the same column, unless they have none at all.
    bool spansRows(std::size_t end, bool closed) const {
        const auto first = plainCells(0);
        if (first.size() < 2 || (usualWidth_ > 0 && countOf(first) != usualWidth_)) return false;
        std::size_t lines = 1;
        std::vector<std::string_view> cells;
        const auto nextLine = [&](std::size_t at) {
            return text_.find_first_not_of(kLineEnds, text_.find_first_of(kLineEnds, at));
        };
        for (std::size_t start = nextLine(0); start <= end; start = nextLine(start), ++lines) {
            cells = plainCells(start);
            if (cells.size() != first.size()) return false;
        }
        if (closed && (std::ranges::any_of(first, isTyped) || std::ranges::any_of(cells, isTyped))) {
            for (std::size_t column = 0; column < cells.size(); ++column) {
                if (isTyped(first[column]) && isTyped(cells[column])) return true;
            }
            return false;
        }
        return lines >= kRowLikeLines;
    }

    /// Whether the quote at `close` belongs to some later cell.
    bool swallows(std::size_t close) const {
        if (spansLines(close)) return closedEarly_ || loose_ % 2 == 1 || spansRows(close, true);
        if (loose_ == 0) return false;
        const char beforeLast = text_[lastLoose_ - 1];
        if (beforeLast == separator_ && loose_ % 2 == 1) return true;
        if (closedEarly_ && (beforeLast == ' ' || beforeLast == separator_)) return true;
        return text_.find(separator_, open_) < close && countOf(plainCells(0)) == usualWidth_;
    }

    std::string_view text_;
    std::size_t open_;
    char separator_;
    int usualWidth_;
    int loose_ = 0;
    std::size_t lastLoose_ = 0;
    /// The first loose quote ends a quotation on the cell's own line.
    bool closedEarly_ = false;
};

}  // namespace

QuotedCell readQuotedCell(std::string_view text, std::size_t open, char separator, int usualWidth) {
    return QuoteJudge(text, open, separator, usualWidth).judge();
}

}  // namespace tessera
