#pragma once

#include "core/base/notice.h"
#include "core/import/formats.h"
#include "core/import/layout.h"
#include "core/import/source.h"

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
    std::vector<ColumnPiece> pieces;
};

/// Goes through a file once, reading its chunks side by side.
class Scanner {
public:
    /// Columns that are not `wanted` get empty pieces; with none named, all are read.
    Scanner(const std::string& path, const Settings& settings, const ImportOptions& options, const Names& wanted,
            const RunContext& context);

    /// The next few blocks, in the given formats; none at the end.
    std::vector<Block> next(const std::vector<ColumnReading>& formats);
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
    void read(Block& block, const std::vector<ColumnReading>& formats) const;
    void accept(Block& block);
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
    Names footerLines_;
    std::vector<Index> brokenLines_;
};

}  // namespace tessera
