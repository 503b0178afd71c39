#pragma once

#include <QChartView>
#include <optional>

#include "core/report/axis.h"

class QCategoryAxis;

namespace tessera {

/// An XyChart or a RadarChart in Qt Charts: hover, click and arrow keys, and for the first also zoom and pan.
class ChartView : public QChartView {
public:
    ChartView();

    void draw(const XyChart& xy);
    void draw(const RadarChart& radar);

    /// The part that the user has zoomed or panned to, if any.
    std::optional<XyChart::Zoom> zoomed() const;
    void fit();
    /// The values that the axes of an XyChart span.
    QRectF range() const { return range_; }

    /// Where a point with this id is drawn.
    std::optional<QPoint> placeOf(int id) const;

    std::function<void(int id)> onPick;
    /// The last pick was only the first half of a double click.
    std::function<void()> onRetract;
    /// -1 or 1.
    std::function<void(int direction)> onStep;

protected:
    bool viewportEvent(QEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& area) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Spot {
        QPointF value;
        std::string label;
        std::string tip;
        int id = -1;
    };

    void begin(QChart* fresh);
    void add(const Series& series, double fillOpacity);
    void showRange(const QRectF& range);
    void zoom(double factor, QPointF around);
    QPointF pixelOf(QPointF value) const;
    const Spot* spotNear(QPointF pixel) const;

    QCategoryAxis* xAxis_ = nullptr;
    QCategoryAxis* yAxis_ = nullptr;
    std::vector<Spot> spots_;
    /// Empty unless it is a radar.
    Names spokes_;
    Names rings_;
    std::pair<Axis, Axis> whole_;
    QRectF range_;
    QPointF pressedAt_;
    /// The button that is down will not pick a point when it comes up.
    bool panning_ = false;
    bool justPicked_ = false;
};

}  // namespace tessera
