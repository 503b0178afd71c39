#include "core/io/csv_writer.h"

#include "core/base/parallel.h"
#include "core/files/outputs.h"

namespace tessera {

std::string csvCell(std::string_view text, char separator) {
    const std::string_view start = trimmed(text);
    const bool signedNumber = start.size() > 1 && (start[0] == '+' || start[0] == '-') &&
                              start.find_first_not_of("0123456789.", 1) == std::string_view::npos;
    const bool runs =
        !start.empty() && std::string_view("=+-@").find(start[0]) != std::string_view::npos && !signedNumber;
    const std::string safe = (runs ? "'" : "") + std::string(text);
    // A spreadsheet may split at semicolons and tabs as well.
    const bool quoted = std::ranges::any_of(
        text, [&](char c) { return c == separator || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t'; });
    return quoted ? "\"" + replaced(safe, "\"", "\"\"") + "\"" : safe;
}

ScoreSummary scoreInto(QFileDevice& device, const Study& study, const std::string& path, const Settings& settings,
                       const RunContext& context) {
    return scoreFile(study, path, settings, context, [&](const Table& segments, bool first) {
        if (first && device.seek(0)) device.resize(0);
        writeCsv(segments, device, context, first);
    });
}

void writeCsv(const Table& table, QFileDevice& device, const RunContext& context, bool header) {
    const auto& columns = table.columns();
    Names names;
    // Few levels are spelt once each.
    std::vector<Names> levels(columns.size());
    for (const Column& column : columns) {
        for (const std::string& level : column.type() == ColumnType::Text && column.categories().levels.size() < 10'000
                                            ? column.categories().levels
                                            : Names()) {
            levels[names.size()].push_back(csvCell(level));
        }
        names.push_back(csvCell(column.name()));
    }
    if (header) writeAll(device, join(names, ",") + "\n");
    const auto spell = [&](Index begin, Index end) {
        std::string text;
        for (Index row = begin; row < end; ++row) {
            for (std::size_t c = 0; c < columns.size(); ++c) {
                if (!levels[c].empty()) {
                    if (const auto code = columns[c].categories().codes[row]; code != kNoLabel) text += levels[c][code];
                } else if (!columns[c].holdsValues()) {
                    text += csvCell(columns[c].text(row));
                } else {
                    columns[c].appendText(row, text);
                }
                // An empty line would be no row at all.
                if (columns.size() == 1 && columns[c].isMissing(row)) text += "\"\"";
                text += c + 1 < columns.size() ? ',' : '\n';
            }
        }
        return text;
    };
    const Index blockRows = 1 + 50'000 / std::max<Index>(1, std::ssize(columns));
    for (Index first = 0; first < table.rowCount(); first += 32 * blockRows) {
        const Index rows = std::min(32 * blockRows, table.rowCount() - first);
        for (const std::string& text : mapBlocks(
                 rows, blockRows, context, [&](Index begin, Index end) { return spell(first + begin, first + end); }))
            writeAll(device, text);
    }
}

}  // namespace tessera
