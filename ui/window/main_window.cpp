#include "ui/window/main_window.h"

#include <QApplication>
#include <QDir>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressBar>
#include <QSettings>
#include <QStackedWidget>
#include <QStandardPaths>
#include <QStatusBar>
#include <QTabBar>

#include "core/files/outputs.h"
#include "core/io/csv_writer.h"
#include "core/recipe/recipe.h"
#include "ui/deliver/deliver_page.h"
#include "ui/explore/explore_page.h"
#include "ui/pages/database_dialog.h"
#include "ui/pages/page.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/theme.h"
#include "ui/window/manual.h"
#include "ui/window/start_page.h"

namespace tessera {
namespace {

QStringList recentFiles() { return QSettings().value("recent").toStringList(); }

void remember(const QString& path) {
    QStringList recent = recentFiles();
    recent.prepend(QFileInfo(path).absoluteFilePath());
    recent.removeDuplicates();
    QSettings().setValue("recent", recent.mid(0, 8));
}

/// A field hands its value over only when it loses the focus.
void finishTyping() {
    if (QWidget* field = QApplication::focusWidget()) field->clearFocus();
}

}  // namespace

MainWindow::MainWindow() {
    applyTheme(QSettings().value("dark").toBool());
    setWindowIcon(QIcon(":/icons/tessera.png"));
    setAcceptDrops(true);
    auto* failure = new NoticeList([this](const Remedy& remedy) {
        if (const auto recipe = remedied(this, remedy, session_.recipe(), recipeParams(), {}))
            session_.setRecipe(*recipe, qt(remedy.label));
        failure_->hide();
    });
    failure->setObjectName("failure");
    failure_ = row({{failure, 1}, button(say("Dismiss"), "dismiss", [this] { failure_->hide(); })});
    failure_->setContentsMargins(kSpacing, kSpacing, kSpacing, 0);
    failure_->hide();
    const auto warn = [this, failure](const Notice& notice) {
        failure->setNotices({notice});
        failure_->show();
    };
    connect(&session_.jobs, &Jobs::failed, this, warn);
    connect(&session_, &Session::warned, this, warn);
    QWidget* top = buildTopBar();
    setCentralWidget(column({top, failure_, {buildPages(), 1}}));
    centralWidget()->layout()->setSpacing(0);
    buildStatusBar();
    buildMenus();

    for (const auto signal : {&Session::dataChanged, &Session::recipeChanged, &Session::modifiedChanged})
        connect(&session_, signal, this, &MainWindow::showState);
    connect(&session_.jobs, &Jobs::changed, this, &MainWindow::showState);
    connect(&session_, &Session::resultsWanted, this, [this] { goTo(Explore); });
    connect(&session_, &Session::replaced, this, [this] {
        failure_->hide();
        dataPages_->setCurrentIndex(1);
        goTo(Data);
        if (pagesWereUsed_) renewPages();
    });
    connect(flow_, &QTabBar::currentChanged, this,
            [this](int step) { pagesWereUsed_ = pagesWereUsed_ || step != Data; });
    resize(1340, 720);
    restoreGeometry(QSettings().value("geometry").toByteArray());
    showState();
}

MainWindow::~MainWindow() {
    // The pages refer to the session, which as a member would go before them.
    session_.jobs.disconnect(this);
    session_.undoStack.disconnect();
    delete takeCentralWidget();
}

QWidget* MainWindow::buildTopBar() {
    flow_ = new QTabBar;
    flow_->setObjectName("flow");
    flow_->setAccessibleName(say("Steps"));
    flow_->setDrawBase(false);
    flow_->setExpanding(false);
    for (const QString& step : {say("Data"), say("Prepare"), say("Model"), say("Explore"), say("Report")})
        flow_->addTab(QString("%1  %2").arg(flow_->count() + 1).arg(step));
    preset_ = comboBox(qt(translated(presetParam().label)), "preset", {}, [this] { choosePreset(); });
    preset_->setMinimumContentsLength(22);
    addChoices(*preset_, presetParam());
    run_ = button(say("Run"), "run", [this] { run(); }, "primary");
    QLabel* kind = label(preset_->accessibleName(), "muted");
    kind->setWordWrap(false);
    QWidget* bar = row({flow_, {}, kind, preset_, run_});
    bar->setObjectName("topBar");
    bar->setAttribute(Qt::WA_StyledBackground);
    bar->setContentsMargins(kSpacing, 0, kSpacing, 0);
    return bar;
}

QWidget* MainWindow::buildPages() {
    const StartActions actions{[this] { browse(); }, [this] { connectDatabase(); },
                               [this](const QString& path) { open(path); },
                               [this](const Example& example) { tryExample(example); },
                               [this](const QString& path) { recovery_.restore(path); }};
    dataPages_ = new QStackedWidget;
    dataPages_->addWidget(startPage(actions, recentFiles(), Recovery::orphans()));
    dataPages_->addWidget(dataPage(session_));
    pages_ = new QStackedWidget;
    for (QWidget* page : std::initializer_list<QWidget*>{dataPages_, preparePage(session_), modelPage(session_),
                                                         explorePage(session_), deliverPage(session_)})
        pages_->addWidget(page);
    connect(flow_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
    return pages_;
}

void MainWindow::renewPages() {
    const auto renew = [this](Step step, QWidget* page) {
        delete pages_->widget(step);
        pages_->insertWidget(step, page);
    };
    // The Model page shows only what the session holds, and would be slow to build again.
    renew(Prepare, preparePage(session_));
    renew(Explore, explorePage(session_));
    renew(Report, deliverPage(session_));
    pagesWereUsed_ = false;
}

void MainWindow::buildStatusBar() {
    step_ = label({});
    step_->setWordWrap(false);
    progress_ = new QProgressBar;
    progress_->setAccessibleName(say("Progress"));
    progress_->setTextVisible(false);
    progress_->setFixedSize(220, 6);
    cancel_ = button(say("Cancel"), "cancel", [this] { cancel(); });
    for (QWidget* widget : std::initializer_list<QWidget*>{step_, progress_, cancel_})
        statusBar()->addPermanentWidget(widget);
    statusBar()->setFixedHeight(cancel_->sizeHint().height() + 6);
    connect(&session_.jobs, &Jobs::progressed, this, [this](const QString& step, double done) {
        step_->setText(qt(timeLeft_.describe(step.toStdString(), done)) + "…");
        progress_->setValue(toInt(100 * done));
    });
    connect(&session_, &Session::announced, this,
            [this](const QString& news) { statusBar()->showMessage(news, 8000); });
}

void MainWindow::buildMenus() {
    QMenu* file = menuBar()->addMenu(say("&File"));
    file->addAction(say("&Open…"), QKeySequence::Open, this, [this] { browse(); });
    QMenu* recent = file->addMenu(say("Open &recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles())
            recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { open(path); });
    });
    file->addAction(say("Read a &database…"), this, [this] { connectDatabase(); });
    QMenu* samples = file->addMenu(say("Synthetic &examples"));
    for (const Example& example : examples())
        samples->addAction(qt(translated(example.label)), this, [this, &example] { tryExample(example); });
    file->addSeparator();
    needProject_ = {
        file->addAction(say("&Save project"), QKeySequence::Save, this, [this] { save(false); }),
        file->addAction(say("Save project &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { save(true); }),
        file->addAction(say("E&xport…"), Qt::CTRL | Qt::Key_E, this, [this] { goTo(Report); })};
    file->addSeparator();
    file->addAction(say("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    QMenu* edit = menuBar()->addMenu(say("&Edit"));
    edit->addActions({session_.undoStack.createUndoAction(this), session_.undoStack.createRedoAction(this)});
    edit->actions()[0]->setShortcuts(QKeySequence::Undo);
    edit->actions()[1]->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addAction(say("&Clear the selection"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, this,
                    [this] { session_.select({}); });

    QMenu* view = menuBar()->addMenu(say("&View"));
    for (int step = 0; step < flow_->count(); ++step)
        view->addAction(flow_->tabText(step).mid(3), QKeySequence(QString("Ctrl+%1").arg(step + 1)), this,
                        [this, step] { flow_->setCurrentIndex(step); });
    view->addSeparator();
    QAction* dark = view->addAction(say("&Dark theme"), Qt::CTRL | Qt::Key_D, this, [](bool on) {
        QSettings().setValue("dark", on);
        applyTheme(on);
    });
    dark->setObjectName("dark");
    dark->setCheckable(true);
    dark->setChecked(QSettings().value("dark").toBool());

    QMenu* study = menuBar()->addMenu(say("&Study"));
    study->addAction(say("&Run"), this, [this] { run(); })->setShortcuts({Qt::CTRL | Qt::Key_R, Qt::Key_F5});
    study->addAction(say("&Cancel"), Qt::Key_Escape, this, [this] { cancel(); });
    QMenu* help = menuBar()->addMenu(say("&Help"));
    help->addAction(say("&Manual"), QKeySequence::HelpContents, this, [this] { showManual(*this, "tour.md"); })
        ->setObjectName("manual");
    help->addAction(say("&Formulas"), this, [this] { showManual(*this, "formulas.md"); })->setObjectName("formulaHelp");
    help->addAction(say("&About Tessera"), this, [this] {
        QMessageBox::about(this, say("About Tessera"),
                           say("Tessera {} finds, tests and explains customer segments. It is free software under the "
                               "GNU GPL, version 3.",
                               TESSERA_VERSION));
    });
}

void MainWindow::showState() {
    const Project& project = session_.project();
    const QString name = session_.path().empty() ? qt(project.dataName()) : QFileInfo(qt(session_.path())).fileName();
    setWindowTitle(name.isEmpty() ? "Tessera[*]" : name + "[*] – Tessera");
    setWindowModified(session_.isModified());
    preset_->setCurrentIndex(preset_->findData(qt(session_.recipe().text(presetParam()))));
    const bool hasData = session_.data() || session_.jobs.isRunning("data");
    preset_->setEnabled(hasData);
    run_->setEnabled(hasData);
    for (QAction* action : std::as_const(needProject_)) action->setEnabled(!project.data.empty());
    for (QWidget* widget : std::initializer_list<QWidget*>{step_, progress_, cancel_})
        widget->setVisible(session_.jobs.isBusy());
}

void MainWindow::goTo(Step step) { flow_->setCurrentIndex(step); }

void MainWindow::open(const QString& path) {
    afterSaving([this, path] {
        if (QFileInfo::exists(path)) remember(path);
        if (isProjectPath(path.toStdString())) {
            session_.openProject(path.toStdString());
        } else {
            session_.openData(path.toStdString());
        }
    });
}

void MainWindow::browse() {
    if (const std::string path = askOpenPath(this, say("Open"), true); !path.empty()) open(qt(path));
}

void MainWindow::connectDatabase() {
    Settings recipe;
    if (const std::string address = askDatabase(this, {}, recipe); !address.empty())
        afterSaving([this, address, recipe] { session_.openData(address, recipe); });
}

void MainWindow::tryExample(const Example& example) {
    const auto write = [&example](const RunContext& context) {
        QString path = QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation))
                           .filePath(qt("synthetic-" + example.key + ".csv"));
        Outputs outputs;
        writeCsv(example.make({example.usualRows, 1}), outputs.open(path.toStdString()), context);
        outputs.commit();
        return path;
    };
    session_.jobs.run({"open", this, true}, write, [this](const QString& written) { open(written); });
}

void MainWindow::choosePreset() {
    session_.setRecipe(Settings(session_.recipe()).set(presetParam(), currentKey(*preset_)), preset_->accessibleName());
}

void MainWindow::run() {
    finishTyping();
    if (!run_->isEnabled()) return;
    // The Model page shows the run's steps to those who are there.
    if (flow_->currentIndex() != Model) goTo(Explore);
    session_.run();
}

void MainWindow::cancel() {
    if (session_.jobs.isBusy()) Q_EMIT session_.announced(say("Cancelled. Nothing was changed."));
    session_.jobs.cancelForeground();
}

void MainWindow::save(bool askPath, const std::function<void()>& then) {
    finishTyping();
    std::string path = session_.path();
    if (askPath || path.empty())
        path = askSavePath(this, say("Save the project"),
                           QFileInfo(qt(session_.project().dataName())).completeBaseName() + ".tessera",
                           say("Tessera project (*.tessera)"));
    if (path.empty()) return;
    session_.save(path, [path, then] {
        remember(qt(path));
        if (then) then();
    });
}

void MainWindow::afterSaving(const std::function<void()>& then) {
    const auto buttons = QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel;
    const auto answer = session_.isModified()
                            ? QMessageBox::question(this, "Tessera", say("Save the changes to this project first?"),
                                                    buttons, QMessageBox::Save)
                            : QMessageBox::Discard;
    if (answer == QMessageBox::Save) save(false, then);
    if (answer == QMessageBox::Discard) then();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!mayClose_) {
        afterSaving([this] {
            mayClose_ = true;
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
    }
    event->setAccepted(mayClose_);
    if (!mayClose_) return;
    session_.jobs.cancelForeground();
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, so that a question does not hold up the program that the file was dragged from.
    QMetaObject::invokeMethod(
        this, [this, path = event->mimeData()->urls().value(0).toLocalFile()] { open(path); }, Qt::QueuedConnection);
}

}  // namespace tessera
