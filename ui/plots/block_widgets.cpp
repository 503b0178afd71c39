#include "ui/plots/block_widgets.h"

#include "core/report/svg.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/notice_list.h"

namespace tessera {
namespace {

QWidget* widgetFor(const Paragraph& paragraph) {
    QLabel* text = label({});
    text->setTextFormat(Qt::RichText);
    text->setText("<b>" + qt(paragraph.lead).toHtmlEscaped() + "</b> " + qt(paragraph.text).toHtmlEscaped());
    return text;
}

QWidget* widgetFor(const Facts& facts) {
    std::vector<Piece> cards;
    cards.reserve(facts.facts.size());
    for (const Facts::Fact& fact : facts.facts)
        cards.emplace_back(
            tight(card({label(qt(fact.value), fact.warns ? "alert" : "title"), label(qt(fact.label), "muted"), {}})),
            1);
    return row(cards);
}

QWidget* widgetFor(const Notice& notice) { return noticeBar(notice); }

QWidget* widgetFor(const Grid& grid) {
    auto* view = new GridView("grid");
    view->setGrid(grid);

    view->fitHeight();
    std::vector<Piece> pieces{label(qt(grid.title), "heading"), view, {}};
    if (!grid.caption.empty()) pieces.insert(pieces.begin() + 1, label(qt(grid.caption), "muted"));
    return tight(card(pieces));
}

QWidget* widgetFor(const Figure& figure) {
    auto* view = new FigureView;
    view->setFigure(figure);
    constexpr int kHeadings = 70;
    return view->atLeast(preferredHeight(figure) + kHeadings);
}

}  // namespace

std::vector<Piece> widgetsFor(const std::vector<ReportBlock>& blocks) {
    std::vector<Piece> pieces;
    pieces.reserve(blocks.size());
    for (const ReportBlock& block : blocks)
        pieces.emplace_back(std::visit([](const auto& content) { return widgetFor(content); }, block));
    return pieces;
}

}  // namespace tessera
