#include "core/import/scanner.h"
#include "core/table/vocabulary.h"

#include <mutex>

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/import/import_params.h"

namespace tessera {
namespace {

void extend(Block& block, const Chunk& next) {
    block.chunk.text += next.text;
    block.chunk.last = next.last;
}

void appendLines(std::vector<Index>& lines, const Block& block, const Rows& own) {
    for (const auto line : own) lines.push_back(block.firstLine + line);
}

/// As people count them, and only the first of many.
std::string listOfLines(std::vector<Index> lines) {
    constexpr std::size_t kListed = 12;
    std::ranges::sort(lines);
    Names listed;
    for (std::size_t i = 0; i < std::min(lines.size(), kListed); ++i) listed.push_back(std::to_string(lines[i] + 1));
    return lines.size() > kListed ? phrase("{} and {} more", join(listed), grouped(toReal(lines.size() - kListed)))
                                  : join(listed);
}

InputError unclosedQuote(Index line) {
    return InputError(phrase("A quote on line {} is never closed. Close it or remove it.", line + 1), "unclosed-quote");
}

}  // namespace

/// Tells the table's rows from everything else in a chunk.
struct Scanner::RowFilter {
    Layout layout;
    bool keepEmptyRows = false;
    bool keepFooter = false;
    bool expectsTotals = false;

    bool repeatsHeader(const Cells& cells, const Cells::Row& row) const {
        const auto repeats = [&](const Names& header) {
            for (int column = 0; column < countOf(header); ++column) {
                if (cells.at(row, column) != header[column]) return false;
            }
            return true;
        };
        return std::ranges::any_of(layout.headerRows, repeats) ||
               (repeats(layout.header) && layout.hasHeader && !keepEmptyRows && !isTyped(layout.header.back()));
    }

    /// A total has blanks where other rows are named, and may have its label after the last column.
    bool mayBeTotal(const Cells& cells, const Cells::Row& row, int used) const {
        return expectsTotals && used == countOf(layout.names) + 1 && cells.filled(row) < used &&
               !isTyped(cells.at(row, used - 1));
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
        found.surplusLines.clear();
        const bool mayBeOversize = std::cmp_greater(cells.bytes(), limits::kFieldBytes);
        std::erase_if(cells.rows, [&](const Cells::Row& row) {
            if (std::ranges::binary_search(block.leftOutLines, row.line)) return true;
            const int used = cells.usedWidth(row);
            if (used == 0) return !keepEmptyRows || (row.width < 2 && width > 1);
            for (int column = 0; mayBeOversize && column < used; ++column) {
                if (std::ssize(cells.at(row, column)) > limits::kFieldBytes) found.oversizeLines.push_back(row.line);
            }
            const bool broken = used > width || (exactWidth && used < width);
            if (!broken) return repeatsHeader(cells, row);
            const bool kept = mayBeTotal(cells, row, used);
            (kept ? found.surplusLines : found.brokenLines).push_back(row.line);
            return !kept;
        });
        return cells;
    }
};

Scanner::Scanner(const std::string& path, const Settings& settings, const ImportOptions& options, const Names& wanted,
                 const RunContext& context, const std::optional<LateFindings>& found)
    : options_(options),
      context_(context),
      source_(openSource(path, settings, options, context)),
      expectsTotals_(!settings.flag(kImportKeepFooter)),
      findings_(found.value_or(LateFindings())) {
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
    if (head.rows.empty() && head.openQuoteLine >= 0) throw unclosedQuote(0);
    numberColumns_ = head.numberColumns;
    layout_ = findLayout(head, settings_);
    for (const std::string& name : layout_.names) {
        wanted_.push_back(wanted.empty() ||
                          std::ranges::any_of(wanted, [&](const auto& w) { return lowerCase(w) == lowerCase(name); }));
    }
    evidence_.resize(layout_.names.size());
    read(top, std::vector<ColumnReading>(evidence_.size(), {{CellFormat::DecimalPoint}}));
    for (const ColumnPiece& piece : top.pieces) headEvidence_.push_back(piece.evidence);
    if (expectsTotals_ && !found) lookForTotals(splitter()(top));
}

void Scanner::lookForTotals(const Cells& top) {
    // The file alone decides, so that the same rows are found whichever columns are wanted, in whichever formats.
    const auto readings = formatsFor({});
    std::vector<SummedColumn> columns;
    for (int column = 0; column < countOf(readings); ++column) {
        const CellFormat format = readings[column].cells;
        if (format == CellFormat::Text || isDate(format) || headEvidence_[column].filled == 0) continue;
        const Words name(column < countOf(layout_.header) ? layout_.header[column] : "");
        columns.push_back({column, format, name.endsWith(Term::Id) || name.endsWith(Term::Serial)});
        if (format == CellFormat::DecimalPoint && !readings[column].ambiguity.empty())
            columns.push_back({column, CellFormat::DecimalComma});
    }
    if (!columns.empty()) totals_.emplace(top, countOf(readings), std::move(columns));
}

Scanner::RowFilter Scanner::rowFilter() const {
    return {layout_, options_.keepEmptyRows, settings_.flag(kImportKeepFooter), expectsTotals_};
}

std::function<Cells(const Block&)> Scanner::splitter() const {
    return [filter = std::make_shared<const RowFilter>(rowFilter())](const Block& block) {
        Block ignored;
        return filter->apply(block, ignored);
    };
}

void Scanner::read(Block& block, const std::vector<ColumnReading>& formats) const {
    const Cells cells = rowFilter().apply(block, block);
    block.literalQuoteLines = cells.literalQuoteLines;
    // A sheet numbers its rows without counting them.
    block.lineCount = std::max(cells.lineCount, cells.rows.empty() ? 0 : cells.rows.back().line + 1);
    block.openQuoteLine = cells.openQuoteLine;
    block.lines.resize(cells.rows.size());
    std::ranges::transform(cells.rows, block.lines.begin(), &Cells::Row::line);
    block.pieces.resize(formats.size());
    for (int column = 0; column < countOf(formats); ++column) {
        // Columns that nobody asked for still have a say in ambiguous formats, from the top of the file.
        if (wanted_[column] || block.first) block.pieces[column] = readPiece(cells, column, formats[column].cells);
    }
    if (totals_) block.sums = totals_->measure(cells, block.pieces);
}

void Scanner::accept(Block& block) {
    block.firstLine = lines_;
    lines_ += block.lineCount;
    leaveOutFindings(block);
    rows_ += std::ssize(block.lines);
    if (rows_ > limits::kRows)
        throw InputError(phrase("The file has more rows than the limit of {}.", grouped(limits::kRows)), "limit");
    if (!block.oversizeLines.empty()) {
        throw InputError(
            phrase("A cell on line {} is longer than the limit of 1 MB.", block.firstLine + block.oversizeLines[0] + 1),
            "limit");
    }
    appendLines(footerLines_, block, block.footerLines);
    appendLines(brokenLines_, block, block.brokenLines);
    appendLines(surplusLines_, block, block.surplusLines);
    appendLines(literalQuoteLines_, block, block.literalQuoteLines);
    if (totals_)
        totals_->add(std::exchange(block.sums, {}), block.lines, block.firstLine, [&] { return splitter()(block); });
    if (block.chunk.last) concludeFindings();
    refuseBrokenLines();
    for (std::size_t column = 0; column < evidence_.size(); ++column)
        evidence_[column] += block.pieces[column].evidence;
    headEvidence_.clear();
}

void Scanner::concludeFindings() {
    if (totals_) findings_.totals = totals_->lines();
    totals_.reset();
    std::ranges::set_difference(surplusLines_, findings_.totals, std::back_inserter(findings_.broken));
    brokenLines_.insert(brokenLines_.end(), findings_.broken.begin(), findings_.broken.end());
    std::ranges::sort(brokenLines_);
}

void Scanner::refuseBrokenLines() const {
    if (brokenLines_.empty() || settings_.flag(kImportSkipBroken)) return;
    throw InputError(
        phrase("Line {} does not have the table's {} columns, so its values cannot be placed; it may hold a separator "
               "outside quotes. Correct the line, or leave such rows out.",
               brokenLines_[0] + 1, layout_.names.size()),
        "broken-row", {{phrase("Leave such rows out"), kImportSkipBroken.key, "true"}});
}

void Scanner::leaveOutFindings(Block& block) const {
    for (const auto* lines : {&findings_.totals, &findings_.broken}) {
        for (auto line = std::ranges::lower_bound(*lines, block.firstLine);
             line != lines->end() && *line < block.firstLine + block.lineCount; ++line)
            block.leftOutLines.push_back(toInt(*line - block.firstLine));
    }
    if (block.leftOutLines.empty()) return;
    std::ranges::sort(block.leftOutLines);
    std::vector<ColumnReading> same(block.pieces.size());
    for (std::size_t column = 0; column < same.size(); ++column) same[column].cells = block.pieces[column].format;
    read(block, same);
}

void Scanner::leaveOutFindings(std::vector<Block>& blocks) {
    if (findings_.empty()) return;
    parallelFor(std::ssize(blocks), context_, [&](Index i) { leaveOutFindings(blocks[i]); });
    for (std::size_t column = 0; column < evidence_.size(); ++column) {
        evidence_[column] = {};
        for (const Block& block : blocks) evidence_[column] += block.pieces[column].evidence;
    }
}

std::vector<Block> Scanner::next(const std::vector<ColumnReading>& formats) {
    std::vector<Block> accepted;
    while (accepted.empty() && !done_) {
        context_.report(phrase("Reading the file"), source_->shareRead());
        std::vector<Block> wave;
        if (held_) wave.push_back(*std::exchange(held_, std::nullopt));
        constexpr std::size_t kWave = 32;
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
                throw unclosedQuote(lines_ + block.openQuoteLine);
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

std::vector<ColumnReading> Scanner::formats() const { return formatsFor(options_); }

std::vector<ColumnReading> Scanner::formatsFor(const ImportOptions& options) const {
    auto readings =
        chooseFormats(layout_.names, headEvidence_.empty() ? evidence_ : headEvidence_, separator_, settings_, options);
    for (const auto column : numberColumns_) {
        ColumnReading& reading = readings[column];
        if (reading.cells == CellFormat::DecimalComma) reading.cells = CellFormat::DecimalPoint;
        if (reading.cells == CellFormat::DecimalPoint) reading.ambiguity.clear();
    }
    return readings;
}

Notices Scanner::notices() const {
    using enum Notice::Level;
    Notices notices = source_->notices;
    const auto note = [&](Notice::Level level, std::string text, const char* code, Remedies remedies = {}) {
        notices.push_back({level, Notice::Topic::Data, std::move(text), code, std::move(remedies)});
    };
    const int firstLine = layout_.firstLine + 1;
    if (firstLine > 1) {
        note(Info, phrase("The table starts on line {}; the lines above it were skipped.", firstLine), "title-skipped",
             {{phrase("Choose the first line"), kImportFirstLine.key, ""}});
    }
    if (!layout_.hasHeader) {
        note(Info, phrase("The first row holds values, so the columns were numbered."), "no-header",
             {{phrase("Take the first row as names"), kImportHeader.key, "yes"}});
    }
    const Remedies oneRow{
        {phrase("Take only line {} as names", firstLine), kImportFirstLine.key, std::to_string(firstLine)}};
    if (layout_.joinedNames) {
        note(Info, phrase("The columns' names are joined from lines {} to {}.", firstLine, layout_.firstRowLine),
             "joined-header", oneRow);
    } else if (layout_.headerRows.size() == 2) {
        note(Info, phrase("Line {} holds units or further headings, and was skipped.", layout_.firstRowLine),
             "further-headings", oneRow);
    } else if (!layout_.headerRows.empty()) {
        note(Info,
             phrase("Lines {} to {} hold units or further headings, and were skipped.", firstLine + 1,
                    layout_.firstRowLine),
             "further-headings", oneRow);
    }
    if (layout_.unnamedColumns > 0) {
        note(Warning,
             phrase("The rows have {} more cells than the header has names. Check that each "
                    "name stands above its own values.",
                    layout_.unnamedColumns),
             "unnamed-columns");
    }
    const Remedies keep{{phrase("Keep these rows"), kImportKeepFooter.key, "true"}};
    if (!findings_.totals.empty())
        note(Info,
             phrase("Rows that hold the totals of others were left out (line {}).", listOfLines(findings_.totals)),
             "totals-left-out", keep);
    if (!footerLines_.empty())
        note(Info, phrase("Totals or notes at the end were left out (line {}).", listOfLines(footerLines_)),
             "footer-left-out", keep);
    if (!literalQuoteLines_.empty()) {
        note(Info,
             phrase("Quotes that do not enclose a whole cell were read as part of its text (line {}).",
                    listOfLines(literalQuoteLines_)),
             "loose-quotes");
    }
    if (!brokenLines_.empty()) {
        note(Warning,
             phrase("Rows left out because their cells do not fit the columns: {}, the first on line {}.",
                    grouped(toReal(brokenLines_.size())), brokenLines_[0] + 1),
             "broken-rows-left-out");
    }
    return notices;
}

}  // namespace tessera
