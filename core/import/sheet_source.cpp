#include "core/import/sheet_source.h"

#include <algorithm>
#include <set>

#include "core/import/import_params.h"
#include "core/import/layout_probe.h"

namespace tessera {
namespace {

/// Next year's sheet often gains or loses a column. Sheets that only share a key or two stay well below this.
constexpr double kLeastSharedColumns = 0.75;
/// Up to so many formulas in a column may be its totals, which are left out in any case.
constexpr int kMostClosingFormulas = 3;

/// A sheet, and where its table lies.
struct SheetTable {
    const Sheet* sheet = nullptr;
    Layout layout;
};

Names namesOfSheets(const std::vector<SheetTable>& tables) {
    Names names;
    for (const SheetTable& table : tables) names.push_back(table.sheet->name);
    return names;
}

/// Ignoring case; the count of names if it is not among them.
int placeOfHeading(const Names& names, const std::string& name) {
    return toInt(std::ranges::find(names, lowerCase(name), lowerCase) - names.begin());
}

Remedies remediesToRead(const Names& sheets) {
    Remedies remedies;
    for (const std::string& name : sheets) remedies.push_back({phrase("Read \"{}\"", name), kImportSheet.key, name});
    return remedies;
}

Sheet& chooseSheet(std::vector<Sheet>& sheets, const Names& names, const std::string& asked) {
    if (asked.empty()) {
        return *std::ranges::max_element(
            sheets, {}, [](const Sheet& sheet) { return std::pair(!sheet.hidden && sheet.filled > 0, sheet.filled); });
    }
    const int place = placeOfHeading(names, asked);
    if (place < countOf(sheets)) return sheets[place];
    throw InputError(phrase("There is no sheet \"{}\". The sheets are: {}.", asked, join(names)), "no-such-sheet",
                     remediesToRead(names));
}

/// Nothing unless the sheet has a header and a row below it.
std::optional<SheetTable> tableOfSheet(const Sheet& sheet, const Settings& settings) {
    const std::optional<Layout> layout = layoutIfAny(sheet.cells, settings);
    if (!layout || !layout->hasHeader) return std::nullopt;
    const bool hasRows = std::ranges::any_of(sheet.cells.rows, [&](const Cells::Row& row) {
        return row.line >= layout->firstRowLine && sheet.cells.filled(row) > 0;
    });
    return hasRows ? std::optional(SheetTable{&sheet, *layout}) : std::nullopt;
}

bool haveLikeColumns(const Layout& a, const Layout& b) {
    const auto headings = [](const Layout& layout) {
        std::set<std::string> found;
        for (const std::string& name : layout.header) found.insert(lowerCase(name));
        found.erase("");
        return found;
    };
    const auto first = headings(a);
    const auto second = headings(b);
    const auto shared = std::ranges::count_if(first, [&](const std::string& name) { return second.contains(name); });
    return shared > 0 && toReal(shared) >= kLeastSharedColumns * toReal(std::max(first.size(), second.size()));
}

/// The chosen sheet and the visible ones with its columns, in the workbook's order. Empty if it holds no table.
std::vector<SheetTable> likeSheets(const std::vector<Sheet>& sheets, const Sheet& chosen, const Settings& settings) {
    std::vector<SheetTable> like;
    const std::optional<SheetTable> model = tableOfSheet(chosen, settings);
    if (!model) return like;
    for (const Sheet& sheet : sheets) {
        const auto table = sheet.hidden && &sheet != &chosen ? std::nullopt : tableOfSheet(sheet, settings);
        if (table && haveLikeColumns(model->layout, table->layout)) like.push_back(*table);
    }
    return like;
}

[[noreturn]] void askWhichSheet(const Names& like) {
    Remedies remedies = remediesToRead(like);
    remedies.push_back({phrase("Stack them into one table"), kImportStack.key, "true"});
    throw InputError(
        phrase("Several sheets have the same columns: {}. Choose one, or stack them into one table.", join(like)),
        "like-sheets", remedies);
}

/// Refuses a sheet whose data were never calculated, and remarks on one where only a few cells were not.
void checkFormulas(const Sheet& sheet, const Settings& settings, Notices& notices) {
    int all = 0;
    int mostInColumn = 0;
    for (const auto& [column, count] : sheet.uncalculated) {
        all += count;
        mostInColumn = std::max(mostInColumn, count);
    }
    if (all == 0) return;
    const bool areData = mostInColumn > kMostClosingFormulas || 2 * mostInColumn >= countOf(sheet.cells.rows);
    if (areData && !settings.flag(kImportBlankFormulas)) {
        throw InputError(
            phrase("The sheet \"{}\" has {} formulas that were saved without their results. Open the workbook in a "
                   "spreadsheet, have it calculated, and save it again.",
                   sheet.name, grouped(all)),
            "formulas-without-values", {{phrase("Read the workbook without them"), kImportBlankFormulas.key, "true"}});
    }
    notices.push_back(
        {Notice::Level::Warning, Notice::Topic::Data,
         phrase("Formulas in the sheet \"{}\" that were saved without a result, and count as missing: {}.", sheet.name,
                grouped(all)),
         "formulas-without-values"});
}

/// The columns of all the tables, and last one for the sheet's name.
Names stackedColumns(const std::vector<SheetTable>& tables) {
    Names columns;
    for (const SheetTable& table : tables) {
        for (const std::string& name : table.layout.names) {
            if (placeOfHeading(columns, name) == countOf(columns)) columns.push_back(name);
        }
    }
    std::string last(kSheetColumn);
    for (int copy = 2; placeOfHeading(columns, last) < countOf(columns); ++copy)
        last = fmt::format("{}_{}", kSheetColumn, copy);
    columns.push_back(last);
    return columns;
}

/// What headers of several rows say of the columns.
Names stackedLabels(const std::vector<SheetTable>& tables, const Names& columns) {
    Names labels(columns.size());
    for (const auto& [sheet, layout] : tables) {
        for (std::size_t column = 0; column < layout.labels.size(); ++column) {
            std::string& label = labels[placeOfHeading(columns, layout.names[column])];
            if (label.empty()) label = layout.labels[column];
        }
    }
    return labels;
}

/// The first table keeps its lines, and the others follow it.
Cells stackedCells(const std::vector<SheetTable>& tables, const Names& columns, const Settings& settings,
                   Notices& notices) {
    double bytes = 0;
    for (const auto& [sheet, layout] : tables)
        bytes += toReal(sheet->cells.bytes() + sheet->cells.rows.size() * (columns.size() + sheet->name.size()));
    requireRoomForCells(bytes);
    Cells stack;
    std::int32_t line = tables[0].layout.firstLine;
    for (const std::string& name : columns) stack.add(name);
    stack.endRow(line);
    for (const auto& [sheet, layout] : tables) {
        Cells cells = sheet->cells;
        std::erase_if(cells.rows, [first = layout.firstRowLine](const Cells::Row& row) { return row.line < first; });
        if (!settings.flag(kImportKeepFooter) && !dropFooter(cells, countOf(layout.names)).empty()) {
            notices.push_back({Notice::Level::Info, Notice::Topic::Data,
                               phrase("Totals or notes at the end of the sheet \"{}\" were left out.", sheet->name),
                               "sheet-footer"});
        }
        std::vector<int> places;
        for (int column = 0; column + 1 < countOf(columns); ++column)
            places.push_back(placeOfHeading(layout.names, columns[column]));
        for (const Cells::Row& row : cells.rows) {
            if (cells.filled(row) == 0) continue;
            for (const int place : places) stack.add(cells.at(row, place));
            stack.add(sheet->name);
            stack.endRow(++line);
        }
    }
    return stack;
}

std::unique_ptr<CellsSource> openStack(const std::vector<SheetTable>& tables, const Settings& settings) {
    const Names columns = stackedColumns(tables);
    Notices notices{{Notice::Level::Info, Notice::Topic::Data,
                     phrase("These sheets were stacked, and the column \"{}\" tells them apart: {}.", columns.back(),
                            join(namesOfSheets(tables))),
                     "sheets-stacked"}};
    for (const SheetTable& table : tables) checkFormulas(*table.sheet, settings, notices);
    auto source = std::make_unique<CellsSource>(stackedCells(tables, columns, settings, notices));
    source->notices = notices;
    source->resolved = settings;
    source->labels = stackedLabels(tables, columns);
    source->keepAsText(columns.back());
    return source;
}

std::unique_ptr<CellsSource> openOneSheet(Sheet& sheet, int sheetCount, const Settings& settings) {
    Notices notices;
    if (sheetCount > 1) {
        notices.push_back({Notice::Level::Info,
                           Notice::Topic::Data,
                           phrase("Of the workbook's {} sheets, \"{}\" was read.", sheetCount, sheet.name),
                           "sheet-read",
                           {{phrase("Read another sheet"), kImportSheet.key, ""}}});
    }
    checkFormulas(sheet, settings, notices);
    auto source = std::make_unique<CellsSource>(std::move(sheet.cells));
    source->notices = notices;
    source->resolved = settings;
    return source;
}

}  // namespace

std::unique_ptr<Source> openSheets(std::vector<Sheet> sheets, const Settings& settings) {
    if (sheets.empty()) throw InputError(phrase("The workbook has no sheets."), "no-sheets");
    Names names;
    for (const Sheet& sheet : sheets) names.push_back(sheet.name);
    const std::string asked = settings.text(kImportSheet);
    const bool stack = settings.flag(kImportStack);
    Sheet& chosen = chooseSheet(sheets, names, asked);
    const auto like = sheets.size() > 1 && (stack || asked.empty()) ? likeSheets(sheets, chosen, settings)
                                                                    : std::vector<SheetTable>();
    if (like.size() > 1 && !stack) askWhichSheet(namesOfSheets(like));
    auto source = like.size() > 1 ? openStack(like, settings) : openOneSheet(chosen, countOf(sheets), settings);
    source->resolved.set(kImportSheet, chosen.name);
    source->sheets = names;
    return source;
}

}  // namespace tessera
