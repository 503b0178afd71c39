#include "core/report/slides.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/report/canvas.h"

namespace tessera {
namespace {

constexpr double kGap = 12;
constexpr double kFactsHeight = 62;
constexpr double kCaptionSize = 12;
constexpr double kLineSpacing = 1.22;
/// Around a cell's text: to both sides together, and above and below.
constexpr double kCellPadding = 14;
constexpr double kRowPadding = 7;
constexpr double kSmallestChart = 150;

/// An estimate, since the theme's font is not known.
double textWidth(const std::string& text, double size) {
    constexpr double kMeasuredSize = 12.5;
    return Canvas::widthOf(text) * size / kMeasuredSize;
}

double textHeight(const std::string& text, double size, double width) {
    // Lines break before they are full.
    constexpr double kFilled = 0.94;
    const double needed = textWidth(text, size);
    return kLineSpacing * size * (needed <= width + 1 ? 1 : std::ceil(needed / (kFilled * width)));
}

double heightOf(const Slide::Text& text, double width) {
    double height = 0;
    for (const Paragraph& paragraph : text.paragraphs)
        height += textHeight(paragraph.lead + " " + paragraph.text, text.size, width) + text.size;
    return height;
}

/// In the largest size that fits, or else the smallest.
Slide::Text fitted(std::vector<Paragraph> paragraphs, const Frame& frame, double largest) {
    constexpr double kSmallestText = 11;
    Slide::Text text{std::move(paragraphs), largest};
    while (text.size > kSmallestText && heightOf(text, frame.width) > frame.height) --text.size;
    return text;
}

/// Takes a strip off the top of the frame.
Frame cutFrom(Frame& frame, double height) {
    const Frame strip{frame.x, frame.y, frame.width, height};
    frame.y += height + kGap / 2;
    frame.height -= height + kGap / 2;
    return strip;
}

std::string cellText(const Cell& cell) { return (cell.swatch ? "● " : "") + cell.text; }

/// What a column takes if its cells do not wrap, and its header does.
double naturalWidth(const Grid& grid, std::size_t column, double size) {
    constexpr double kWidestWords = 22;
    constexpr double kBolder = 1.12;
    double width = 0;
    for (const std::string& word : split(grid.headers[column].text, ' '))
        width = std::max(width, kBolder * textWidth(word, size));
    for (const Grid::Row& row : grid.rows)
        width = std::max(width, kBolder * textWidth(cellText(row.cells[column]), size));
    return std::min(width, kWidestWords * size) + kCellPadding;
}

Slide::Cells laidOut(Grid grid, double width, double size) {
    Slide::Cells cells{.size = size};
    for (std::size_t column = 0; column < grid.headers.size(); ++column)
        cells.widths.push_back(naturalWidth(grid, column, size));
    const double spare = width - std::reduce(cells.widths.begin(), cells.widths.end());
    if (grid.headers.back().isProse || spare < 0) {
        *(grid.headers.back().isProse && spare > 0 ? cells.widths.end() - 1 : std::ranges::max_element(cells.widths)) +=
            spare;
    } else {
        for (double& own : cells.widths) own += spare / toReal(cells.widths.size());
    }
    for (double& own : cells.widths) own = std::max(own, 2 * kCellPadding);
    cells.heights.resize(grid.rows.size() + 1);
    for (std::size_t row = 0; row < cells.heights.size(); ++row) {
        for (std::size_t column = 0; column < cells.widths.size(); ++column) {
            const std::string text = row == 0 ? grid.headers[column].text : cellText(grid.rows[row - 1].cells[column]);
            cells.heights[row] =
                std::max(cells.heights[row], textHeight(text, size, cells.widths[column] - kCellPadding) + kRowPadding);
        }
    }
    cells.grid = std::move(grid);
    return cells;
}

double heightOf(const Slide::Cells& cells) { return std::reduce(cells.heights.begin(), cells.heights.end()); }

/// A grid that is too wide goes on in another, which repeats its first column.
std::vector<Grid> cutToWidth(const Grid& grid, double width, double size) {
    std::vector<Grid> parts;
    double used = width;
    for (std::size_t column = 1; column < grid.headers.size(); ++column) {
        const double own = naturalWidth(grid, column, size);
        if (used + own > width) {
            Grid& part = parts.emplace_back(grid);
            part.headers.resize(1);
            for (Grid::Row& row : part.rows) row.cells.resize(1);
            used = naturalWidth(grid, 0, size);
        }
        used += own;
        parts.back().headers.push_back(grid.headers[column]);
        for (std::size_t row = 0; row < grid.rows.size(); ++row)
            parts.back().rows[row].cells.push_back(grid.rows[row].cells[column]);
    }
    return parts;
}

/// Takes as many of the grid's first rows as fit, and at least one.
Slide::Cells firstRowsOf(Slide::Cells& cells, double height) {
    Slide::Cells first = cells;
    while (first.grid.rows.size() > 1 && heightOf(first) > height) {
        first.grid.rows.pop_back();
        first.heights.pop_back();
    }
    const Index taken = std::ssize(first.grid.rows);
    cells.grid.rows.erase(cells.grid.rows.begin(), cells.grid.rows.begin() + taken);
    cells.heights.erase(cells.heights.begin() + 1, cells.heights.begin() + 1 + taken);
    return first;
}

/// PowerPoint has no chart of flows.
Grid flowsAsGrid(const Figure& figure, const FlowChart& chart) {
    Grid grid{figure.title,
              phrase("From {}, in a row, to {}, in a column. {}", chart.leftTitle, chart.rightTitle, figure.caption),
              {{""}},
              {},
              figure.headline};
    for (const FlowChart::Node& node : chart.right) grid.headers.push_back({node.name});
    for (const FlowChart::Node& node : chart.left) {
        auto& cells = grid.rows.emplace_back(Grid::Row{{Cell::words(node.name, node.colour)}}).cells;
        cells.resize(grid.headers.size(), Cell::number(0));
    }
    for (const FlowChart::Flow& flow : chart.flows)
        grid.rows[flow.from].cells[flow.to + 1] = Cell::number(flow.amount, Cell::Format::Whole);
    return grid;
}

std::string withoutFullStop(const std::string& sentence) {
    return sentence.ends_with('.') ? sentence.substr(0, sentence.size() - 1) : sentence;
}

class SlideCutter {
public:
    explicit SlideCutter(std::vector<Slide>& slides, const Section& section) : slides_(slides), section_(section) {}

    void cut() {
        for (const ReportBlock& block : section_.blocks) {
            if (const auto* paragraph = std::get_if<Paragraph>(&block)) words_.push_back(*paragraph);
            if (const auto* notice = std::get_if<Notice>(&block)) words_.push_back({{}, notice->text});
            if (const auto* facts = std::get_if<Facts>(&block))
                std::ranges::copy(facts->facts, std::back_inserter(facts_));
            if (section_.role == Section::Role::Portrait) continue;
            if (const auto* grid = std::get_if<Grid>(&block)) addGrid(*grid);
            // The method's charts are for the written report.
            if (const auto* figure = std::get_if<Figure>(&block);
                figure != nullptr && section_.role == Section::Role::Body)
                addFigure(*figure);
        }
        if (section_.role == Section::Role::Portrait) addPortrait();
        addWords();
    }

private:
    std::string sectionTitle() const { return section_.headline.empty() ? section_.title : section_.headline; }

    void begin(Slide::Layout layout, const std::string& title) {
        slides_.push_back({layout, withoutFullStop(title)});
        room_ = kContentFrame;
        if (facts_.empty()) return;
        Frame box = cutFrom(room_, kFactsHeight);
        cutFrom(room_, 0);
        box.width = (box.width + kGap) / toReal(facts_.size()) - kGap;
        for (const Facts::Fact& fact : std::exchange(facts_, {})) {
            slides_.back().items.push_back({box, fact});
            box.x += box.width + kGap;
        }
    }

    void addCaption(const Paragraph& caption) {
        const std::string text(trimmed(caption.lead + " " + caption.text));
        if (!text.empty())
            slides_.back().items.push_back(
                {cutFrom(room_, textHeight(text, kCaptionSize, room_.width)), Slide::Caption{caption}});
    }

    /// The words that wait, on as many slides as they need.
    void addWords() {
        constexpr double kLargestText = 18;
        constexpr double kUsualText = 14;
        while (!words_.empty() || !facts_.empty()) {
            begin(Slide::Layout::Content, sectionTitle());
            Slide::Text text{words_, kUsualText};
            while (text.paragraphs.size() > 1 && heightOf(text, room_.width) > room_.height) text.paragraphs.pop_back();
            words_.erase(words_.begin(), words_.begin() + std::ssize(text.paragraphs));
            slides_.back().items.push_back({room_, fitted(text.paragraphs, room_, kLargestText)});
        }
    }

    /// A few words that wait go above the exhibit, and more get a slide before it.
    void beginExhibit(const std::string& title, const std::string& caption, const std::string& headline) {
        constexpr double kFewWords = 90;
        if (heightOf({words_, kCaptionSize}, kContentFrame.width) > kFewWords) addWords();
        begin(Slide::Layout::TitleOnly, !headline.empty() ? headline : title.empty() ? sectionTitle() : title);
        for (const Paragraph& paragraph : std::exchange(words_, {})) addCaption(paragraph);
        addCaption({headline.empty() || headline.starts_with(title) ? "" : title + ".", caption});
    }

    void addGrid(const Grid& grid) {
        constexpr double kLargestCell = 15;
        constexpr double kSmallestCell = 11;
        constexpr double kMostAiriness = 1.7;
        if (grid.rows.empty()) return;
        for (const Grid& part : cutToWidth(grid, kContentFrame.width, kSmallestCell)) {
            beginExhibit(grid.title, grid.caption, grid.headline);
            double size = kLargestCell;
            while (size > kSmallestCell && (cutToWidth(part, room_.width, size).size() > 1 ||
                                            heightOf(laidOut(part, room_.width, size)) > room_.height))
                --size;
            for (Slide::Cells cells = laidOut(part, room_.width, size);;
                 beginExhibit(phrase("{} (continued)", grid.title), {}, {})) {
                Slide::Cells first = firstRowsOf(cells, room_.height);
                const double airiness = std::clamp(room_.height / heightOf(first), 1.0, kMostAiriness);
                for (double& height : first.heights) height *= airiness;
                slides_.back().items.push_back({cutFrom(room_, heightOf(first)), first});
                if (cells.grid.rows.empty()) break;
            }
        }
    }

    void addFigure(const Figure& figure) {
        if (const auto* flows = std::get_if<FlowChart>(&figure.chart)) addGrid(flowsAsGrid(figure, *flows));
        if (figure.series().empty()) return;
        beginExhibit(figure.title, figure.caption, figure.headline);
        slides_.back().items.push_back({room_, figure});
    }

    /// Words on the left, and on the right as many exhibits as fit.
    void addPortrait() {
        constexpr double kWordsShare = 0.42;
        constexpr double kLargestText = 15;
        constexpr double kCellSize = 10;
        constexpr double kRoomOfOneRow = 66;
        begin(Slide::Layout::TwoContents, sectionTitle());
        const Frame left{room_.x, room_.y, kWordsShare * room_.width - 2 * kGap, room_.height};
        slides_.back().items.push_back({left, fitted(std::exchange(words_, {}), left, kLargestText)});
        room_ = {room_.x + kWordsShare * room_.width, room_.y, (1 - kWordsShare) * room_.width, room_.height};
        for (const ReportBlock& block : section_.blocks) {
            if (const auto* grid = std::get_if<Grid>(&block);
                grid != nullptr && !grid->rows.empty() && room_.height >= kRoomOfOneRow) {
                addCaption({grid->title, {}});
                Slide::Cells cells = laidOut(*grid, room_.width, kCellSize);
                const Slide::Cells first = firstRowsOf(cells, room_.height);
                slides_.back().items.push_back({cutFrom(room_, heightOf(first)), first});
            }
            if (const auto* figure = std::get_if<Figure>(&block); figure != nullptr && room_.height >= kSmallestChart)
                slides_.back().items.push_back({cutFrom(room_, room_.height), *figure});
        }
    }

    std::vector<Slide>& slides_;
    const Section& section_;
    /// What waits for a slide.
    std::vector<Paragraph> words_;
    std::vector<Facts::Fact> facts_;
    /// What is left of the last slide.
    Frame room_;
};

}  // namespace

std::vector<Slide> slidesOf(const Document& document) {
    std::vector<Slide> slides{{Slide::Layout::Title, document.title, {{{}, Slide::Text{{{{}, document.byline()}}}}}}};
    bool inAppendix = false;
    for (const Section& section : document.sections) {
        if (section.role == Section::Role::Appendix && !std::exchange(inAppendix, true))
            slides.push_back({Slide::Layout::Divider, phrase("Appendix")});
        SlideCutter(slides, section).cut();
    }
    return slides;
}

}  // namespace tessera
