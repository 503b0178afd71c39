#include "core/report/plain_text.h"

#include <algorithm>

namespace tessera {
namespace {

/// Without the control characters with which a file's text could steer a terminal.
std::string printable(std::string text) {
    std::ranges::replace_if(text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n'; }, ' ');
    return text;
}

std::string plainTextOf(const Paragraph& paragraph) {
    return (paragraph.lead.empty() ? "" : paragraph.lead + " ") + paragraph.text + "\n";
}
std::string plainTextOf(const Notice& notice) {
    return (notice.level == Notice::Level::Warning ? phrase("Warning: ") : phrase("Note: ")) + notice.text + "\n";
}
std::string plainTextOf(const Figure& /*figure*/) { return {}; }

std::string plainTextOf(const Facts& facts) {
    Names parts;
    for (const Facts::Fact& fact : facts.facts) parts.push_back(fact.label + ": " + fact.value);
    return capitalised(join(parts, "; ")) + "\n";
}

std::string plainTextOf(const Grid& grid) {
    Names lines(grid.rows.size() + 1);
    for (std::size_t column = 0; column < grid.headers.size(); ++column) {
        Names cells{shortened(grid.headers[column].text, 24)};
        for (const Grid::Row& row : grid.rows) cells.push_back(row.cells[column].text);
        Index width = 0;
        for (const std::string& cell : cells)
            width = std::max(width, std::ranges::count_if(cell, [](char c) { return (c & 0xC0) != 0x80; }));
        for (std::size_t line = 0; line < lines.size(); ++line)
            lines[line] +=
                fmt::format(fmt::runtime(grid.holdsNumbers(column) ? "{:>{}}  " : "{:<{}}  "), cells[line], width);
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return "\n" + (grid.title.empty() ? "" : grid.title + "\n") + join(lines, "\n") + "\n";
}

}  // namespace

std::string toPlainText(const ReportBlock& block) {
    return printable(std::visit([](const auto& content) { return plainTextOf(content); }, block));
}

}  // namespace tessera
