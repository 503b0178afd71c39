#pragma once

#include <QWidget>

#include "core/views/customer_views.h"
#include "ui/session/session.h"

namespace tessera {

/// Every customer as a dot in the colour of their segment, rastered off the window's thread. A lasso selects.
class MapView : public QWidget {
public:
    explicit MapView(Session& session);

    void setMap(std::shared_ptr<const CustomerMap> map, std::shared_ptr<const Study> study);
    void redraw();
    bool hasPicture() const { return !dots_.isNull(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRect plotArea() const { return rect().adjusted(78, 6, -10, -42); }

    Session& session_;
    std::shared_ptr<const CustomerMap> map_;
    std::shared_ptr<const Study> study_;
    QImage dots_;
    QPolygonF lasso_;
};

}  // namespace tessera
