#include "core/import/scanner.h"

#include <mutex>

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/import/import_params.h"

namespace tessera {
namespace {

/// Tells the table's rows from everything else in a chunk.
struct RowFilter {
    Layout layout;
    bool keepEmptyRows = false;
    bool keepFooter = false;

    bool repeatsHeader(const Cells& cells, const Cells::Row& row) const {
        for (int column = 0; column < countOf(layout.header); ++column) {
            if (cells.at(row, column) != layout.header[column]) return false;
        }
        return layout.hasHeader && !keepEmptyRows && !isTyped(layout.header.back());
    }

    /// Notes in `found` which lines went where.
    Cells apply(const Block& block, Block& found) const {
        Cells cells = block.chunk.split();
        const int width = countOf(layout.names);
        // Between spaces an empty cell leaves no trace, so a short row has slipped as well.
        const bool exactWidth = block.chunk.separator == "aligned" || block.chunk.separator == "space";
        const std::int32_t firstRowLine = block.first ? layout.firstRowLine : 0;
        std::erase_if(cells.rows, [&](const Cells::Row& row) { return row.line < firstRowLine; });
        found.footerLines = block.chunk.last && !keepFooter ? dropFooter(cells, width) : Rows();
        while (block.chunk.last && !cells.rows.empty() && cells.rows.back().width == 0) cells.rows.pop_back();
        found.brokenLines.clear();
        found.oversizeLines.clear();
        const bool mayBeOversize = std::cmp_greater(cells.bytes(), limits::kFieldBytes);
        std::erase_if(cells.rows, [&](const Cells::Row& row) {
            const int used = cells.usedWidth(row);
            if (used == 0) return !keepEmptyRows || (row.width < 2 && width > 1);
            for (int column = 0; mayBeOversize && column < used; ++column) {
                if (std::ssize(cells.at(row, column)) > limits::kFieldBytes) found.oversizeLines.push_back(row.line);
            }
            const bool broken = used > width || (exactWidth && used < width);
            if (broken) found.brokenLines.push_back(row.line);
            return broken || repeatsHeader(cells, row);
        });
        return cells;
    }
};

void extend(Block& block, const Chunk& next) {
    block.chunk.text += next.text;
    block.chunk.last = next.last;
}

}  // namespace

Scanner::Scanner(const std::string& path, const Settings& settings, const ImportOptions& options, const Names& wanted,
                 const RunContext& context)
    : options_(options), context_(context), source_(openSource(path, settings, options, context)) {
    settings_ = source_->resolved;
    held_ = Block{.chunk = source_->next(), .first = true};
    while (held_->chunk.text.empty() && !held_->chunk.cells && !held_->chunk.last) extend(*held_, source_->next());
    separator_ = held_->chunk.separator;
    // The top of the chunk is enough for a first guess at layout and formats.
    Block top{.chunk = held_->chunk, .first = true};
    const std::size_t cut = top.chunk.text.find('\n', std::max<std::size_t>(1 << 15, 40 * top.chunk.text.find('\n')));
    if (cut != std::string::npos && settings.integer(kImportFirstLine) == 0) top.chunk.text.resize(cut);
    Cells head = top.chunk.split();
    if (head.openQuoteLine >= 0) head = (top = *held_).chunk.split();
    if (head.rows.empty() && head.openQuoteLine >= 0) throw InputError(phrase("A quote on line 1 is never closed."));
    layout_ = findLayout(head, settings_);
    for (const std::string& name : layout_.names) {
        wanted_.push_back(wanted.empty() ||
                          std::ranges::any_of(wanted, [&](const auto& w) { return lowerCase(w) == lowerCase(name); }));
    }
    evidence_.resize(layout_.names.size());
    read(top, std::vector<ColumnReading>(evidence_.size(), {{CellFormat::DecimalPoint}}));
    for (const ColumnPiece& piece : top.pieces) headEvidence_.push_back(piece.evidence);
}

std::function<Cells(const Block&)> Scanner::splitter() const {
    return
        [filter = RowFilter{layout_, options_.keepEmptyRows, settings_.flag(kImportKeepFooter)}](const Block& block) {
            Block ignored;
            return filter.apply(block, ignored);
        };
}

void Scanner::read(Block& block, const std::vector<ColumnReading>& formats) const {
    const Cells cells =
        RowFilter{layout_, options_.keepEmptyRows, settings_.flag(kImportKeepFooter)}.apply(block, block);
    block.lineCount = cells.lineCount;
    block.openQuoteLine = cells.openQuoteLine;
    block.lines.resize(cells.rows.size());
    std::ranges::transform(cells.rows, block.lines.begin(), &Cells::Row::line);
    block.pieces.resize(formats.size());
    for (int column = 0; column < countOf(formats); ++column) {
        // Columns that nobody asked for still have a say in ambiguous formats, from the top of the file.
        if (wanted_[column] || block.first) block.pieces[column] = readPiece(cells, column, formats[column].cells);
    }
}

void Scanner::accept(Block& block) {
    block.firstLine = lines_;
    lines_ += block.lineCount;
    rows_ += std::ssize(block.lines);
    if (rows_ > limits::kRows)
        throw InputError(phrase("The file has more rows than the limit of {}.", grouped(limits::kRows)));
    if (!block.oversizeLines.empty()) {
        throw InputError(phrase("A cell on line {} is longer than the limit of 1 MB.",
                                block.firstLine + block.oversizeLines[0] + 1));
    }
    for (const auto line : block.footerLines)
        footerLines_.insert(footerLines_.begin(), std::to_string(block.firstLine + line + 1));
    for (const auto line : block.brokenLines) brokenLines_.push_back(block.firstLine + line + 1);
    if (!brokenLines_.empty() && !settings_.flag(kImportSkipBroken)) {
        throw InputError(phrase(
            "Line {} does not have the table's {} columns, so its values cannot be placed; it may hold a separator "
            "outside quotes. Correct the line, or set import.skip_broken_rows=true to leave such rows out.",
            brokenLines_[0], layout_.names.size()));
    }
    for (std::size_t column = 0; column < evidence_.size(); ++column)
        evidence_[column] += block.pieces[column].evidence;
    headEvidence_.clear();
}

std::vector<Block> Scanner::next(const std::vector<ColumnReading>& formats) {
    std::vector<Block> accepted;
    while (accepted.empty() && !done_) {
        context_.report(phrase("Reading the file"), source_->shareRead());
        std::vector<Block> wave;
        if (held_) wave.push_back(*std::exchange(held_, std::nullopt));
        constexpr std::size_t kWave = 16;
        // A database's connection belongs to the thread that opened it.
        while (!source_->fetchesOnAnyThread() && wave.size() < kWave && (wave.empty() || !wave.back().chunk.last))
            wave.push_back({.chunk = source_->next()});
        // One thread fetches the next chunk while the other reads its own.
        std::mutex fetching;
        std::size_t taken = 0;
        wave.reserve(kWave);
        parallelFor(kWave, context_, [&](Index) {
            std::unique_lock lock(fetching);
            if (taken == wave.size() && (wave.empty() || !wave.back().chunk.last))
                wave.push_back({.chunk = source_->next()});
            if (taken == wave.size()) return;
            Block& block = wave[taken++];
            lock.unlock();
            read(block, formats);
        });
        for (Block& block : wave) {
            // The cut before this chunk fell inside quotes, so it was read from a wrong start.
            if (held_) {
                extend(*held_, block.chunk);
                block = *std::exchange(held_, std::nullopt);
                read(block, formats);
            }
            if (block.openQuoteLine < 0) {
                accept(block);
                done_ = block.chunk.last;
                accepted.push_back(std::move(block));
            } else if (block.chunk.last || stuck(block)) {
                throw InputError(phrase("A quote on line {} is never closed. Close it or remove it.",
                                        lines_ + block.openQuoteLine + 1));
            } else {
                held_ = std::move(block);
            }
        }
    }
    return accepted;
}

bool Scanner::stuck(const Block& block) {
    const Index line = lines_ + block.openQuoteLine;
    chunksInQuote_ = line == quoteLine_ ? chunksInQuote_ + 1 : 0;
    quoteLine_ = line;
    return chunksInQuote_ > 4;
}

std::vector<ColumnReading> Scanner::formats() const {
    return chooseFormats(layout_.names, headEvidence_.empty() ? evidence_ : headEvidence_, separator_, settings_,
                         options_);
}

Notices Scanner::notices() const {
    Notices notices = source_->notices;
    const auto note = [&](Notice::Level level, std::string text) {
        notices.push_back({level, Notice::Topic::Data, std::move(text)});
    };
    if (layout_.firstLine > 0) {
        note(Notice::Level::Info,
             phrase("The table starts on line {}; the lines above it were skipped.", layout_.firstLine + 1));
    }
    if (!layout_.hasHeader)
        note(Notice::Level::Info, phrase("The first row holds values, so the columns were numbered."));
    if (layout_.firstRowLine > layout_.firstLine + 1)
        note(Notice::Level::Info,
             phrase("Line {} holds units or further headings, and was skipped.", layout_.firstRowLine));
    if (layout_.unnamedColumns > 0) {
        note(Notice::Level::Warning, phrase("The rows have {} more cells than the header has names. Check that each "
                                            "name stands above its own values.",
                                            layout_.unnamedColumns));
    }
    if (!footerLines_.empty()) {
        note(Notice::Level::Info, phrase("Totals or notes at the end were left out (line {}).", join(footerLines_)));
    }
    if (!brokenLines_.empty()) {
        note(Notice::Level::Warning,
             phrase("Rows left out because their cells do not fit the columns: {}, the first on line {}.",
                    grouped(toReal(brokenLines_.size())), brokenLines_[0]));
    }
    return notices;
}

}  // namespace tessera
