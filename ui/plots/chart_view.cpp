#include "ui/plots/chart_view.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QPolarChart>
#include <QScatterSeries>
#include <QToolTip>
#include <numbers>

#include "core/base/types.h"
#include "ui/session/words.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

QRectF rangeOf(const std::pair<Axis, Axis>& axes) {
    return {QPointF(axes.first.min, axes.second.min), QPointF(axes.first.max, axes.second.max)};
}

void setTicks(QCategoryAxis& shown, const Axis& axis, bool labelled = true) {
    for (const QString& old : shown.categoriesLabels()) shown.remove(old);
    shown.setRange(axis.min, axis.max);
    shown.setStartValue(axis.min - axis.step);
    for (const double tick : axis.ticks()) shown.append(qt(axis.label(tick)), tick);
    shown.setLabelsVisible(labelled);
}

}  // namespace

ChartView::ChartView() {
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

std::optional<XyChart::Zoom> ChartView::zoomed() const {
    if (!spokes_.empty() || range_ == rangeOf(whole_)) return std::nullopt;
    return XyChart::Zoom{range_.left(), range_.right(), range_.top(), range_.bottom()};
}

void ChartView::fit() {
    if (spokes_.empty()) showRange(rangeOf(whole_));
}

bool ChartView::viewportEvent(QEvent* event) {
    // The scene has no tips of its own, and would hide ours.
    return event->type() == QEvent::ToolTip || QChartView::viewportEvent(event);
}

void ChartView::begin(QChart* fresh) {
    const std::unique_ptr<QChart> old(chart());
    setChart(fresh);
    spots_.clear();
    spokes_.clear();
    setBackgroundBrush(palette().base());
    fresh->setBackgroundVisible(false);
    fresh->legend()->hide();
    fresh->layout()->setContentsMargins(0, 0, 0, 0);
    const QColor faint = gridLineColour(palette());
    for (QCategoryAxis** axis : {&xAxis_, &yAxis_}) {
        QCategoryAxis& made = *(*axis = new QCategoryAxis(fresh));
        made.setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        made.setTruncateLabels(false);
        made.setLabelsBrush(palette().placeholderText());
        made.setTitleBrush(palette().text());
        made.setTitleFont(font());
        made.setLabelsFont(font());
        made.setGridLineColor(faint);
        made.setLinePenColor(faint);
    }
}

void ChartView::add(const Series& series, double fillOpacity) {
    const auto attach = [&](QAbstractSeries* made) {
        chart()->addSeries(made);
        made->attachAxis(xAxis_);
        made->attachAxis(yAxis_);
    };
    QList<QPointF> points;
    for (const auto& [x, y] : outlineOf(series)) points.emplace_back(x, y);
    const QColor colour(series.colourOn(colourOf(palette(), QPalette::Base)));
    if (series.hasLine()) {
        auto* line = new QLineSeries(chart());
        line->append(points);
        const QPen pen(colour, 2, series.style == Series::Style::Dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap,
                       Qt::RoundJoin);
        line->setPen(pen);
        if (fillOpacity > 0 && !points.empty()) {
            auto* floor = spokes_.empty() ? new QLineSeries(chart()) : nullptr;
            if (floor) floor->append({{points.front().x(), 0}, {points.back().x(), 0}});
            auto* area = new QAreaSeries(line, floor);
            area->setPen(Qt::NoPen);
            area->setBrush(QColor(colour.red(), colour.green(), colour.blue(), toInt(255 * fillOpacity)));
            attach(area);
            line = new QLineSeries(chart());
            line->append(points);
            line->setPen(pen);
        }
        attach(line);
    }
    if (series.hasDots()) {
        const bool ring = series.style == Series::Style::Rings;
        auto* dots = new QScatterSeries(chart());
        dots->append(points);
        dots->setMarkerSize(ring ? 17 : 9);
        dots->setBrush(ring ? QColor(Qt::transparent) : colour);
        dots->setPen(ring ? QPen(colour, 2.5) : QPen(palette().base(), 0.8));
        attach(dots);
    }
    for (std::size_t i = 0; i < series.y.size(); ++i) {
        if (i >= series.tips.size() && i >= series.labels.size()) break;
        spots_.push_back({{series.x[i], series.y[i]},
                          i < series.labels.size() ? series.labels[i] : "",
                          i < series.tips.size() ? series.tips[i] : "",
                          i < series.ids.size() ? series.ids[i] : -1});
    }
}

void ChartView::draw(const XyChart& xy) {
    begin(new QChart);
    chart()->setMargins({0, 20, 14, 0});
    chart()->addAxis(xAxis_, Qt::AlignBottom);
    chart()->addAxis(yAxis_, Qt::AlignLeft);
    xAxis_->setTitleText(qt(xy.xTitle).toHtmlEscaped());
    yAxis_->setTitleText(qt(xy.yTitle).toHtmlEscaped());
    for (const Series& series : xy.series) add(series, series.style == Series::Style::Area ? 0.6 : 0);
    // Marking another point of the same chart keeps the user's zoom.
    const QRectF before = rangeOf(whole_);
    whole_ = axesOf(xy);
    showRange(before == rangeOf(whole_) && !range_.isNull() ? range_ : rangeOf(whole_));
}

void ChartView::draw(const RadarChart& radar) {
    auto* polar = new QPolarChart;
    begin(polar);
    spokes_ = radar.axes;
    rings_ = radar.scale;
    polar->setMargins({70, 26, 70, 22});
    polar->addAxis(xAxis_, QPolarChart::PolarOrientationAngular);
    polar->addAxis(yAxis_, QPolarChart::PolarOrientationRadial);
    for (Series series : radar.series) {
        series.y.push_back(series.y.front());
        while (series.x.size() < series.y.size()) series.x.push_back(toReal(series.x.size()));
        const bool reference = series.style == Series::Style::Dashed;
        if (!reference) series.style = Series::Style::LineAndDots;
        add(series, radar.fillOf(series));
    }
    setTicks(*xAxis_, {0, toReal(spokes_.size()), 1}, false);
    setTicks(*yAxis_, {0, 1, radar.ringOf(0)}, false);
}

void ChartView::showRange(const QRectF& range) {
    range_ = range;
    const auto part = [&](Axis axis, double low, double high) {
        if (range != rangeOf(whole_)) axis.step = axisBetween(low, high, axis.dates).step;
        std::tie(axis.min, axis.max) = std::pair(low, high);
        return axis;
    };
    setTicks(*xAxis_, part(whole_.first, range.left(), range.right()));
    setTicks(*yAxis_, part(whole_.second, range.top(), range.bottom()));
    viewport()->update();
}

void ChartView::zoom(double factor, QPointF around) {
    const QRectF zoomed(around + (range_.topLeft() - around) * factor, range_.size() * factor);
    if (zoomed.width() > rangeOf(whole_).width() / 2000)
        showRange(zoomed.width() >= rangeOf(whole_).width() ? rangeOf(whole_) : zoomed);
}

QPointF ChartView::pixelOf(QPointF value) const {
    const QRectF plot = chart()->plotArea();
    if (spokes_.empty())
        return {plot.left() + (value.x() - range_.left()) / range_.width() * plot.width(),
                plot.bottom() - (value.y() - range_.top()) / range_.height() * plot.height()};
    const double angle = 2 * std::numbers::pi * value.x() / toReal(spokes_.size());
    return plot.center() + QPointF(std::sin(angle), -std::cos(angle)) * value.y() * plot.width() / 2;
}

std::optional<QPoint> ChartView::placeOf(int id) const {
    const auto found = std::ranges::find(spots_, id, &Spot::id);
    return found == spots_.end() ? std::nullopt : std::optional(pixelOf(found->value).toPoint());
}

const ChartView::Spot* ChartView::spotNear(QPointF pixel) const {
    // Of points that cover each other, the one drawn last.
    const auto distance = [&](const Spot& spot) { return std::max(1.5, QLineF(pixelOf(spot.value), pixel).length()); };
    const auto nearest = std::ranges::min_element(spots_.rbegin(), spots_.rend(), {}, distance);
    return nearest != spots_.rend() && distance(*nearest) < 14 ? &*nearest : nullptr;
}

void ChartView::drawForeground(QPainter* painter, const QRectF& /*area*/) {
    painter->setPen(palette().text().color());
    painter->setFont(font());
    // Qt's own labels vanish where they are long, so these wrap instead.
    for (std::size_t spoke = 0; spoke < spokes_.size(); ++spoke) {
        const QPointF end = pixelOf({toReal(spoke), 1.05});
        const double side = end.x() - chart()->plotArea().center().x();
        const QRectF box = std::abs(side) < 5 ? QRectF(0, end.y() - (spoke == 0 ? 38 : 2), width(), 40)
                                              : QRectF(side > 0 ? end.x() + 2 : 0, end.y() - 30,
                                                       side > 0 ? width() - end.x() - 2 : end.x() - 2, 60);
        const int alignment = std::abs(side) < 5 ? Qt::AlignHCenter | (spoke == 0 ? Qt::AlignBottom : Qt::AlignTop)
                                                 : Qt::AlignVCenter | (side > 0 ? Qt::AlignLeft : Qt::AlignRight);
        painter->drawText(box, alignment | Qt::TextWordWrap, qt(shortened(spokes_[spoke], 40)));
    }
    for (std::size_t ring = 0; ring < rings_.size() && !spokes_.empty(); ++ring) {
        const QPointF at = pixelOf({0, toReal(ring + 1) / toReal(rings_.size())});
        painter->drawText(QRectF(at - QPointF(86, 0), QSizeF(80, 20)), Qt::AlignRight | Qt::AlignTop, qt(rings_[ring]));
    }
    std::vector<QRectF> taken;
    for (const Spot& spot : spots_) {
        QRectF box(0, 0, fontMetrics().horizontalAdvance(qt(spot.label)) + 8, fontMetrics().height());
        box.moveCenter(pixelOf(spot.value) - QPointF(0, 17));
        if (spot.label.empty() || !chart()->plotArea().contains(pixelOf(spot.value)) ||
            std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
            continue;
        painter->drawText(taken.emplace_back(box), Qt::AlignCenter, qt(spot.label));
    }
    if (hasFocus()) painter->fillRect(QRectF(0, 0, 2, height()), palette().link());
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = event->position();
    panning_ = false;
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - pressedAt_;
    if (event->buttons().testFlag(Qt::LeftButton) && spokes_.empty() && (panning_ || moved.manhattanLength() > 5)) {
        panning_ = true;
        pressedAt_ = event->position();
        showRange(range_.translated(-moved.x() / chart()->plotArea().width() * range_.width(),
                                    moved.y() / chart()->plotArea().height() * range_.height()));
        return;
    }
    const Spot* spot = spotNear(event->position());
    viewport()->setCursor(spot && spot->id >= 0 && onPick ? Qt::PointingHandCursor : Qt::ArrowCursor);
    constexpr int kLongEnoughToRead = 60'000;
    QToolTip::showText(event->globalPosition().toPoint(), spot ? asMarkup(spot->tip) : QString(), viewport(), {},
                       kLongEnoughToRead);
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    const Spot* spot = spotNear(event->position());
    justPicked_ = spot != nullptr && spot->id >= 0 && !panning_ && event->button() == Qt::LeftButton && onPick;
    if (justPicked_) onPick(spot->id);
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (std::exchange(justPicked_, false) && onRetract) onRetract();
    pressedAt_ = event->position();
    panning_ = true;
    fit();
}

void ChartView::wheelEvent(QWheelEvent* event) {
    // Elsewhere the wheel scrolls the page, unless Ctrl is held.
    if (!spokes_.empty() || (!onStep && !event->modifiers().testFlag(Qt::ControlModifier))) {
        event->ignore();
        return;
    }
    zoom(std::pow(0.998, event->angleDelta().y()), chart()->mapToValue(event->position()));
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (onStep && key >= Qt::Key_Left && key <= Qt::Key_Down) {
        onStep(key == Qt::Key_Left || key == Qt::Key_Down ? 1 : -1);
    } else if (spokes_.empty() && (key == Qt::Key_Plus || key == Qt::Key_Minus)) {
        zoom(key == Qt::Key_Plus ? 0.7 : 1 / 0.7, range_.center());
    } else {
        event->ignore();
    }
}

}  // namespace tessera
