#include "core/import/zip_tables.h"

#include <QFileInfo>
#include <algorithm>

#include "core/import/import_params.h"

namespace tessera {
namespace {

using ZipListing = std::vector<ZipReader::Entry>;

constexpr int kMostFilesOffered = 20;

QFileInfo pathOfEntry(const ZipReader::Entry& entry) { return QFileInfo(QString::fromStdString(entry.name)); }

bool hasSuffix(const ZipReader::Entry& entry, const QStringList& suffixes) {
    return suffixes.contains(pathOfEntry(entry).suffix(), Qt::CaseInsensitive);
}

/// Folders, and what operating systems leave in them.
bool isClutter(const ZipReader::Entry& entry) {
    return entry.name.ends_with('/') || entry.name.starts_with("__MACOSX/") ||
           pathOfEntry(entry).fileName().startsWith('.');
}

/// A text file may be a table or a note on one. It counts as a note beside a table that is larger.
ZipListing likelyTables(const ZipListing& files) {
    static const QStringList kTables{"csv", "tsv",  "tab", "psv", "xlsx",   "xlsm",   "xls",
                                     "sav", "zsav", "gz",  "db",  "sqlite", "sqlite3"};
    static const QStringList kTexts{"txt", "dat", "data", ""};
    double largest = 0;
    for (const auto& file : files) largest = std::max(largest, hasSuffix(file, kTables) ? file.bytes : 0);
    ZipListing tables;
    std::ranges::copy_if(files, std::back_inserter(tables), [&](const auto& file) {
        return hasSuffix(file, kTables) || (hasSuffix(file, kTexts) && file.bytes >= largest);
    });
    return tables.empty() ? files : tables;
}

}  // namespace

ZippedTable chooseZippedTable(const ZipReader& zip, const std::string& asked) {
    ZipListing files = zip.entries();
    std::erase_if(files, isClutter);
    if (files.empty()) {
        throw InputError(
            phrase("The workbook or zip file is damaged or empty. Fetch it again, or save it again as xlsx or CSV."),
            "damaged-archive");
    }
    const ZipListing tables = likelyTables(files);
    Names choices;
    for (const auto& table : tables) choices.push_back(table.name);
    for (const auto& file : files) {
        if (asked == file.name) return {file, "", choices};
        if (asked.starts_with(file.name + '/')) return {file, asked.substr(file.name.size() + 1), choices};
    }
    const auto hasAskedName = [&](const ZipReader::Entry& file) {
        const QFileInfo path = pathOfEntry(file);
        return QStringList{path.filePath(), path.fileName(), path.baseName()}.contains(QString::fromStdString(asked),
                                                                                       Qt::CaseInsensitive);
    };
    if (std::ranges::count_if(files, hasAskedName) == 1)
        return {*std::ranges::find_if(files, hasAskedName), "", choices};
    if (tables.size() == 1) return {tables[0], asked, choices};

    choices.resize(std::min(countOf(choices), kMostFilesOffered));
    Remedies remedies;
    for (const std::string& name : choices) remedies.push_back({phrase("Read \"{}\"", name), kImportSheet.key, name});
    if (!asked.empty())
        throw InputError(phrase("The zip file has no one file \"{}\". It holds: {}.", asked, join(choices)),
                         "no-such-sheet", remedies);
    throw InputError(
        phrase("The zip file holds {} files that may be the table: {}. Choose one.", tables.size(), join(choices)),
        "several-tables", remedies);
}

}  // namespace tessera
