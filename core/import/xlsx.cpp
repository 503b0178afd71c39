#include <QDir>
#include <QHash>
#include <QRegularExpression>
#include <algorithm>
#include <charconv>

#include "core/base/settings.h"
#include "core/files/zip_file.h"
#include "core/import/file_kind.h"
#include "core/import/number_styles.h"
#include "core/import/workbook.h"
#include "core/import/xml_part.h"

namespace tessera {
namespace {

constexpr int kLastXlsxLine = 1 << 24;
/// A double would round a longer whole number.
constexpr std::size_t kExactXlsxDigits = 15;
/// A few rows reach this only by repeating long shared strings.
constexpr std::size_t kLargeRunBytes = 1 << 26;
constexpr auto kUsualWorkbookPart = "xl/workbook.xml";

int wholeAttribute(pugi::xml_node element, std::string_view name) {
    const std::string_view text = attributeOf(element, name);
    int value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

bool xmlFlag(pugi::xml_node element, std::string_view name) {
    const std::string_view value = attributeOf(element, name);
    return value == "1" || value == "true";
}

/// The value of a cell or shared string: its runs joined, without formulas or phonetic hints.
struct XmlValue {
    std::string text;
    bool hasFormula = false;

    explicit XmlValue(pugi::xml_node element) { read(element, 0); }

private:
    void read(pugi::xml_node element, int depth) {
        for (pugi::xml_node child = element.first_child(); !child.empty(); child = child.next_sibling()) {
            const char* name = child.name();
            if (isNamed(name, "v") || isNamed(name, "t")) {
                for (pugi::xml_node piece = child.first_child(); !piece.empty(); piece = piece.next_sibling())
                    text += piece.value();
            } else if ((isNamed(name, "r") || isNamed(name, "is")) && depth < 3) {
                read(child, depth + 1);
            } else {
                hasFormula = hasFormula || isNamed(name, "f");
            }
        }
    }
};

/// Excel writes a character that XML cannot carry as _x0009_, and an underscore that could be mistaken as _x005F_.
std::string withoutXlsxEscapes(std::string_view escaped) {
    if (escaped.find("_x") == std::string_view::npos) return std::string(escaped);
    static const QRegularExpression kEscape("_x([0-9A-Fa-f]{4})_");
    const QString text = QString::fromUtf8(escaped);
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& escape : kEscape.globalMatch(text)) {
        plain += text.sliced(done, escape.capturedStart() - done) + QChar(escape.captured(1).toUShort(nullptr, 16));
        done = escape.capturedEnd();
    }
    plain += text.sliced(done);
    return plain.remove(QChar()).replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

/// From 1, for a reference such as AB12; 0 without one.
int columnOfReference(std::string_view reference) {
    int column = 0;
    for (const char letter : reference) {
        if (letter >= 'A' && letter <= 'Z' && column <= limits::kColumns) column = 26 * column + (letter - 'A' + 1);
    }
    return column;
}

std::optional<CellRange> rangeOfReference(std::string_view reference) {
    static const QRegularExpression kRange(R"(^([A-Z]+)(\d{1,8}):([A-Z]+)(\d{1,8})$)");
    const QRegularExpressionMatch match = kRange.match(QString::fromUtf8(reference));
    if (!match.hasMatch()) return std::nullopt;
    return CellRange{.top = match.captured(2).toInt() - 1,
                     .bottom = match.captured(4).toInt() - 1,
                     .left = columnOfReference(match.captured(1).toStdString()) - 1,
                     .right = columnOfReference(match.captured(3).toStdString()) - 1};
}

/// The parts that one part of a package refers to. Their names are only a habit.
class Relationships {
public:
    /// The package itself has the empty name.
    Relationships(ZipReader& zip, const std::string& part) {
        const QString source = QString::fromStdString("/" + part);
        const QString folder = source.first(source.lastIndexOf('/') + 1);
        const std::string list = (folder + "_rels/" + source.section('/', -1) + ".rels").mid(1).toStdString();
        if (!zip.has(list)) return;
        forElements(zip, list, [&](pugi::xml_node element) {
            const QString target = QString::fromUtf8(attributeOf(element, "Target")).replace('\\', '/');
            const std::string path =
                QDir::cleanPath(target.startsWith('/') ? target : folder + target).mid(1).toStdString();
            const std::string_view type = attributeOf(element, "Type");
            byId_[std::string(attributeOf(element, "Id"))] = path;
            byType_[std::string(type.substr(type.rfind('/') + 1))] = path;
        });
    }

    std::string withId(const std::string& id) const { return byId_.contains(id) ? byId_.at(id) : ""; }
    std::string ofType(const std::string& type, const std::string& usualName) const {
        return byType_.contains(type) ? byType_.at(type) : usualName;
    }

private:
    NameMap byId_;
    NameMap byType_;
};

class XlsxReader {
public:
    XlsxReader(ZipReader& package, const RunContext& context) : package_(package), context_(context) {}

    std::vector<Sheet> read() {
        const std::string workbook = Relationships(package_, "").ofType("officeDocument", kUsualWorkbookPart);
        if (workbook.ends_with(".bin")) refuseFormat(phrase("a binary workbook (xlsb)"));
        const Relationships parts(package_, workbook);
        readStrings(parts.ofType("sharedStrings", "xl/sharedStrings.xml"));
        readStyles(parts.ofType("styles", "xl/styles.xml"));
        std::vector<Sheet> sheets;
        Names sheetParts;
        forElements(package_, workbook, [&](pugi::xml_node element) {
            if (xmlFlag(element, "date1904")) styles_.countDaysFrom1904();
            if (xmlFlag(element, "fullCalcOnLoad")) awaitsCalculation_ = true;
            // A module of macros is listed as a sheet, but has no part.
            const std::string id(attributeOf(element, "id"));
            if (!isNamed(element.name(), "sheet") || id.empty()) return;
            Sheet& sheet = sheets.emplace_back();
            sheet.name = withoutXlsxEscapes(attributeOf(element, "name"));
            sheet.hidden = asciiLowerCase(attributeOf(element, "state")).ends_with("hidden");
            sheetParts.push_back(parts.withId(id));
        });
        if (sheets.empty()) refuseDamagedWorkbook();
        for (int i = 0; i < countOf(sheets); ++i) readSheet(sheetParts[i], sheets[i]);
        return sheets;
    }

private:
    /// What some rows' formulas gave.
    struct FormulaResults {
        bool zeroIsAbsent = false;
        /// By column.
        std::map<int, int> absent;
        bool anyZero = false;
        bool anyOther = false;
    };

    void readStrings(const std::string& part) {
        if (!package_.has(part)) return;
        const auto read = [&](pugi::xml_node list) -> std::function<void()> {
            Names some;
            for (const pugi::xml_node item : list) {
                if (isNamed(item.name(), "si")) some.push_back(withoutXlsxEscapes(XmlValue(item).text));
            }
            return [this, some = std::move(some)] { strings_.insert(strings_.end(), some.begin(), some.end()); };
        };
        readList(package_, part, {"si", read}, context_);
    }

    void readStyles(const std::string& part) {
        if (!package_.has(part)) return;
        forElements(package_, part, [&](pugi::xml_node element) {
            if (isNamed(element.name(), "numFmt"))
                styles_.defineFormat(wholeAttribute(element, "numFmtId"),
                                     QString::fromUtf8(attributeOf(element, "formatCode")));
            if (isNamed(element.parent().name(), "cellXfs")) styles_.addStyle(wholeAttribute(element, "numFmtId"));
        });
    }

    void readSheet(const std::string& part, Sheet& sheet) {
        const Sheet unread = sheet;
        const FormulaResults formulas = readRows(part, sheet, false);
        // Some writers store 0 for every result, and leave the calculation to whoever opens the file.
        if (awaitsCalculation_ && formulas.anyZero && !formulas.anyOther) readRows(part, sheet = unread, true);
    }

    FormulaResults readRows(const std::string& part, Sheet& sheet, bool zeroIsAbsent) {
        int line = 0;
        FormulaResults all;
        const auto read = [&](pugi::xml_node list) -> std::function<void()> {
            FormulaResults formulas{zeroIsAbsent};
            Cells cells = cellsOf(list, formulas);
            return [&, cells = std::move(cells), formulas = std::move(formulas)] {
                for (const Cells::Row& row : cells.rows) {
                    line = std::clamp(row.line, line + 1, std::max(line + 1, kLastXlsxLine));
                    for (int column = 0; column < row.width; ++column) sheet.addCell(cells.at(row, column));
                    sheet.endRow(line - 1);
                }
                for (const auto& [column, count] : formulas.absent) sheet.uncalculated[column] += count;
                all = {.anyZero = all.anyZero || formulas.anyZero, .anyOther = all.anyOther || formulas.anyOther};
            };
        };
        std::vector<CellRange> merged;
        const auto noteMerge = [&](pugi::xml_node element) {
            if (!isNamed(element.name(), "mergeCell")) return;
            if (const auto range = rangeOfReference(attributeOf(element, "ref"))) merged.push_back(*range);
        };
        readList(package_, part, {"row", read, noteMerge}, context_);
        sheet.finish(std::move(merged));
        return all;
    }

    /// A row's line is its number as it is written, or else 0.
    Cells cellsOf(pugi::xml_node rows, FormulaResults& formulas) const {
        Cells cells;
        for (const pugi::xml_node row : rows) {
            if (!isNamed(row.name(), "row")) continue;
            int filled = 0;
            int column = -1;
            for (pugi::xml_node cell = row.first_child(); !cell.empty(); cell = cell.next_sibling()) {
                if (cell.type() != pugi::node_element) continue;
                const std::string text = readCell(cell, column, formulas);
                if (text.empty()) continue;
                if (column >= limits::kColumns) {
                    throw InputError(phrase("The sheet has more than {} columns.", grouped(limits::kColumns)),
                                     "too-many-columns");
                }
                for (; filled < column; ++filled) cells.add({});
                cells.add(text);
                ++filled;
            }
            cells.endRow(wholeAttribute(row, "r"));
            if (cells.bytes() > kLargeRunBytes) requireRoomForCells(toReal(cells.bytes()));
        }
        return cells;
    }

    /// Moves `column` on to the cell's.
    std::string readCell(pugi::xml_node cell, int& column, FormulaResults& formulas) const {
        std::string_view type;
        std::size_t style = 0;
        ++column;
        for (pugi::xml_attribute own = cell.first_attribute(); !own.empty(); own = own.next_attribute()) {
            const std::string_view name = own.name();
            if (name == "r") column = std::max(column, columnOfReference(own.value()) - 1);
            if (name == "t") type = own.value();
            if (name == "s") style = own.as_uint();
        }
        XmlValue value(cell);
        if (value.hasFormula) {
            const bool zero = value.text == "0";
            if (value.text.empty() ? type != "str" : zero && formulas.zeroIsAbsent) {
                ++formulas.absent[column];
                return {};
            }
            (zero ? formulas.anyZero : formulas.anyOther) = true;
        }
        return spelt(std::move(value.text), type, style);
    }

    std::string spelt(std::string value, std::string_view type, std::size_t style) const {
        if (value.empty()) return {};
        if (type == "b") return value == "1" ? "TRUE" : "FALSE";
        const auto number = type.empty() || type == "n" || type == "s" ? plainNumber(trimmed(value)) : std::nullopt;
        if (type == "s") {
            const double place = number.value_or(-1);
            if (place < 0 || place >= toReal(strings_.size())) refuseDamagedWorkbook();
            return strings_[static_cast<std::size_t>(place)];
        }
        if (!number) return withoutXlsxEscapes(value);
        const bool isWhole = std::ranges::all_of(value, [](char c) { return c >= '0' && c <= '9'; });
        if (value.size() > kExactXlsxDigits && isWhole) return value;
        // Most are spelt already as they would be again.
        const bool isShort = value.size() <= kExactXlsxDigits && value[0] >= '1' && value[0] <= '9' &&
                             (isWhole || (value.back() > '0' && value.find_first_of("eE ") == std::string::npos));
        return isShort && styles_.isPlain(style) ? value : styles_.spelt(*number, style);
    }

    ZipReader& package_;
    const RunContext& context_;
    Names strings_;
    NumberStyles styles_;
    bool awaitsCalculation_ = false;
};

}  // namespace

bool isOfficePackage(const ZipReader& zip) { return zip.has("_rels/.rels") || zip.has(kUsualWorkbookPart); }

std::vector<Sheet> readXlsx(ZipReader& zip, const RunContext& context) { return XlsxReader(zip, context).read(); }

}  // namespace tessera
