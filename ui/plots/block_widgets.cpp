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
    for (const Facts::Fact& fact : facts.facts) {
        cards.emplace_back(card({label(qt(fact.value), "title"), label(qt(fact.label), "muted")}), 1);
        cards.back().widget->layout()->setSpacing(0);
        cards.back().widget->layout()->setContentsMargins(10, 4, 10, 6);
    }
    return row(cards);
}

QWidget* widgetFor(const Notice& notice) { return noticeBar(notice); }

QWidget* widgetFor(const Grid& grid) {
    auto* view = new GridView("grid");
    view->setGrid(grid);
    view->setFrameShape(QFrame::NoFrame);
    view->fitHeight();
    std::vector<Piece> pieces{label(qt(grid.title), "heading"), view, {}};
    if (!grid.caption.empty()) pieces.insert(pieces.begin() + 1, label(qt(grid.caption), "muted"));
    return card(pieces);
}

QWidget* widgetFor(const Figure& figure) {
    auto* view = new FigureView;
    view->setFigure(figure);
    view->setMinimumHeight(preferredHeight(figure) + 60);
    return view;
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
