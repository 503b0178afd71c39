#pragma once

#include <QStackedWidget>

#include "ui/widgets/parts.h"

namespace tessera {

/// Several views in one place, picked from a list. It stands in for a third row of tabs.
class ViewChooser : public QWidget {
public:
    ViewChooser(
        const char* name, const std::vector<std::pair<QString, QWidget*>>& views,
        const std::function<void()>& onPick = [] {});

    int current() const { return views_->currentIndex(); }
    void choose(QWidget* view);
    /// A view that is not offered cannot be picked.
    void offer(QWidget* view, bool offered);

private:
    QStackedWidget* views_ = new QStackedWidget;
    QComboBox* list_;
};

}  // namespace tessera
