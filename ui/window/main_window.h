#pragma once

#include <QMainWindow>

#include "core/base/time_left.h"
#include "core/examples/examples.h"
#include "ui/session/recovery.h"

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace tessera {

/// The flow from data to report, with the menus and the one Run button.
class MainWindow : public QMainWindow {
public:
    enum Step : std::uint8_t { Data, Prepare, Model, Explore, Report };

    MainWindow();
    ~MainWindow() override;

    /// A data file or a project. Unsaved work is asked about first.
    void open(const QString& path);
    void goTo(Step step);
    Session& session() { return session_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* buildTopBar();
    QWidget* buildPages();
    /// Another project starts on fresh pages, without the last one's tabs, sorting and filters.
    void renewPages();
    void buildStatusBar();
    void buildMenus();
    void showState();

    void browse();
    void connectDatabase();
    void tryExample(const Example& example);
    void choosePreset();
    void run();
    void cancel();
    void save(bool askPath, const std::function<void()>& then = {});
    /// Goes on at once if nothing would be lost, and otherwise as the user decides.
    void afterSaving(const std::function<void()>& then);

    Session session_;
    Recovery recovery_{session_};
    QTabBar* flow_ = nullptr;
    QStackedWidget* pages_ = nullptr;
    QStackedWidget* dataPages_ = nullptr;
    QComboBox* preset_ = nullptr;
    QPushButton* run_ = nullptr;
    QPushButton* cancel_ = nullptr;
    QProgressBar* progress_ = nullptr;
    QLabel* step_ = nullptr;
    TimeLeft timeLeft_;
    QWidget* failure_ = nullptr;
    QList<QAction*> needProject_;
    bool pagesWereUsed_ = false;
    bool mayClose_ = false;
};

}  // namespace tessera
