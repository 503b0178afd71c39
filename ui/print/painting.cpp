#include "ui/print/painting.h"

#include "core/base/types.h"
#include "ui/print/typeface.h"

namespace tessera {
namespace {

QPolygonF polygonOf(const std::vector<Drawing::Point>& points) {
    QPolygonF polygon;
    for (const auto& [x, y] : points) polygon.emplace_back(x, y);
    return polygon;
}

void paintShape(QPainter& painter, const Drawing::Polygon& polygon) {
    QColor colour(polygon.colour);
    colour.setAlphaF(static_cast<float>(polygon.opacity));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(polygonOf(polygon.points), Qt::WindingFill);
}

void paintShape(QPainter& painter, const Drawing::Circle& circle) {
    painter.setPen(QPen(QColor(circle.rim), circle.rimWidth));
    painter.setBrush(circle.fill ? QBrush(QColor(*circle.fill)) : QBrush());
    painter.drawEllipse(QPointF(circle.centre.first, circle.centre.second), circle.radius, circle.radius);
}

void paintShape(QPainter& painter, const Drawing::Line& line) {
    QPen pen(QColor(line.colour), line.width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (line.dashed) pen.setDashPattern({Drawing::kDash / line.width, Drawing::kDashGap / line.width});
    painter.setPen(pen);
    painter.drawPolyline(polygonOf(line.points));
}

void paintShape(QPainter& painter, const Drawing::Text& text) {
    QFont font = typeface(text.isTitle ? Drawing::kTitleSize : Drawing::kTextSize);
    font.setBold(text.isTitle);
    font.setHintingPreference(QFont::PreferNoHinting);
    const QString words = QString::fromStdString(text.words);
    painter.save();
    painter.setFont(font);
    painter.setPen(QColor(text.colour));
    painter.translate(text.at.first, text.at.second);
    if (text.upright) painter.rotate(-90);
    painter.drawText(
        QPointF(-QFontMetricsF(font).horizontalAdvance(words) * toInt(text.anchor) / 2, Drawing::kBaseline), words);
    painter.restore();
}

}  // namespace

void paintDrawing(QPainter& painter, const Drawing& drawing, QPointF corner) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF(corner, QSizeF(drawing.width, drawing.height)), QColor(drawing.paper));
    painter.translate(corner + QPointF(0, drawing.top));
    for (const auto& shape : drawing.shapes) std::visit([&](const auto& own) { paintShape(painter, own); }, shape);
    painter.restore();
}

}  // namespace tessera
