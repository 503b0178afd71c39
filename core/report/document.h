#pragma once

#include "core/base/notice.h"
#include "core/report/grid.h"
#include "core/table/table.h"

namespace tessera {

struct Paragraph {
    /// A few bold words that open it; may be empty.
    std::string lead;
    std::string text;
};

/// Headline figures, side by side.
struct Facts {
    struct Fact {
        std::string value;
        std::string label;
    };
    std::vector<Fact> facts;
};

using ReportBlock = std::variant<Paragraph, Facts, Notice, Grid, Figure>;

template <class Block>
std::vector<ReportBlock> blocksOf(const std::vector<Block>& blocks) {
    return {blocks.begin(), blocks.end()};
}

struct Section {
    std::string title;
    std::optional<Colour> swatch;
    std::vector<ReportBlock> blocks;
};

/// A report as plain data. Every string in it is plain text, which writers escape.
struct Document {
    std::string title;
    std::string subtitle;
    std::vector<Section> sections;
    /// Empty unless asked for. Only a workbook has room for them.
    Table customers;
};

}  // namespace tessera
