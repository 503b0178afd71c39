#include <QListWidget>

#include "core/views/front_views.h"
#include "core/views/method_views.h"
#include "tests/window/driver.h"
#include "tests/window/example_files.h"

using namespace tessera;

// Usage: tour_pictures FOLDER. Takes the manual's pictures, of the synthetic examples.
int main(int argc, char** argv) {
    const QTemporaryDir home;
    test::startAfresh(home);
    const QApplication application(argc, argv);
    if (argc != 2) return 2;
    const auto shoot = [&](test::Driver& user, const QString& name) {
        user.settle();
        QTest::qWait(200);
        user.window.grab().save(QDir(argv[1]).filePath(name + ".png"));
    };
    {
        test::Driver user;
        user.click("subscribers");
        shoot(user, "data");
        user.click("run");
        shoot(user, "goal");
        user.showTab("views", test::Front);
        shoot(user, "goal-front");
    }
    {
        test::Driver user;
        user.click("airline");
        user.window.goTo(MainWindow::Prepare);
        shoot(user, "prepare");
        user.click("run");
        user.showTab("views", test::Compare);
        shoot(user, "compare");
        user.window.goTo(MainWindow::Report);
        shoot(user, "report");
    }
    test::Driver user;
    user.window.findChild<QAction*>("dark")->trigger();
    user.click("searches");
    user.click("run");
    user.showTab("views", test::Front);
    user.click("pin");
    user.find<FigureView>("front")->onPick(frontOf(user.study().stages[0]).back());
    user.click("pin");
    shoot(user, "front");
    user.window.findChild<QAction*>("dark")->trigger();
    user.window.goTo(MainWindow::Model);
    shoot(user, "model");
}
