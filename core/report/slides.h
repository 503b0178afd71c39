#pragma once

#include "core/report/document.h"

// A document, cut into slides. Lengths are in points.
namespace tessera {

struct Frame {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
};

inline constexpr double kSlideWidth = 960;
inline constexpr double kSlideHeight = 540;
inline constexpr Frame kTitleFrame{40, 20, 880, 62};
inline constexpr Frame kContentFrame{40, 90, 880, 408};

struct Slide {
    /// In the order of the deck's layouts.
    enum class Layout : std::uint8_t { Title, Content, TwoContents, TitleOnly, Divider };

    struct Text {
        std::vector<Paragraph> paragraphs;
        double size = 0;
    };
    struct Caption {
        Paragraph paragraph;
    };
    struct Cells {
        Grid grid;
        std::vector<double> widths;
        /// The header's first.
        std::vector<double> heights;
        double size = 0;
    };
    struct Item {
        Frame frame;
        /// At most one of a slide's is Text, which takes its placeholder.
        std::variant<Text, Caption, Facts::Fact, Cells, Figure> content;
    };

    Layout layout = Layout::TitleOnly;
    std::string title;
    std::vector<Item> items;
};

std::vector<Slide> slidesOf(const Document& document);

}  // namespace tessera
