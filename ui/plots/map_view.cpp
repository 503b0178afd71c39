#include "ui/plots/map_view.h"

#include <QBuffer>
#include <QMouseEvent>
#include <QPainter>

#include "core/report/axis.h"
#include "ui/plots/figure_view.h"
#include "ui/plots/picture_actions.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

/// Customers beyond the bounds sit on the edge, so that none is out of reach.
QPoint pixelOfCustomer(const CustomerMap& map, Index row, QSize size) {
    const auto& [left, right, bottom, top] = map.bounds;
    return {toInt(std::clamp((map.x[row] - left) / (right - left), 0.0, 1.0) * (size.width() - 1)),
            toInt(std::clamp((top - map.y[row]) / (top - bottom), 0.0, 1.0) * (size.height() - 1))};
}

bool isOnMap(const CustomerMap& map, Index row) { return !std::isnan(map.x[row] + map.y[row]); }

QImage rasterDots(const CustomerMap& map, const Study& study, const Selection& selection, QSize size, double pixelRatio,
                  const RunContext& context) {
    QImage image(size, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    const auto segments = study.segments();
    const Index count = std::ssize(map.x);
    const int side = toInt(pixelRatio * (count < 1500 ? 5 : count < 20'000 ? 3 : count < 200'000 ? 2 : 1));
    const auto plot = [&](const Rows& rows, QRgb opacity) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (i % 65536 == 0) context.checkStop();
            // A large prime stride mixes the order, or the end of a sorted file would cover the rest.
            const auto row = rows[i * 2'147'483'647 % rows.size()];
            if (!isOnMap(map, row)) continue;
            const QPoint at = pixelOfCustomer(map, row, size - QSize(side - 1, side - 1));
            for (int y = 0; y < side; ++y)
                std::fill_n(reinterpret_cast<QRgb*>(image.scanLine(at.y() + y)) + at.x(), side,
                            opacity << 24 | segments[study.placement->segment[row]].colour);
        }
    };
    plot(Selection().rowsIn(study), selection.isEmpty() ? 220 : 45);
    if (!selection.isEmpty()) plot(selection.rowsIn(study), 255);
    return image;
}

}  // namespace

MapView::MapView(Session& session) : session_(session) {
    setObjectName("map");
    setAccessibleName(say("Map of customers"));
    setMinimumSize(260, 160);
    setCursor(Qt::CrossCursor);
    setFocusPolicy(Qt::StrongFocus);
    addPictureActions(
        *this, [this] { return grab().toImage(); },
        [this] {
            QBuffer png;
            grab().save(&png, "PNG");
            // A million dots are a picture in any case.
            return fmt::format(
                R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {0} {1}">)"
                R"(<image width="{0}" height="{1}" xlink:href="data:image/png;base64,{2}"/></svg>)",
                width(), height(), png.data().toBase64().toStdString());
        });
}

void MapView::setMap(std::shared_ptr<const CustomerMap> map, std::shared_ptr<const Study> study) {
    map_ = std::move(map);
    study_ = std::move(study);
    if (!map_) dots_ = {};
    redraw();
}

void MapView::redraw() {
    update();
    // The selection belongs to the session's study.
    if (!map_ || study_ != session_.study()) return;
    const auto raster = [map = map_, study = study_, selection = session_.selection(), ratio = devicePixelRatio(),
                         size = plotArea().size()](const RunContext& context) {
        return rasterDots(*map, *study, selection, size * ratio, ratio, context);
    };
    session_.jobs.run({"raster", this}, raster, [this](QImage image) {
        dots_ = std::move(image);
        update();
    });
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (hasFocus()) painter.fillRect(0, 0, 2, height(), palette().link());
    if (!map_) return;
    const QRect plot = plotArea();
    const QColor faint = gridLineColour(palette());
    for (const int side : {0, 1}) {
        Axis axis = axisBetween(map_->bounds[2 * side], map_->bounds[2 * side + 1]);
        axis.dates = map_->dates[side];
        if (side == 0 && (axis.dates || plot.width() < 9 * fontMetrics().horizontalAdvance(qt(axis.label(axis.max)))))
            axis.step *= 2;
        for (const double tick : axis.ticks()) {
            const int at = toInt(side == 0 ? plot.left() + axis.place(tick) * plot.width()
                                           : plot.bottom() - axis.place(tick) * plot.height());
            painter.fillRect(
                side == 0 ? QRect(at, plot.top(), 1, plot.height()) : QRect(plot.left(), at, plot.width(), 1), faint);
            painter.setPen(palette().placeholderText().color());
            painter.drawText(
                side == 0 ? QRect(at - 50, plot.bottom() + 2, 100, 18) : QRect(0, at - 9, plot.left() - 5, 18),
                side == 0 ? Qt::AlignCenter : Qt::AlignRight | Qt::AlignVCenter, qt(axis.label(tick)));
        }
    }
    painter.drawImage(plot, dots_);
    painter.setPen(palette().text().color());
    painter.drawText(QRect(plot.left(), height() - 20, plot.width(), 20), Qt::AlignCenter, qt(map_->xTitle));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.drawPolygon(lasso_);
    painter.rotate(-90);
    painter.drawText(QRect(-plot.bottom(), 0, plot.height(), 18), Qt::AlignCenter, qt(map_->yTitle));
}

void MapView::resizeEvent(QResizeEvent* /*event*/) { redraw(); }

void MapView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) lasso_ = QPolygonF({event->position()});
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    if (!lasso_.isEmpty()) lasso_.append(event->position());
    update();
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !map_) return;
    const auto enclose = [map = map_, loop = std::exchange(lasso_, {}).translated(-plotArea().topLeft()),
                          size = plotArea().size()](const RunContext&) {
        QImage mask(size, QImage::Format_Grayscale8);
        mask.fill(Qt::black);
        QPainter painter(&mask);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::white);
        painter.drawPolygon(loop, Qt::WindingFill);
        auto rows = std::make_shared<Rows>();
        for (int row = 0; row < countOf(map->x); ++row) {
            if (!isOnMap(*map, row)) continue;
            if (const QPoint at = pixelOfCustomer(*map, row, size); mask.constScanLine(at.y())[at.x()] != 0)
                rows->push_back(row);
        }
        return rows;
    };
    session_.jobs.run({"lasso", this}, enclose, [this, study = study_](const std::shared_ptr<Rows>& rows) {
        if (study == session_.study()) session_.select({.rows = rows->empty() ? nullptr : rows});
    });
}

}  // namespace tessera
