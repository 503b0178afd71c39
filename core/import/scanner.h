#pragma once

#include "core/base/notice.h"
#include "core/import/formats.h"
#include "core/import/layout.h"
#include "core/import/source.h"
#include "core/import/totals.h"

namespace tessera {

/// A chunk whose rows are found and whose columns are read.
struct Block {
    Chunk chunk;
    bool first = false;
    /// The chunk's first line in the file, from 0.
    Index firstLine = 0;
    std::int32_t lineCount = 0;
    std::int32_t openQuoteLine = -1;
    // Lines within the chunk.
    Rows lines;
    Rows footerLines;
    Rows brokenLines;
    Rows oversizeLines;
    Rows literalQuoteLines;
    /// Rows that are kept for now, as their surplus cell may be a total's label.
    Rows surplusLines;
    /// In order: rows that are known to be no part of the table.
    Rows leftOutLines;
    std::vector<ColumnPiece> pieces;
    BlockSums sums;
};

/// The rows that only the end of a file shows to be no part of its table, by their lines from 0 and in order.
struct LateFindings {
    std::vector<Index> totals;
    /// With a surplus cell, and no totals after all.
    std::vector<Index> broken;

    bool empty() const { return totals.empty() && broken.empty(); }
};

/// Goes through a file once, reading its chunks side by side.
class Scanner {
public:
    /// Columns that are not `wanted` get empty pieces; with none named, all are read. With what an earlier pass
    /// has `found`, those rows are left out from the start.
    Scanner(const std::string& path, const Settings& settings, const ImportOptions& options, const Names& wanted,
            const RunContext& context, const std::optional<LateFindings>& found = {});

    /// The next few blocks, in the given formats; none at the end.
    std::vector<Block> next(const std::vector<ColumnReading>& formats);
    bool isDone() const { return done_; }
    /// Complete once it is done.
    const LateFindings& findings() const { return findings_; }
    /// Takes the late findings out of all the file's blocks, and out of the evidence on formats.
    void leaveOutFindings(std::vector<Block>& blocks);
    /// The formats that the rows seen so far call for.
    std::vector<ColumnReading> formats() const;
    /// What was skipped so far.
    Notices notices() const;

    /// Splits a block's chunk again.
    std::function<Cells(const Block&)> splitter() const;

    const Layout& layout() const { return layout_; }
    const Source& source() const { return *source_; }
    const std::vector<Evidence>& evidence() const { return evidence_; }
    bool isWanted(int column) const { return wanted_[column]; }

private:
    struct RowFilter;

    RowFilter rowFilter() const;
    void read(Block& block, const std::vector<ColumnReading>& formats) const;
    void accept(Block& block);
    void lookForTotals(const Cells& top);
    /// Reads the block again if some of its rows are among the findings.
    void leaveOutFindings(Block& block) const;
    void concludeFindings();
    void refuseBrokenLines() const;
    std::vector<ColumnReading> formatsFor(const ImportOptions& options) const;
    /// Whether the same quote has now stayed open for longer than any cell may be.
    bool stuck(const Block& block);

    Settings settings_;
    ImportOptions options_;
    RunContext context_;
    std::unique_ptr<Source> source_;
    Layout layout_;
    std::vector<bool> wanted_;
    std::string separator_;
    /// Read ahead: the first chunk, or one that ended inside quotes.
    std::optional<Block> held_;
    std::vector<Evidence> evidence_;
    std::vector<Evidence> headEvidence_;
    bool done_ = false;
    Index lines_ = 0;
    Index rows_ = 0;
    Index quoteLine_ = -1;
    int chunksInQuote_ = 0;
    Rows numberColumns_;
    std::optional<TotalsFinder> totals_;
    /// Totals are being looked for, or were in an earlier pass.
    bool expectsTotals_ = false;
    LateFindings findings_;
    // Lines of the file, from 0.
    std::vector<Index> footerLines_;
    std::vector<Index> brokenLines_;
    std::vector<Index> surplusLines_;
    std::vector<Index> literalQuoteLines_;
};

}  // namespace tessera
