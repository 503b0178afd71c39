#include "ui/plots/figure_view.h"

#include <QMouseEvent>
#include <QToolButton>

#include "core/report/flow_layout.h"
#include "core/report/svg.h"
#include "ui/plots/chart_view.h"
#include "ui/plots/picture_actions.h"
#include "ui/print/painting.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/theme.h"

namespace tessera {

/// For the kinds of figure that Qt Charts has no good form for.
class DrawingView : public QWidget {
public:
    std::optional<Figure> figure;
    std::function<void(int id)> onPick;

protected:
    void mouseReleaseEvent(QMouseEvent* event) override {
        const auto* flows = figure ? std::get_if<FlowChart>(&figure->chart) : nullptr;
        if (flows == nullptr || event->button() != Qt::LeftButton) return;
        if (const int id =
                FlowLayout(*flows, width(), height()).idAt(*flows, event->position().x(), event->position().y());
            id >= 0)
            onPick(id);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        if (!figure) return;
        const int height = std::holds_alternative<BarChart>(figure->chart)
                               ? std::min(this->height(), 2 * preferredHeight(*figure))
                               : this->height();
        QPainter painter(this);
        paintDrawing(painter, drawingOf(*figure, {width(), height, colourOf(palette(), QPalette::Text),
                                                  colourOf(palette(), QPalette::Base)}));
    }
};

FigureView::FigureView(const char* name) : drawn_(new DrawingView) {
    setObjectName(name);
    setProperty("look", "card");
    drawn_->onPick = [this](int id) {
        if (onPick) onPick(id);
    };
    drawn_->setMinimumSize(220, 110);
    fill(*this, {title_, caption_, {drawn_, 1}, legend_}, kPadding);
    layout()->setSpacing(2);
    // Copies are drawn afresh on white, at twice the size, so that they suit a slide whatever the theme.
    const auto drawing = [this] {
        return drawingOf(visibleFigure(),
                         {.width = 800, .height = std::max(420, preferredHeight(figure_)), .titled = true});
    };
    const auto picture = [drawing] {
        const Drawing shapes = drawing();
        QImage image(2 * shapes.width, 2 * shapes.height, QImage::Format_RGB32);
        QPainter painter(&image);
        painter.scale(2, 2);
        paintDrawing(painter, shapes);
        return image;
    };
    addPictureActions(*this, picture, [drawing] { return toSvg(drawing()); });
}

void FigureView::setFigure(Figure figure) {
    figure_ = std::move(figure);
    hasFigure_ = true;
    title_->setText(qt(figure_.title));
    title_->setVisible(!figure_.title.empty());
    caption_->setText(qt(figure_.caption));
    caption_->setVisible(!figure_.caption.empty());
    listSeries();
    redraw();
}

void FigureView::setMessage(const QString& message) {
    setFigure({{}, message.toStdString(), FlowChart()});
    drawn_->figure.reset();
    hasFigure_ = false;
}

void FigureView::toggleSeries(const std::string& name) {
    if (hidden_.erase(name) == 0) hidden_.insert(name);
    redraw();
}

Figure FigureView::visibleFigure() const {
    Figure visible = switchedOn();
    if (auto* xy = std::get_if<XyChart>(&visible.chart); xy != nullptr && chart_ != nullptr)
        xy->zoom = chart_->zoomed();
    return visible;
}

void FigureView::fit() {
    if (chart_) chart_->fit();
}

Figure FigureView::switchedOn() const {
    Figure visible = figure_;
    const auto isHidden = [&](const Series& series) { return hidden_.contains(series.name); };
    if (auto* xy = std::get_if<XyChart>(&visible.chart)) std::erase_if(xy->series, isHidden);
    if (auto* radar = std::get_if<RadarChart>(&visible.chart)) std::erase_if(radar->series, isHidden);
    return visible;
}

QWidget* FigureView::plot() const { return chart_ && !chart_->isHidden() ? static_cast<QWidget*>(chart_) : drawn_; }
std::optional<QPoint> FigureView::placeOf(int id) const { return chart_ ? chart_->placeOf(id) : std::nullopt; }

void FigureView::listSeries() {
    constexpr int kLongestEntry = 56;
    std::vector<Piece> entries;
    for (const Series& series : figure_.series()) {
        if (series.name.empty() || std::holds_alternative<BarChart>(figure_.chart)) continue;
        auto* entry = new QToolButton;
        entry->setObjectName("legendEntry");
        entry->setProperty("look", "legend");
        entry->setText(qt(replaced(shortened(series.name, kLongestEntry), "&", "&&")));
        entry->setIcon(
            swatchIcon(series.colour, series.style == Series::Style::Rings || series.style == Series::Style::Dashed));
        entry->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        entry->setCheckable(true);
        entry->setChecked(true);
        connect(entry, &QToolButton::toggled, entry, [entry](bool on) {
            QFont font = entry->font();
            font.setStrikeOut(!on);
            entry->setFont(font);
        });
        entry->setChecked(!hidden_.contains(series.name));
        connect(entry, &QToolButton::clicked, this, [this, name = series.name] { toggleSeries(name); });
        entries.emplace_back(entry);
    }
    refill(*legend_, {flowing(entries)});
}

FigureView* FigureView::atLeast(int height) {
    setMinimumHeight(usualHeight_ = height);
    return this;
}

void FigureView::resizeEvent(QResizeEvent* event) {
    QFrame::resizeEvent(event);
    constexpr double kSmallWindow = 768;
    constexpr double kMostGrowth = 1.45;
    const double growth = std::holds_alternative<BarChart>(figure_.chart)
                              ? 1
                              : std::clamp(window()->height() / kSmallWindow, 1.0, kMostGrowth);
    if (usualHeight_ > 0) setMinimumHeight(toInt(growth * usualHeight_));
}

void FigureView::redraw() {
    const Figure visible = switchedOn();
    const auto* xy = std::get_if<XyChart>(&visible.chart);
    const auto* radar = std::get_if<RadarChart>(&visible.chart);
    const bool live = xy != nullptr || radar != nullptr;
    if (live && !chart_) {
        chart_ = new ChartView;
        chart_->setMinimumSize(220, 130);
        chart_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        static_cast<QBoxLayout*>(layout())->insertWidget(2, chart_, 1);
    }
    if (chart_) chart_->setVisible(live);
    drawn_->setVisible(!live);
    drawn_->figure = visible;
    drawn_->update();
    plot()->setAccessibleName(qt(figure_.title));
    plot()->setAccessibleDescription(qt(figure_.caption));
    legend_->setVisible(live);
    // The card takes the focus for a drawing, and shows it.
    setFocusPolicy(live ? Qt::NoFocus : Qt::StrongFocus);
    if (!live) return;
    chart_->onPick = onPick;
    chart_->onRetract = onRetract;
    chart_->onStep = onStep;
    if (xy) chart_->draw(*xy);
    if (radar) chart_->draw(*radar);
}

void FigureView::changeEvent(QEvent* event) {
    QFrame::changeEvent(event);
    // Later, when the new palette has reached the chart too.
    if (event->type() == QEvent::PaletteChange && hasFigure_ && isVisible())
        QMetaObject::invokeMethod(this, [this] { redraw(); }, Qt::QueuedConnection);
}

}  // namespace tessera
