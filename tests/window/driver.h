#pragma once

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QTabWidget>
#include <QTest>

#include "tests/support/home.h"
#include "ui/plots/figure_view.h"
#include "ui/window/main_window.h"

namespace tessera::test {

/// Works the window as a user does.
class Driver {
public:
    explicit Driver(QSize size = {1366, 768}) {
        window.resize(size);
        window.show();
        window.activateWindow();
    }

    Session& session() { return window.session(); }
    const Study& study() { return *session().study(); }

    /// Until no job is at work, and the pages have caught up.
    void settle() {
        for (int calm = 0; calm < 6; calm = session().jobs.isIdle() ? calm + 1 : 0) QTest::qWait(3);
    }

    /// The widget of that name that can be seen.
    template <class Widget = QWidget>
    Widget* find(const QString& name) {
        settle();
        for (QWidget* widget : window.findChildren<QWidget*>(name)) {
            if (auto* wanted = dynamic_cast<Widget*>(widget); wanted && widget->isVisible()) return wanted;
        }
        throw std::runtime_error("No widget is shown under the name " + name.toStdString());
    }

    void click(const QString& name) {
        QTest::mouseClick(find(name), Qt::LeftButton);
        settle();
    }

    void showTab(const QString& tabs, int place) {
        find<QTabWidget>(tabs)->setCurrentIndex(place);
        settle();
    }

    void pick(const QString& name, int place) {
        auto* box = find<QComboBox>(name);
        box->setCurrentIndex(place);
        Q_EMIT box->activated(place);
        settle();
    }

    void type(const QString& name, const QString& text) {
        QWidget* field = find(name);
        QTest::keySequence(field, QKeySequence::SelectAll);
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        settle();
    }

    /// Whether some label that can be seen holds these words.
    bool shows(const QString& words) {
        settle();
        return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* text) {
            return text->isVisible() && text->text().contains(words);
        });
    }

    /// Answers the next dialog that opens.
    void onDialog(const std::function<void(QDialog&)>& answer) {
        QTimer::singleShot(5, &window, [this, answer] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            dialog ? answer(*dialog) : onDialog(answer);
        });
    }

    /// Answers the next file dialogs, one path each.
    void choosePaths(QStringList paths) {
        onDialog([this, paths](QDialog& dialog) mutable {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(paths.takeFirst());
            if (!paths.isEmpty()) choosePaths(paths);
            dialog.accept();
        });
    }

    void openAndRun(const std::string& path) {
        window.open(qt(path));
        click("run");
    }

    MainWindow window;
};

}  // namespace tessera::test
