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
        bool warns = false;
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
    /// What it shows, as a sentence; may be empty.
    std::string headline;
    enum class Role : std::uint8_t {
        Body,
        Portrait,  ///< Has one page or slide to itself; the blocks that matter most come first.
        Appendix
    };
    Role role = Role::Body;

    std::string fullTitle() const {
        return role == Role::Appendix ? phrase("Appendix: {}", uncapitalised(title)) : title;
    }
};

inline constexpr int kLogoPixels = 240;

/// A report as plain data. Every string in it is plain text, which writers escape.
struct Document {
    std::string title;
    std::string subtitle;
    std::vector<Section> sections;
    /// Empty unless asked for. Only a workbook has room for them.
    Table customers;
    /// The day on which it was made; may be empty.
    std::string date;
    Colour accent = kAccent;
    struct Logo {
        std::string path;
        /// Empty until it is read; then kLogoPixels high.
        std::string png;
        /// Width over height.
        double aspect = 1;
    };
    Logo logo;

    std::string byline() const { return subtitle.empty() || date.empty() ? subtitle + date : subtitle + " · " + date; }
};

}  // namespace tessera
