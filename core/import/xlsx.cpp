

#include <QDir>
#include <QHash>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <cmath>

#include "core/files/zip_file.h"
#include "core/import/workbook.h"

namespace tessera {
namespace {

[[noreturn]] void refuseWorkbook() {
    throw InputError(phrase("The file is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."));
}

/// Calls back at the start of each element of a part. Only the parts that a workbook can do without may be missing.
void forElements(ZipReader& zip, const QString& part, const std::function<void(QXmlStreamReader&)>& visit) {
    const auto bytes = zip.read(part.toStdString());
    if (!bytes && (part.endsWith("sharedStrings.xml") || part.endsWith("styles.xml")) && !zip.has(part.toStdString()))
        return;
    QXmlStreamReader xml(bytes.value_or(QByteArray()));
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement) visit(xml);
    }
    if (xml.hasError()) refuseWorkbook();
}

QString xmlAttribute(const QXmlStreamReader& xml, QStringView name) {
    for (const auto& attribute : xml.attributes()) {
        if (attribute.name() == name) return attribute.value().toString();
    }
    return {};
}

/// The value of a cell or shared string: its runs joined, without formulas or phonetic hints.
QString xmlValue(QXmlStreamReader& xml, int depth = 0) {
    QString text;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"t" || xml.name() == u"v") {
            text += xml.readElementText();
        } else if ((xml.name() == u"r" || xml.name() == u"is") && depth < 3) {
            text += xmlValue(xml, depth + 1);
        } else {
            xml.skipCurrentElement();
        }
    }
    return text.remove("_x000D_");
}

/// How a style shows a number, where that changes what it is.
struct NumberStyle {
    bool date = false;
    /// An id shown as 00042.
    int paddedDigits = 0;

    static NumberStyle of(int id, QString code) {
        static const QRegularExpression kLiterals(R"("[^"]*"|\[[^\]]*\]|\\.|General)",
                                                  QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression kDayOrYear("[dDyY]|mmm");
        const bool builtIn = (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58);
        const int zeros = code.size() > 1 && code.count('0') == code.size() ? toInt(code.size()) : 0;
        return {code.isEmpty() ? builtIn : code.remove(kLiterals).contains(kDayOrYear), zeros};
    }
};

class XlsxReader {
public:
    XlsxReader(const std::string& path, const RunContext& context) : package_(path), context_(context) {}

    std::vector<Sheet> read() {
        QHash<QString, QString> parts;
        forElements(package_, "xl/_rels/workbook.xml.rels", [&](QXmlStreamReader& xml) {
            parts[xmlAttribute(xml, u"Id")] =
                QDir::cleanPath(QDir("/xl").filePath(xmlAttribute(xml, u"Target"))).mid(1);
        });
        std::vector<std::pair<QString, QString>> listed;
        forElements(package_, "xl/workbook.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"sheet")
                listed.emplace_back(xmlAttribute(xml, u"name"), parts.value(xmlAttribute(xml, u"id")));
            const QString from1904 = xmlAttribute(xml, u"date1904");
            if (from1904 == "1" || from1904 == "true") epoch_ = -24107;
        });
        if (listed.empty()) refuseWorkbook();
        forElements(package_, "xl/sharedStrings.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"si") strings_.push_back(xmlValue(xml).toStdString());
        });
        readStyles();
        std::vector<Sheet> sheets;
        sheets.reserve(listed.size());
        for (const auto& [name, part] : listed) sheets.push_back(readSheet(name, part));
        return sheets;
    }

private:
    void readStyles() {
        QHash<int, QString> codes;
        forElements(package_, "xl/styles.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"numFmt")
                codes.insert(xmlAttribute(xml, u"numFmtId").toInt(), xmlAttribute(xml, u"formatCode"));
            if (xml.name() != u"cellXfs") return;
            while (xml.readNextStartElement()) {
                const int id = xmlAttribute(xml, u"numFmtId").toInt();
                styles_.push_back(NumberStyle::of(id, codes.value(id)));
                xml.skipCurrentElement();
            }
        });
    }

    Sheet readSheet(const QString& name, const QString& part) {
        Sheet sheet;
        sheet.name = name.toStdString();
        int line = 0;
        forElements(package_, part, [&](QXmlStreamReader& xml) {
            if (xml.name() != u"row") return;
            context_.checkStop();
            line = std::clamp(xmlAttribute(xml, u"r").toInt(), line + 1, std::max(line + 1, 1 << 24));
            Names row;
            while (xml.readNextStartElement()) readCellInto(xml, row);
            sheet.addRow(row, line - 1);
        });
        sheet.finish();
        return sheet;
    }

    void readCellInto(QXmlStreamReader& xml, Names& row) const {
        const QXmlStreamAttributes attributes = xml.attributes();
        Index column = 0;
        for (const QChar letter : attributes.value("r")) {
            if (letter.isUpper() && column <= limits::kColumns) column = 26 * column + (letter.unicode() - 'A' + 1);
        }
        std::string text = spelt(xmlValue(xml), attributes.value("t"), attributes.value("s").toUInt());
        if (column > limits::kColumns && text.empty()) return;
        if (column > limits::kColumns)
            throw InputError(phrase("The sheet has more than {} columns.", grouped(limits::kColumns)));
        row.resize(std::max(std::ssize(row), column - 1));
        row.push_back(std::move(text));
    }

    std::string spelt(const QString& value, QStringView type, std::size_t style) const {
        if (value.isEmpty()) return {};
        if (type == u"s") {
            if (value.toUInt() >= strings_.size()) refuseWorkbook();
            return strings_[value.toUInt()];
        }
        if (type == u"b") return value == "1" ? "TRUE" : "FALSE";
        bool isNumber = false;
        const double number = value.toDouble(&isNumber);
        if (!isNumber || (!type.isEmpty() && type != u"n")) return value.toStdString();
        const NumberStyle shown = style < styles_.size() ? styles_[style] : NumberStyle();
        if (shown.date && number >= 0 && number < 3e6) return isoDate(number + epoch_);
        return fmt::format("{:0>{}}", spreadsheetNumber(number), number >= 0 ? shown.paddedDigits : 0);
    }

    ZipReader package_;
    const RunContext& context_;
    Names strings_;
    std::vector<NumberStyle> styles_;
    /// Day 0 of the workbook, in days since 1970.
    double epoch_ = -25569;
};

}  // namespace

std::vector<Sheet> readXlsx(const std::string& path, const RunContext& context) {
    return XlsxReader(path, context).read();
}

}  // namespace tessera
