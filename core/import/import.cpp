#include "core/import/import.h"

#include <QFileInfo>
#include <QTemporaryFile>
#include <mutex>
#include <numeric>

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/platform.h"
#include "core/import/import_params.h"
#include "core/import/original_cells.h"
#include "core/import/scanner.h"

namespace tessera {
namespace {

using Blocks = std::shared_ptr<std::vector<Block>>;

/// From this size on, a file's text is not kept in memory.
constexpr qint64 kLargeFileBytes = 128 << 20;

/// Keeps chunks' text, which is needed again only for cells as they were typed, in a temporary file.
class TextStore {
public:
    TextStore() { shared_->file.open(); }

    /// Without room on the disk, the text stays where it is.
    void setAside(Chunk& chunk) {
        QTemporaryFile& file = shared_->file;
        const qint64 start = file.pos();
        const auto size = std::ssize(chunk.text);
        if (chunk.cells || !file.isOpen() || file.write(chunk.text.data(), size) != size || !file.flush()) return;
        std::string().swap(chunk.text);
        chunk.recall = [shared = shared_, start, size] {
            const std::scoped_lock lock(shared->reading);
            std::string text(size, 0);
            if (!shared->file.seek(start) || shared->file.read(text.data(), size) != size)
                throw InputError(phrase("A temporary copy of the file cannot be read. Open the file again."),
                                 "unreadable-file");
            return text;
        };
    }

private:
    struct Shared {
        QTemporaryFile file;
        std::mutex reading;
    };
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

Column joinColumn(const Scanner& scanner, const Blocks& blocks, const std::shared_ptr<const OriginalCells>& originals,
                  int column, const ColumnReading& format) {
    std::vector<ColumnPiece> pieces;
    for (Block& block : *blocks) pieces.push_back(std::move(block.pieces[column]));
    Spelling spelling;
    spelling.originals = [originals, column] { return originals->of(column); };
    const Source& source = scanner.source();
    const Names& labels = source.labels.empty() ? scanner.layout().labels : source.labels;
    if (column < countOf(labels)) spelling.label = labels[column];
    if (column < countOf(source.missingCodes)) spelling.missingCodes = source.missingCodes[column];
    const std::string& name = scanner.layout().names[column];
    return joinPieces(name, std::move(pieces), format, std::move(spelling));
}

Table joinBlocks(const Scanner& scanner, const Blocks& blocks, const std::vector<ColumnReading>& formats,
                 const RunContext& context) {
    Rows kept;
    for (int column = 0; column < countOf(formats); ++column) {
        if (scanner.isWanted(column)) kept.push_back(column);
    }
    // A separator at the end of every line makes a column with neither name nor values.
    while (kept.size() > 1 && scanner.layout().header[kept.back()].empty() &&
           scanner.evidence()[kept.back()].filled == 0)
        kept.pop_back();
    const auto originals = std::make_shared<const OriginalCells>(blocks, scanner.splitter(), countOf(formats));
    return Table(parallelMap(std::ssize(kept), context, [&](Index i) {
        Column column = joinColumn(scanner, blocks, originals, kept[i], formats[kept[i]]);
        if (blocks->front().chunk.recall) returnFreedMemory();
        return column;
    }));
}

/// Reads again those pieces whose format was guessed wrongly.
void correct(const Scanner& scanner, std::vector<Block>& blocks, const std::vector<ColumnReading>& formats,
             const RunContext& context) {
    const auto split = scanner.splitter();
    parallelFor(std::ssize(blocks), context, [&](Index i) {
        std::optional<Cells> cells;
        for (int column = 0; column < countOf(formats); ++column) {
            if (!scanner.isWanted(column) || blocks[i].pieces[column].format == formats[column].cells) continue;
            if (!cells) cells = split(blocks[i]);
            blocks[i].pieces[column] = readPiece(*cells, column, formats[column].cells);
        }
    });
}

/// Counts the cells that did not fit their column's type.
class BadCells {
public:
    void add(const Table& batch, const Rows& lines) {
        found_.resize(batch.columns().size());
        for (std::size_t c = 0; c < found_.size(); ++c) {
            const Column& column = batch.columns()[c];
            const Rows& bad = column.spelling().badRows;
            if (found_[c].count == 0 && !bad.empty()) found_[c] = {column.name(), column.type(), lines[bad[0]]};
            found_[c].count += std::ssize(bad);
        }
    }

    void describe(Notices& notices) const {
        for (const Found& found : found_) {
            if (found.count == 0) continue;
            notices.push_back(
                {Notice::Level::Warning,
                 Notice::Topic::Data,
                 phrase("Cells of \"{}\" that are not {} and count as missing: {}, the first on line {}.", found.column,
                        found.type == ColumnType::Date ? phrase("dates") : phrase("numbers"),
                        grouped(toReal(found.count)), found.firstLine),
                 "bad-cells",
                 {{phrase("Read the column as text"), kImportTypes.key + std::string(".") + found.column, "text"}}});
        }
    }

private:
    struct Found {
        std::string column;
        ColumnType type = ColumnType::Number;
        Index firstLine = 0;
        Index count = 0;
    };
    std::vector<Found> found_;
};

Rows takeLines(std::vector<Block>& blocks) {
    Rows lines;
    lines.reserve(std::transform_reduce(blocks.begin(), blocks.end(), std::size_t{0}, std::plus(),
                                        [](const Block& block) { return block.lines.size(); }));
    for (Block& block : blocks) {
        for (const auto line : std::exchange(block.lines, {})) lines.push_back(toInt(block.firstLine + line + 1));
    }
    return lines;
}

}  // namespace

Import importFile(const std::string& path, const Settings& settings, const RunContext& context,
                  const ImportOptions& options) {
    const qint64 bytes = QFileInfo(QString::fromStdString(path)).size();
    limits::requireMemory(3 * toReal(bytes), phrase("Reading the file"));
    std::optional<TextStore> store;
    if (bytes >= kLargeFileBytes) store.emplace();
    Scanner scanner(path, settings, options, {}, context);
    const auto blocks = std::make_shared<std::vector<Block>>();
    for (std::vector<Block> wave; !(wave = scanner.next(scanner.formats())).empty();) {
        // Short cells take far more room as values than as text, and are held twice while their pieces are joined.
        if (const Block& first = wave[0]; first.first && !first.chunk.text.empty())
            limits::requireMemory(2 * sizeof(double) * toReal(first.lines.size() * first.pieces.size()) *
                                      toReal(bytes) / toReal(first.chunk.text.size()),
                                  phrase("Reading the file"));
        for (Block& block : wave) {
            if (store) store->setAside(block.chunk);
            blocks->push_back(std::move(block));
        }
    }
    scanner.leaveOutFindings(*blocks);
    const auto formats = scanner.formats();
    correct(scanner, *blocks, formats, context);

    Import import{
        .notices = scanner.notices(), .resolved = scanner.source().resolved, .sheets = scanner.source().sheets};
    import.lines = takeLines(*blocks);
    import.table = joinBlocks(scanner, blocks, formats, context);
    BadCells bad;
    bad.add(import.table, import.lines);
    bad.describe(import.notices);

    const Layout& layout = scanner.layout();
    NameMap types;
    for (std::size_t column = 0; column < formats.size(); ++column) {
        if (formats[column].ambiguity.empty()) types[layout.names[column]] = formatKey(formats[column].cells);
    }
    import.resolved.set(kImportTypes, types)
        .set(kImportFirstLine, std::min(layout.firstLine + 1.0, kImportFirstLine.max))
        .parse(kImportHeader, layout.hasHeader ? "yes" : "no");
    return import;
}

Notices importBatches(const std::string& path, const Settings& settings, const Names& columns,
                      const ImportOptions& options, const RunContext& context,
                      const std::function<void(const Table&, bool)>& onBatch) {
    std::vector<ColumnReading> formats;
    std::optional<LateFindings> found;
    for (bool guessing = true;;) {
        Scanner scanner(path, settings, options, columns, context, found);
        if (formats.empty()) formats = scanner.formats();
        BadCells bad;
        std::exception_ptr refusal;
        bool first = true;
        for (std::vector<Block> wave; !(wave = scanner.next(formats)).empty(); first = false) {
            if (first && scanner.isDone() && !found) {
                // The whole file is at hand, so nothing needs a second pass.
                scanner.leaveOutFindings(wave);
                found = scanner.findings();
                formats = scanner.formats();
                correct(scanner, wave, formats, context);
            }
            try {
                const auto blocks = std::make_shared<std::vector<Block>>(std::move(wave));
                if (refusal) continue;
                const Table batch = joinBlocks(scanner, blocks, formats, context);
                bad.add(batch, takeLines(*blocks));
                onBatch(batch, first);
            } catch (const InputError&) {
                // It stands only if the rest of the file bears out the formats.
                refusal = std::current_exception();
            }
        }
        const auto settled = scanner.formats();
        bool right = true;
        for (int column = 0; column < countOf(formats); ++column)
            right = right && (!scanner.isWanted(column) || formats[column] == settled[column]);
        formats = settled;
        // Totals have gone out with the batches, and have had a say in the formats.
        const bool spoilt = !found && !scanner.findings().empty();
        found = scanner.findings();
        if (spoilt || (!right && std::exchange(guessing, false))) continue;
        if (refusal) std::rethrow_exception(refusal);
        Notices notices = scanner.notices();
        bad.describe(notices);
        return notices;
    }
}

}  // namespace tessera
