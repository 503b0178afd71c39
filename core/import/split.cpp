#include "core/import/split.h"

#include <csv.h>

#include <array>
#include <map>
#include <memory>

#include "core/import/cell_value.h"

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

/// Takes what libcsv finds.
struct Splitter {
    Cells cells;
    std::int32_t linesInRow = 0;
    bool afterReturn = false;

    static void onField(void* data, std::size_t size, void* self) {
        auto& splitter = *static_cast<Splitter*>(self);
        const std::string_view cell(static_cast<const char*>(data), size);
        splitter.linesInRow += toInt(std::ranges::count(cell, '\n'));
        splitter.cells.add(cell);
        splitter.afterReturn = false;
    }

    static void onLineEnd(int character, void* self) {
        auto& splitter = *static_cast<Splitter*>(self);
        if (std::exchange(splitter.afterReturn, character == '\r') && character == '\n') return;
        splitter.cells.endRow(splitter.cells.lineCount);
        splitter.cells.lineCount += 1 + std::exchange(splitter.linesInRow, 0);
    }
};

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
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> cleanUp(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separatorByte(separator)));
    csv_set_blk_size(&parser, 1 << 14);
    Splitter splitter;
    splitter.cells.reserve(text.size());
    constexpr int kBetweenRows = 0;
    constexpr int kInsideField = 2;
    while (!text.empty()) {
        const std::string_view whole = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        const std::string_view line = whole.substr(0, whole.size() - (whole.ends_with("\r\n") ? 2
                                                                      : whole.ends_with('\n') ? 1
                                                                                              : 0));
        text.remove_prefix(whole.size());
        // Most lines need none of the rules for quotes, which are most of libcsv's work.
        if (parser.pstate == kBetweenRows && !line.empty() && line.find('"') == std::string_view::npos &&
            line.find('\r') == std::string_view::npos) {
            splitter.cells.addSeparated(line, static_cast<char>(csv_get_delim(&parser)));
            splitter.cells.endRow(splitter.cells.lineCount++);
        } else if (csv_parse(&parser, whole.data(), whole.size(), Splitter::onField, Splitter::onLineEnd, &splitter) !=
                   whole.size()) {
            throw std::bad_alloc();
        }
    }
    if (parser.quoted != 0 && parser.pstate == kInsideField) {
        splitter.cells.openQuoteLine = splitter.cells.lineCount;
    } else {
        csv_fini(&parser, Splitter::onField, Splitter::onLineEnd, &splitter);
    }
    return std::move(splitter.cells);
}

std::string guessSeparator(std::string_view head) {
    if (lowerCase(head.substr(0, 4)) == "sep=" && head.size() > 4) {
        for (const auto& [key, byte] : kSeparators) {
            if (byte == head[4]) return key;
        }
    }
    const Cells whole = splitText(head, "none");
    const auto lines =
        toReal(std::ranges::count_if(whole.rows, [&](const auto& row) { return whole.filled(row) > 0; }));
    std::string best = "none";
    double bestScore = 0.3 * lines;
    for (const auto& [key, byte] : kSeparators) {
        if (const double score = tableLikeness(splitText(head, key)); score > bestScore) {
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
