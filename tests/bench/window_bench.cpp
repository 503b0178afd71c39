#include <QTemporaryDir>
#include <iostream>

#include "core/base/stopwatch.h"
#include "core/recipe/recipe.h"
#include "core/views/front_views.h"
#include "core/views/method_views.h"
#include "tests/window/driver.h"
#include "tests/window/example_files.h"

namespace {

using namespace tessera;

/// The longest time for which the event loop did not turn.
class StallWatch {
public:
    StallWatch() {
        QObject::connect(&timer_, &QTimer::timeout,
                         [this] { longest_ = std::max(longest_, std::exchange(since_, {}).seconds()); });
        timer_.start(1);
    }

    void measure(const char* work, const std::function<void()>& act) {
        std::tie(longest_, since_) = std::pair(0, Stopwatch());
        const Stopwatch whole;
        act();
        std::cout << fmt::format("| {} | {:.2f} s | {:.0f} ms |", work, whole.seconds(), 1000 * longest_) << '\n';
    }

private:
    QTimer timer_;
    Stopwatch since_;
    double longest_ = 0;
};

double slowestCancel(test::Driver& user, double runSeconds) {
    double slowest = 0;
    for (int twentieth = 0; twentieth < 18; ++twentieth) {
        user.session().run();
        QTest::qWait(toInt(50 * runSeconds * twentieth));
        const Stopwatch stopwatch;
        user.session().jobs.cancelForeground();
        while (!user.session().jobs.isIdle()) QTest::qWait(1);
        slowest = std::max(slowest, stopwatch.seconds());
    }
    return slowest;
}

}  // namespace

// Usage: window_bench LARGE.csv FOLDER
int main(int argc, char** argv) try {
    const Stopwatch launch;
    const QTemporaryDir home;
    test::startAfresh(home);
    const QApplication application(argc, argv);
    test::Driver user;
    if (!QTest::qWaitForWindowExposed(&user.window) || argc != 3) return 2;
    std::cout << fmt::format(
        "| In the window, 1,000,000 × 8 | Time | Longest stall |\n|---|---|---|\n| From main() to the start page | "
        "{:.2f} s | |\n",
        launch.seconds());
    StallWatch watch;
    watch.measure("Import", [&] {
        user.window.open(argv[1]);
        user.settle();
    });
    const Stopwatch run;
    watch.measure("Run, to the overview", [&] { user.click("run"); });
    const double runSeconds = run.seconds();
    watch.measure("Every other view", [&] {
        using enum test::View;
        for (const int view : {OneSegment, Compare, Profile, Distributions, Customers, History, Methods, Front})
            user.showTab("views", view);
    });
    const Stage stage = user.study().stages[0];
    auto* front = user.find<FigureView>("front");
    auto* about = user.find<QLabel>("solution");
    watch.measure("Another point of the front, shown", [&] {
        const QString before = about->text();
        front->onPick(frontOf(stage).back() == stage.adoption->solution ? 0 : frontOf(stage).back());
        while (about->text() == before) QTest::qWait(1);
        user.window.repaint();
    });
    watch.measure("The same, with every customer assigned", [&] { user.settle(); });
    user.showTab("views", test::Overview);
    watch.measure("A segment by rule", [&] {
        user.session().setRecipe(withRule(user.session().recipe(), "High", "x1 > 2"), "Rule");
        user.settle();
    });
    user.window.goTo(MainWindow::Report);
    user.settle();
    for (const char* name : {"pdf", "segments.csv"}) {
        user.choosePaths({home.filePath(QString("export.") + name)});
        QTest::mouseClick(user.find(name), Qt::LeftButton);
        watch.measure(fmt::format("Export: {}", name).c_str(), [&] { user.settle(); });
    }
    watch.measure("Another file, after this one", [&] {
        user.session().openData(argv[1]);
        user.settle();
    });
    std::cout << fmt::format("| Cancel until idle, the slowest of 18 moments | {:.2f} s | |\n",
                             slowestCancel(user, runSeconds));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
