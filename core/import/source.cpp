#include "core/import/source.h"

#include <QFile>
#include <QFileInfo>

#include "core/base/limits.h"
#include "core/import/database.h"
#include "core/import/file_kind.h"
#include "core/import/import_params.h"
#include "core/import/sheet_source.h"
#include "core/import/split.h"
#include "core/import/spss.h"
#include "core/import/text_source.h"
#include "core/import/unpack.h"
#include "core/import/workbook.h"
#include "core/import/zip_tables.h"

namespace tessera {
namespace {

/// An archive can be made to hold itself.
constexpr int kMostPackings = 3;
/// The memory that a table takes while it is read, for each byte of its file.
constexpr double kMemoryPerUnpackedByte = 3;

/// Takes off a file's packings, one by one, until a reader knows what is left.
class FileOpener {
public:
    FileOpener(const ImportOptions& options, const RunContext& context) : options_(options), context_(context) {}

    std::unique_ptr<Source> open(const std::string& path, const Settings& settings) {
        auto file = std::make_unique<QFile>(QString::fromStdString(path));
        if (!file->open(QIODevice::ReadOnly)) refuseUnreadable(path, file->errorString());
        switch (kindOfFile(file->peek(kSignatureBytes).toStdString())) {
            case FileKind::Sqlite:
                return openDatabase(path, settings, options_, context_);
            case FileKind::Spss:
                return openSpss(path, settings, options_, context_);
            case FileKind::CompoundFile:
                return openSheets(readXls(path, context_), settings);
            case FileKind::Gzip:
                return openCopy(gunzipped(path, context_), settings);
            case FileKind::Zip:
                return openZip(path, settings);
            case FileKind::Text:
                break;
        }
        return openText(std::move(file), settings, context_);
    }

    std::unique_ptr<Source> openCopy(const TemporaryCopy& copy, const Settings& settings) {
        if (++packings_ > kMostPackings)
            throw InputError(phrase("The file holds archives within archives. Unpack it first."), "nested-archives");
        // The caller's own check saw only the packed size.
        limits::requireMemory(kMemoryPerUnpackedByte * toReal(copy->size()), phrase("Reading the file"));
        auto source = open(copy->fileName().toStdString(), settings);
        if (!source->unpacked) source->unpacked = copy;
        return source;
    }

private:
    std::unique_ptr<Source> openZip(const std::string& path, const Settings& settings) {
        ZipReader zip(path);
        if (isOfficePackage(zip)) return openSheets(readXlsx(zip, context_), settings);
        if (zip.has("mimetype") && zip.has("content.xml")) refuseFormat(phrase("an OpenDocument file (ods)"));
        if (zip.has("Index/Document.iwa")) refuseFormat(phrase("a document of Apple Numbers"));

        const ZippedTable table = chooseZippedTable(zip, settings.text(kImportSheet));
        auto source = openZipped(zip, table, settings);
        if (table.choices != Names{table.entry.name}) {
            const std::string sheet = source->resolved.text(kImportSheet);
            source->resolved.set(kImportSheet, table.entry.name + (sheet.empty() ? "" : "/" + sheet));
            source->sheets = table.choices;
        }
        if (zip.entries().size() > 1) {
            source->notices.push_back({Notice::Level::Info, Notice::Topic::Data,
                                       phrase("\"{}\" was read from the zip file.", table.entry.name),
                                       "zipped-file-read"});
        }
        return source;
    }

    std::unique_ptr<Source> openZipped(ZipReader& zip, const ZippedTable& table, Settings settings) {
        try {
            return openCopy(unzipped(zip, table.entry, context_), settings.set(kImportSheet, table.sheet));
        } catch (InputError& question) {
            // An answer that names a sheet must name its file too.
            for (Remedy& remedy : question.remedies) {
                if (remedy.key == kImportSheet.key && !remedy.value.empty())
                    remedy.value.insert(0, table.entry.name + '/');
            }
            throw;
        }
    }

    const ImportOptions& options_;
    const RunContext& context_;
    int packings_ = 0;
};

}  // namespace

Cells Chunk::split() const {
    return cells ? *cells : recall ? splitText(recall(), separator) : splitText(text, separator);
}

CellsSource::CellsSource(Cells cells) : cells_(std::move(cells)) {
    constexpr Index kChunkCells = 1 << 16;
    constexpr Index kFewestRows = 2000;
    const auto& rows = cells_.rows;
    const auto isFilled = [&](const Cells::Row& row) { return cells_.filled(row) > 0; };
    chunkRows_ = std::max(kFewestRows, kChunkCells / (rows.empty() ? 1 : rows.back().width + 1));
    firstFilled_ = std::ranges::find_if(rows, isFilled) - rows.begin();
    lastFilled_ = rows.rend() - std::ranges::find_if(rows.rbegin(), rows.rend(), isFilled);
}

Chunk CellsSource::next() {
    Index end = std::max(nextRow_, firstFilled_) + chunkRows_;
    const bool last = end + chunkRows_ > lastFilled_;
    if (last) end = std::ssize(cells_.rows);
    const std::int32_t firstLine = nextRow_ == 0 ? 0 : cells_.rows[nextRow_].line;
    auto some = std::make_shared<Cells>(cells_.stretch(std::exchange(nextRow_, end), end, firstLine));
    if (!last) some->lineCount = cells_.rows[end].line - firstLine;
    if (last) cells_ = {};
    // The numbers have decimal points, like those of a file with commas.
    return {.separator = "comma", .cells = some, .last = last};
}

void CellsSource::keepAsText(const std::string& column) {
    if (resolved.entry(kImportTypes, column).empty()) resolved.setEntry(kImportTypes, column, "text");
}

std::unique_ptr<Source> openSource(const std::string& path, const Settings& settings, const ImportOptions& options,
                                   const RunContext& context) {
    if (isDatabaseUrl(path)) return openDatabase(path, settings, options, context);
    const std::string file = path == "-" ? std::string(kStandardInputPath) : path;
    FileOpener opener(options, context);
    if (isPipe(file)) return opener.openCopy(copyOfPipe(file, context), settings);
    const QFileInfo info(QString::fromStdString(file));
    if (info.isFile()) return opener.open(file, settings);
    if (file == kStandardInputPath)
        throw InputError(phrase("Nothing is piped to the standard input. Pipe a table in, or name a file."),
                         "not-a-file");
    if (!info.exists())
        throw InputError(phrase("There is no file \"{}\". Check its name and folder.", path), "no-such-file");
    throw InputError(phrase("\"{}\" is not a file. Give the name of a CSV file or a workbook.", path), "not-a-file");
}

}  // namespace tessera
