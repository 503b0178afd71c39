#include "ui/widgets/view_chooser.h"

#include <QListView>
#include <QStandardItemModel>

namespace tessera {

ViewChooser::ViewChooser(const char* name, const std::vector<std::pair<QString, QWidget*>>& views,
                         const std::function<void()>& onPick)
    : list_(comboBox(say("What to show"), name, {}, onPick)) {
    list_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const auto& [title, view] : views) {
        list_->addItem(title);
        views_->addWidget(view);
    }
    connect(list_, &QComboBox::currentIndexChanged, views_, &QStackedWidget::setCurrentIndex);
    fill(*this, {row({label(say("Show"), "muted"), list_, {}}), {views_, 1}});
}

void ViewChooser::choose(QWidget* view) { list_->setCurrentIndex(views_->indexOf(view)); }

void ViewChooser::offer(QWidget* view, bool offered) {
    const int place = views_->indexOf(view);
    static_cast<QStandardItemModel*>(list_->model())->item(place)->setEnabled(offered);
    static_cast<QListView*>(list_->view())->setRowHidden(place, !offered);
    if (!offered && current() == place) list_->setCurrentIndex(0);
}

}  // namespace tessera
