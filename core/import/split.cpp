#include "core/import/split.h"

#include <array>
#include <map>

#include "core/import/cell_value.h"
#include "core/import/quoted_cell.h"

namespace tessera {
namespace {

struct Separator {
    const char* key;
    char byte;
};
/// The most specific first.
constexpr std::array<Separator, 4> kSeparators{{{"tab", '\t'}, {"semicolon", ';'}, {"bar", '|'}, {"comma", ','}}};

char separatorByte(std::string_view key) {
    const auto* const found = std::ranges::find(kSeparators, key, &Separator::key);
    return found == kSeparators.end() ? '\x1F' : found->byte;
}

/// Turns each run of at least `gap` spaces outside quotes into the unit separator.
std::string markGaps(std::string_view text, std::size_t gap) {
    std::string marked;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size();) {
        if (text[i] != ' ' || quoted) {
            quoted = text[i] != '\n' && quoted != (text[i] == '"');
            marked += text[i++];
            continue;
        }
        const std::size_t end = std::min(text.find_first_not_of(' ', i), text.size());
        const bool edge = i == 0 || text[i - 1] == '\n' || text[i - 1] == '\r' || end == text.size() ||
                          text[end] == '\n' || text[end] == '\r';
        if (!edge) marked += end - i >= gap ? '\x1F' : ' ';
        i = end;
    }
    return marked;
}

class Splitter {
public:
    Splitter(std::string_view text, char separator) : text_(text), separator_(separator) {
        cells_.reserve(text.size());
    }

    Cells split() && {
        while (!text_.empty() && cells_.openQuoteLine < 0) {
            const std::string_view line = firstLine();
            // Most lines need none of the rules for quotes.
            if (line.find('"') != std::string_view::npos) {
                takeQuotedRow();
                continue;
            }
            if (!line.empty()) cells_.addSeparated(line, separator_);
            endRow(line.size(), 0);
        }
        return std::move(cells_);
    }

private:
    std::string_view firstLine() {
        // Remembered, since a file whose lines end in returns would be searched to its end for each of them.
        if (!lineFeed_ || lineFeed_ < text_.data()) lineFeed_ = text_.data() + std::min(text_.find('\n'), text_.size());
        const std::string_view line = text_.substr(0, lineFeed_ - text_.data());
        return line.substr(0, line.find('\r'));
    }

    std::size_t endOfCell(std::size_t at) const {
        while (at < text_.size() && text_[at] != separator_ && text_[at] != '\n' && text_[at] != '\r') ++at;
        return at;
    }

    void takeQuotedRow() {
        int breaks = 0;
        for (std::size_t at = 0;; ++at) {
            while (at < text_.size() && text_[at] != separator_ && (text_[at] == ' ' || text_[at] == '\t')) ++at;
            std::optional<QuotedCell> quoted;
            if (at < text_.size() && text_[at] == '"') quoted = readQuotedCell(text_, at, separator_, usualWidth_);
            if (quoted && quoted->kind == QuotedCell::Kind::Open) {
                cells_.openQuoteLine = cells_.lineCount;
                return;
            }
            if (quoted && quoted->kind == QuotedCell::Kind::Enclosed) {
                const std::string_view inside = text_.substr(at + 1, quoted->close - at - 1);
                breaks += toInt(std::ranges::count(inside, '\n'));
                if (inside.find('"') == std::string_view::npos) {
                    cells_.add(inside);
                } else {
                    cells_.add(replaced(inside, R"("")", R"(")"));
                }
                at = endOfCell(quoted->close);
            } else {
                if (quoted) cells_.literalQuoteLines.push_back(cells_.lineCount + breaks);
                const std::size_t start = std::exchange(at, endOfCell(at));
                cells_.add(text_.substr(start, at - start));
            }
            if (at == text_.size() || text_[at] != separator_) {
                endRow(at, breaks);
                return;
            }
        }
    }

    void endRow(std::size_t length, int breaks) {
        cells_.endRow(cells_.lineCount);
        cells_.lineCount += 1 + breaks;
        if (length > 0) usualWidth_ = cells_.rows.back().width;
        text_.remove_prefix(length);
        text_.remove_prefix(text_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text_.size()));
    }

    /// From the start of the current row.
    std::string_view text_;
    char separator_;
    const char* lineFeed_ = nullptr;
    int usualWidth_ = 0;
    Cells cells_;
};

double filledRows(const Cells& cells) {
    return toReal(std::ranges::count_if(cells.rows, [&](const auto& row) { return cells.filled(row) > 0; }));
}

/// How many rows have the commonest width above one, less those in which quotes were left inside cells.
double tableLikeness(const Cells& cells) {
    std::map<int, double> rowsByWidth;
    for (const auto& row : cells.rows) {
        if (row.width < 2) continue;
        bool strayQuote = false;
        for (int column = 0; column < row.width; ++column) {
            strayQuote = strayQuote || cells.at(row, column).find('"') != std::string_view::npos;
        }
        rowsByWidth[row.width] += strayQuote ? 0.6 : 1;
    }
    double best = 0;
    double all = 0;
    for (const auto& [width, rows] : rowsByWidth) {
        best = std::max(best, rows);
        all += rows;
    }
    return (best + all) / 2;
}

/// The share of the cells, below the first row, that are numbers or dates.
double typedShare(const Cells& cells) {
    double typed = 0;
    double all = 0;
    for (std::size_t row = 1; row < cells.rows.size(); ++row) {
        for (int column = 0; column < cells.rows[row].width; ++column) {
            typed += isTyped(cells.at(cells.rows[row], column)) ? 1 : 0;
            ++all;
        }
    }
    return all > 0 ? typed / all : 0;
}

}  // namespace

Cells splitText(std::string_view text, std::string_view separator) {
    std::string marked;
    if (separator == "aligned" || separator == "space") text = marked = markGaps(text, separator == "space" ? 1 : 2);
    return Splitter(text, separatorByte(separator)).split();
}

std::string guessSeparator(std::string_view head) {
    if (lowerCase(head.substr(0, 4)) == "sep=" && head.size() > 4) {
        for (const auto& [key, byte] : kSeparators) {
            if (byte == head[4]) return key;
        }
    }
    const Cells whole = splitText(head, "none");
    const double lines = filledRows(whole);
    constexpr double kLeastTableShare = 0.3;
    std::string best = "none";
    double bestScore = 0;
    for (const auto& [key, byte] : kSeparators) {
        // Only the right separator finds the line breaks that are quoted, so each is held to its own count of rows.
        const Cells cells = splitText(head, key);
        if (const double score = tableLikeness(cells);
            score > std::max(bestScore, kLeastTableShare * filledRows(cells))) {
            best = key;
            bestScore = score;
        }
    }
    // One column of numbers or dates, whose commas and spaces are part of them.
    if (bestScore < lines && typedShare(whole) > 0.9 && (best == "comma" || best == "none")) return "none";
    for (const char* key : {"aligned", "space"}) {
        const Cells cells = splitText(head, key);
        const double score = tableLikeness(cells);
        if (score > bestScore && score > 0.8 * lines && typedShare(cells) > 0.2) {
            best = key;
            bestScore = score;
        }
    }
    return best;
}

}  // namespace tessera
