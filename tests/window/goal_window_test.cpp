#include "core/views/goal_views.h"
#include "tests/support/suite.h"
#include "tests/window/example_files.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/grid_view.h"

using namespace tessera;
using namespace tessera::test;

class GoalWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void asksForAGoalAndLeadsWithIt() {
        constexpr int kSubscribers = 4;
        const Scratch folder;
        Driver user;
        user.window.open(qt(exampleFile(folder, kSubscribers, 2000)));
        QVERIFY(user.find<QComboBox>("goalAnswer")->currentText().startsWith("Churn"));
        user.click("run");
        QVERIFY(user.find<QLabel>("finding")->text().endsWith("of churn."));
        QVERIFY(user.shows("Contact them first"));

        // Another point of the front, and then the paper's axes.
        user.showTab("views", Front);
        const int k = user.study().stages[0].adoption->shown.k;
        const int farEnd = goalFrontOf(user.study().stages[0], {k, k}).back();
        auto* front = user.find<FigureView>("front");
        QVERIFY(front->figure().title.find("churn") != std::string::npos);
        front->onPick(farEnd);
        user.settle();
        QCOMPARE(user.study().stages[0].adoption->solution, farEnd);
        QVERIFY(user.find<QLabel>("solution")->text().contains("Churn: "));
        user.pick("axes", 1);
        QCOMPARE(front->figure().title, "Pareto front");

        // A click on another number of segments uses it.
        user.showTab("views", Methods);
        user.pick("methodViews", 3);
        const auto& counts = user.study().stages[0].fit->finding.counts;
        const CountScore other = counts[0].k == countOf(user.study().breakdown.segments) ? counts.back() : counts[0];
        QVERIFY(other.k != countOf(user.study().breakdown.segments));
        auto* splits = user.find<FigureView>("splits");
        QTest::mouseClick(qobject_cast<QAbstractScrollArea*>(splits->plot())->viewport(), Qt::LeftButton, {},
                          *splits->placeOf(other.solution));
        user.settle();
        QCOMPARE(countOf(user.study().breakdown.segments), other.k);

        // A reopened project shows the same, and can take yet another point.
        const double rate = user.study().breakdown.outcomes[0].segments[0].mean.value;
        user.session().save(folder.path("goal.tessera"));
        user.settle();
        user.window.open(qt(folder.path("goal.tessera")));
        user.showTab("views", Front);
        QCOMPARE(user.study().breakdown.outcomes[0].segments[0].mean.value, rate);
        user.click("recommended");
        QCOMPARE(user.study().stages[0].adoption->solution, user.study().stages[0].fit->finding.chosen);

        user.window.goTo(MainWindow::Data);
        user.pick("goalAnswer", 1);
        user.click("run");
        QVERIFY(!user.study().stages[0].fit->finding.goal);
        user.showTab("views", Overview);
        QCOMPARE(user.find<GridView>("outcomeTable")->model()->rowCount(), countOf(user.study().breakdown.segments));
        discardChanges(user);
        user.window.close();
    }
};

TESSERA_SUITE(GoalWindowTest)
#include "goal_window_test.moc"
