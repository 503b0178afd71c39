#include "core/io/csv_writer.h"

#include <QVariant>

#include "core/base/parallel.h"
#include "core/files/outputs.h"
#include "core/recipe/recipe.h"

namespace tessera {

namespace {

constexpr const char* kForSpreadsheets = "forSpreadsheets";

bool runsInSpreadsheet(std::string_view text) {
    const std::string_view start = trimmed(text);
    if (start.empty() || std::string_view("=+-@").find(start[0]) == std::string_view::npos) return false;
    const bool signedNumber = start.size() > 1 && (start[0] == '+' || start[0] == '-') &&
                              start.find_first_not_of("0123456789.,%", 1) == std::string_view::npos;
    return !signedNumber;
}

Index guardedCells(const Column& column) {
    if (column.type() != ColumnType::Text) return 0;
    const Categories& cells = column.categories();
    if (std::ranges::none_of(cells.levels, runsInSpreadsheet)) return 0;
    return std::ranges::count_if(cells.codes,
                                 [&](int code) { return code != kNoLabel && runsInSpreadsheet(cells.levels[code]); });
}

}  // namespace

std::string csvCell(std::string_view text, char separator, bool exact) {
    const std::string safe = (!exact && runsInSpreadsheet(text) ? "'" : "") + std::string(text);
    // A spreadsheet may split at semicolons and tabs as well.
    const bool quoted = std::ranges::any_of(
        text, [&](char c) { return c == separator || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t'; });
    return quoted ? "\"" + replaced(safe, "\"", "\"\"") + "\"" : safe;
}

ScoreSummary scoreInto(QFileDevice& device, const Study& study, const std::string& path, const Settings& settings,
                       const RunContext& context) {
    CsvWriter writer(device, settings, context);
    ScoreSummary summary = scoreFile(study, path, settings, context, [&](const Table& segments, bool first) {
        if (first) writer.restart();
        writer.write(segments);
    });
    std::ranges::move(writer.notices(), std::back_inserter(summary.notices));
    return summary;
}

QFileDevice& forSpreadsheets(QFileDevice& device) {
    device.setProperty(kForSpreadsheets, true);
    return device;
}

Notices writeCsv(const Table& table, QFileDevice& device, const RunContext& context, const Settings& settings) {
    CsvWriter writer(device, settings, context);
    writer.write(table);
    return writer.notices();
}

CsvWriter::CsvWriter(QFileDevice& device, const Settings& settings, RunContext context)
    : device_(device), exact_(settings.flag(kCsvExact)), context_(std::move(context)) {}

void CsvWriter::restart() {
    if (device_.seek(0)) device_.resize(0);
    hasHeader_ = false;
    guarded_.clear();
}

Notices CsvWriter::notices() const {
    Names counts;
    for (const auto& [column, count] : guarded_) {
        if (count > 0) counts.push_back(fmt::format("{} ({})", column, grouped(toReal(count))));
    }
    if (counts.empty()) return {};
    return {{Notice::Level::Warning,
             Notice::Topic::Data,
             phrase("So that a spreadsheet does not run them as formulas, some cells were written with a leading "
                    "apostrophe, and another system will not match them: {}.",
                    join(counts)),
             "guarded-text",
             {{phrase("Write them exactly as they are"), kCsvExact.key, "true"}}}};
}

void CsvWriter::write(const Table& table) {
    if (!hasHeader_ && !exact_ && device_.property(kForSpreadsheets).toBool()) writeAll(device_, "\uFEFF");
    const auto& columns = table.columns();
    Names names;
    // Few levels are spelt once each.
    std::vector<Names> levels(columns.size());
    for (const Column& column : columns) {
        for (const std::string& level : column.type() == ColumnType::Text && column.categories().levels.size() < 10'000
                                            ? column.categories().levels
                                            : Names()) {
            levels[names.size()].push_back(csvCell(level, ',', exact_));
        }
        names.push_back(csvCell(column.name(), ',', exact_));
        if (!exact_) guarded_[column.name()] += guardedCells(column);
    }
    if (!std::exchange(hasHeader_, true)) writeAll(device_, join(names, ",") + "\n");
    const auto spell = [&](Index begin, Index end) {
        std::string text;
        for (Index row = begin; row < end; ++row) {
            for (std::size_t c = 0; c < columns.size(); ++c) {
                if (!levels[c].empty()) {
                    if (const auto code = columns[c].categories().codes[row]; code != kNoLabel) text += levels[c][code];
                } else if (!columns[c].holdsValues()) {
                    text += csvCell(columns[c].text(row), ',', exact_);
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
                 rows, blockRows, context_, [&](Index begin, Index end) { return spell(first + begin, first + end); }))
            writeAll(device_, text);
    }
}

}  // namespace tessera
