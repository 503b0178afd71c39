#include <QDir>
#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <algorithm>

#include "core/files/zip_file.h"
#include "core/import/file_kind.h"
#include "core/import/number_styles.h"
#include "core/import/workbook.h"

namespace tessera {
namespace {

constexpr int kLastXlsxLine = 1 << 24;
/// A double would round a longer whole number.
constexpr int kExactXlsxDigits = 15;
constexpr auto kUsualWorkbookPart = "xl/workbook.xml";

/// Calls back at the start of each element of a part.
void forElements(ZipReader& zip, const QString& part, const std::function<void(QXmlStreamReader&)>& visit) {
    QXmlStreamReader xml(zip.read(part.toStdString()).value_or(QByteArray()));
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement) visit(xml);
    }
    if (xml.hasError()) refuseDamagedWorkbook();
}

QString xmlAttribute(const QXmlStreamReader& xml, QStringView name) {
    for (const auto& attribute : xml.attributes()) {
        if (attribute.name() == name) return attribute.value().toString();
    }
    return {};
}

bool xmlFlag(const QXmlStreamReader& xml, QStringView name) {
    const QString value = xmlAttribute(xml, name);
    return value == "1" || value == "true";
}

/// The value of a cell or shared string: its runs joined, without formulas or phonetic hints.
struct XmlValue {
    QString text;
    bool hasFormula = false;

    explicit XmlValue(QXmlStreamReader& xml) { read(xml, 0); }

private:
    void read(QXmlStreamReader& xml, int depth) {
        while (xml.readNextStartElement()) {
            if (xml.name() == u"t" || xml.name() == u"v") {
                text += xml.readElementText();
            } else if ((xml.name() == u"r" || xml.name() == u"is") && depth < 3) {
                read(xml, depth + 1);
            } else {
                hasFormula = hasFormula || xml.name() == u"f";
                xml.skipCurrentElement();
            }
        }
    }
};

/// Excel writes a character that XML cannot carry as _x0009_, and an underscore that could be mistaken as _x005F_.
std::string withoutXlsxEscapes(const QString& text) {
    if (!text.contains(u"_x")) return text.toStdString();
    static const QRegularExpression kEscape("_x([0-9A-Fa-f]{4})_");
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
int columnOfReference(QStringView reference) {
    int column = 0;
    for (const QChar letter : reference) {
        if (letter.isUpper() && column <= limits::kColumns) column = 26 * column + (letter.unicode() - 'A' + 1);
    }
    return column;
}

std::optional<CellRange> rangeOfReference(const QString& reference) {
    static const QRegularExpression kRange(R"(^([A-Z]+)(\d{1,8}):([A-Z]+)(\d{1,8})$)");
    const QRegularExpressionMatch match = kRange.match(reference);
    if (!match.hasMatch()) return std::nullopt;
    return CellRange{.top = match.captured(2).toInt() - 1,
                     .bottom = match.captured(4).toInt() - 1,
                     .left = columnOfReference(match.capturedView(1)) - 1,
                     .right = columnOfReference(match.capturedView(3)) - 1};
}

/// The parts that one part of a package refers to. Their names are only a habit.
class Relationships {
public:
    /// The package itself has the empty name.
    Relationships(ZipReader& zip, const QString& part) {
        const QFileInfo source("/" + part);
        const QDir folder(source.path());
        const QString list = folder.filePath("_rels/" + source.fileName() + ".rels").mid(1);
        if (!zip.has(list.toStdString())) return;
        forElements(zip, list, [&](QXmlStreamReader& xml) {
            const QString target =
                QDir::cleanPath(folder.filePath(xmlAttribute(xml, u"Target").replace('\\', '/'))).mid(1);
            byId_.insert(xmlAttribute(xml, u"Id"), target);
            byType_.insert(xmlAttribute(xml, u"Type").section('/', -1), target);
        });
    }

    QString withId(const QString& id) const { return byId_.value(id); }
    QString ofType(const QString& type, const QString& usualName) const { return byType_.value(type, usualName); }

private:
    QHash<QString, QString> byId_;
    QHash<QString, QString> byType_;
};

class XlsxReader {
public:
    XlsxReader(ZipReader& package, const RunContext& context) : package_(package), context_(context) {}

    std::vector<Sheet> read() {
        const QString workbook = Relationships(package_, "").ofType("officeDocument", kUsualWorkbookPart);
        if (workbook.endsWith(".bin")) refuseFormat(phrase("a binary workbook (xlsb)"));
        const Relationships parts(package_, workbook);
        readStrings(parts.ofType("sharedStrings", "xl/sharedStrings.xml"));
        readStyles(parts.ofType("styles", "xl/styles.xml"));
        std::vector<Sheet> sheets;
        QStringList sheetParts;
        forElements(package_, workbook, [&](QXmlStreamReader& xml) {
            if (xmlFlag(xml, u"date1904")) styles_.countDaysFrom1904();
            if (xmlFlag(xml, u"fullCalcOnLoad")) awaitsCalculation_ = true;
            // A module of macros is listed as a sheet, but has no part.
            if (xml.name() != u"sheet" || xmlAttribute(xml, u"id").isEmpty()) return;
            Sheet& sheet = sheets.emplace_back();
            sheet.name = withoutXlsxEscapes(xmlAttribute(xml, u"name"));
            sheet.hidden = xmlAttribute(xml, u"state").endsWith("hidden", Qt::CaseInsensitive);
            sheetParts.push_back(parts.withId(xmlAttribute(xml, u"id")));
        });
        if (sheets.empty()) refuseDamagedWorkbook();
        for (int i = 0; i < countOf(sheets); ++i) readSheet(sheetParts[i], sheets[i]);
        return sheets;
    }

private:
    /// What a sheet's formulas gave.
    struct FormulaResults {
        bool zeroIsAbsent = false;
        /// By column.
        std::map<int, int> absent;
        bool anyZero = false;
        bool anyOther = false;
    };

    void readStrings(const QString& part) {
        if (!package_.has(part.toStdString())) return;
        forElements(package_, part, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"si") strings_.push_back(withoutXlsxEscapes(XmlValue(xml).text));
        });
    }

    void readStyles(const QString& part) {
        if (!package_.has(part.toStdString())) return;
        forElements(package_, part, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"numFmt")
                styles_.defineFormat(xmlAttribute(xml, u"numFmtId").toInt(), xmlAttribute(xml, u"formatCode"));
            if (xml.name() != u"cellXfs") return;
            while (xml.readNextStartElement()) {
                styles_.addStyle(xmlAttribute(xml, u"numFmtId").toInt());
                xml.skipCurrentElement();
            }
        });
    }

    void readSheet(const QString& part, Sheet& sheet) {
        const Sheet unread = sheet;
        const FormulaResults formulas = readRows(part, sheet, {});
        // Some writers store 0 for every result, and leave the calculation to whoever opens the file.
        if (awaitsCalculation_ && formulas.anyZero && !formulas.anyOther)
            readRows(part, sheet = unread, {.zeroIsAbsent = true});
    }

    FormulaResults readRows(const QString& part, Sheet& sheet, FormulaResults formulas) {
        int line = 0;
        std::vector<CellRange> merged;
        forElements(package_, part, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"mergeCell") {
                if (const auto range = rangeOfReference(xmlAttribute(xml, u"ref"))) merged.push_back(*range);
            }
            if (xml.name() != u"row") return;
            context_.checkStop();
            line = std::clamp(xmlAttribute(xml, u"r").toInt(), line + 1, std::max(line + 1, kLastXlsxLine));
            Names row;
            while (xml.readNextStartElement()) readCellInto(xml, row, formulas);
            sheet.addRow(row, line - 1);
        });
        sheet.finish(std::move(merged));
        sheet.uncalculated = formulas.absent;
        return formulas;
    }

    void readCellInto(QXmlStreamReader& xml, Names& row, FormulaResults& formulas) const {
        const QXmlStreamAttributes attributes = xml.attributes();
        const int column = std::max(countOf(row), columnOfReference(attributes.value("r")) - 1);
        const QStringView type = attributes.value("t");
        const XmlValue value(xml);
        if (value.hasFormula) {
            const bool zero = value.text == "0";
            if (value.text.isEmpty() ? type != u"str" : zero && formulas.zeroIsAbsent) {
                ++formulas.absent[column];
                return;
            }
            (zero ? formulas.anyZero : formulas.anyOther) = true;
        }
        std::string text = spelt(value.text, type, attributes.value("s").toUInt());
        if (column >= limits::kColumns && text.empty()) return;
        if (column >= limits::kColumns) refuseWideSheet();
        row.resize(column);
        row.push_back(std::move(text));
    }

    std::string spelt(const QString& value, QStringView type, std::size_t style) const {
        if (value.isEmpty()) return {};
        if (type == u"s") {
            if (value.toUInt() >= strings_.size()) refuseDamagedWorkbook();
            return strings_[value.toUInt()];
        }
        if (type == u"b") return value == "1" ? "TRUE" : "FALSE";
        bool isNumber = false;
        const double number = value.toDouble(&isNumber);
        if (!isNumber || (!type.isEmpty() && type != u"n")) return withoutXlsxEscapes(value);
        if (value.size() > kExactXlsxDigits && std::ranges::all_of(value, [](QChar c) { return c.isDigit(); }))
            return value.toStdString();
        return styles_.spelt(number, style);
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
