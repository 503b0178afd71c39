#pragma once

#include <algorithm>

#include "core/files/zip_file.h"
#include "core/import/source.h"

// For tests of what a source hands out, before any layout or type is guessed.
namespace tessera::test {

/// One of the files that files/make.py writes.
inline std::string madeFile(const std::string& name) { return TESSERA_SOURCE_DIR "/tests/import/files/" + name; }

/// Each row's cells, between bars.
inline Names rowsOfSource(const std::string& path, const Settings& settings = {}) {
    const Cells cells = openSource(path, settings, {}, {})->next().split();
    Names rows;
    for (const Cells::Row& row : cells.rows) {
        Names texts;
        for (int column = 0; column < row.width; ++column) texts.emplace_back(cells.at(row, column));
        rows.push_back(join(texts, "|"));
    }
    return rows;
}

inline QString textOfSource(const std::string& path, const Settings& settings = {}) {
    return QString::fromStdString(join(rowsOfSource(path, settings), "\n"));
}

/// The text of the notice with this code, once the file is read to its end; empty if there is none.
inline QString noticeOfSource(const std::string& path, const std::string& code, const Settings& settings = {}) {
    const auto source = openSource(path, settings, {}, {});
    while (!source->next().last) {
    }
    const auto found = std::ranges::find(source->notices, code, &Notice::code);
    return found == source->notices.end() ? QString() : QString::fromStdString(found->text);
}

struct SheetSketch {
    QString name;
    /// Cells between bars. One that starts with < is the cell's own XML.
    QStringList rows;
    QStringList merged;
    QString state = "visible";

    QByteArray xml() const {
        QString text = "<worksheet><sheetData>";
        for (const QString& row : rows) {
            text += "<row>";
            for (const QString& cell : row.split('|'))
                text += cell.startsWith('<') ? cell : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
            text += "</row>";
        }
        text += "</sheetData><mergeCells>";
        for (const QString& range : merged) text += "<mergeCell ref='" + range + "'/>";
        return (text + "</mergeCells></worksheet>").toUtf8();
    }
};

/// An xlsx none of whose parts has its usual name. Style 0 has the number format `format`.
inline std::string xlsxBytes(const std::vector<SheetSketch>& sheets, const QString& format = "General") {
    const auto link = [](const QString& id, const QString& type, const QString& target) {
        return QString("<Relationship Id='%1' Type='relationships/%2' Target='%3'/>").arg(id, type, target);
    };
    ZipEntries parts;
    QString listed;
    QString links = link("looks", "styles", "../looks.xml");
    for (const SheetSketch& sheet : sheets) {
        const QString part = QString("pages/%1.xml").arg(parts.size());
        listed += QString("<sheet name='%1' state='%2' id='%3'/>").arg(sheet.name, sheet.state, part);
        links += link(part, "worksheet", "/" + part);
        parts.emplace_back(part.toStdString(), sheet.xml());
    }
    const auto add = [&](const char* name, const QString& xml) {
        parts.emplace_back(name, ("<root>" + xml + "</root>").toUtf8());
    };
    add("_rels/.rels", link("main", "officeDocument", "book/main.xml"));
    add("book/main.xml", listed + "<calcPr fullCalcOnLoad='1'/>");
    add("book/_rels/main.xml.rels", links);
    add("looks.xml",
        "<numFmt numFmtId='164' formatCode='" + format.toHtmlEscaped() + "'/><cellXfs><xf numFmtId='164'/></cellXfs>");
    return zipBytes(parts, {});
}

}  // namespace tessera::test
