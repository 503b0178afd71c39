#pragma once

#include <QFrame>
#include <set>

#include "core/report/document.h"
#include "ui/widgets/parts.h"

namespace tessera {

class ChartView;
class DrawingView;

/// Any Figure, with its title, its caption and a legend whose entries switch series on and off.
class FigureView : public QFrame {
public:
    explicit FigureView(const char* name = "figure");

    void setFigure(Figure figure);
    const Figure& figure() const { return figure_; }
    /// Its height in a small window that scrolls. It grows with the window.
    FigureView* atLeast(int height);
    /// In place of a figure.
    void setMessage(const QString& message);
    void toggleSeries(const std::string& name);
    /// Without the series that are switched off, and zoomed as it is on the screen.
    Figure visibleFigure() const;
    /// Shows all the points again.
    void fit();

    /// The widget that takes the mouse and the keys, and where on it a point is drawn.
    QWidget* plot() const;
    std::optional<QPoint> placeOf(int id) const;

    std::function<void(int id)> onPick;
    std::function<void()> onRetract;
    std::function<void(int direction)> onStep;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void redraw();
    void listSeries();
    Figure switchedOn() const;

    Figure figure_;
    bool hasFigure_ = false;
    std::set<std::string> hidden_;
    QLabel* title_ = label({}, "heading");
    QLabel* caption_ = label({}, "muted");
    QWidget* legend_ = new QWidget;
    int usualHeight_ = 0;
    ChartView* chart_ = nullptr;
    DrawingView* drawn_;
};

}  // namespace tessera
