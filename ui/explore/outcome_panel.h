#pragma once

#include <QComboBox>

#include "core/views/outcome_views.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/parts.h"

namespace tessera {

/// An outcome by segment. It takes no room in a study that has none.
class OutcomePanel : public QWidget {
public:
    /// `onChange` asks for display() again, and `onPick` takes a segment's place.
    OutcomePanel(const std::function<void()>& onChange, const std::function<void(int)>& onPick);

    /// `selected` is a segment's place, or negative.
    void display(const Study& study, const Breakdown& breakdown, int selected);

private:
    QComboBox* which_;
    QLabel* finding_ = label({}, "heading");
    QLabel* caption_ = label({}, "muted");
    GridView* table_ = new GridView("outcomeTable");
    FigureView* bars_ = new FigureView("outcomeBars");
    FigureView* gains_ = new FigureView("gains");
    QWidget* drivers_ = new QWidget;
};

}  // namespace tessera
