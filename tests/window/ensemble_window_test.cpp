#include <QCheckBox>
#include <QListWidget>
#include <QTableView>
#include <QToolButton>

#include "core/recipe/recipe.h"
#include "core/segment/strategies.h"
#include "core/views/front_views.h"
#include "tests/support/suite.h"
#include "tests/window/example_files.h"

namespace tessera {

class EnsembleWindowTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;

    static void set(test::Driver& user, const QString& name, int value) { user.find<QSpinBox>(name)->setValue(value); }
    static void press(test::Driver& user, const QString& name) { user.find<QAbstractButton>(name)->click(); }

    static void layOut(test::Driver& user, int row, const char* method, int count, int minK, int maxK) {
        const QString name = QString("member%1.").arg(row);
        user.pick(name + "method", user.find<QComboBox>(name + "method")->findData(method));
        set(user, name + "count", count);
        set(user, name + "minK", minK);
        set(user, name + "maxK", maxK);
    }

    static Names votersOf(const Study& study) {
        Names voters;
        for (const Solution& solution : study.stages[0].fit->finding.solutions) {
            if (solution.votes()) voters.push_back(fmt::format("{}{}", solution.method, solution.k));
        }
        return voters;
    }

private Q_SLOTS:
    void anEnsembleIsLaidOutRunAndTrimmedWithoutTypingAKey() {
        test::Driver user;
        user.window.open(qt(test::faultFile("customers.csv")));
        user.settle();
        user.window.goTo(MainWindow::Model);
        QVERIFY(user.shows("total spend") || user.shows("Total spend"));
        QCOMPARE(user.find<QLineEdit>("min_share")->text(), "0.025");
        QCOMPARE(user.find<QSpinBox>("member6.maxK")->value(), 8);
        for (int row = 0; row < 5; ++row) press(user, "member2.remove");
        press(user, "member2.copy");
        layOut(user, 1, "kmeans", 10, 3, 6);
        layOut(user, 2, "gmm", 3, 5, 5);
        layOut(user, 3, "spectral", 1, 4, 4);
        press(user, "member3.settings");
        QCOMPARE(user.find<QSpinBox>("spectral.anchors")->value(), 300);
        set(user, "spectral.anchors", 500);
        press(user, "consensus.voting");
        press(user, "consensus.lwea");
        QCOMPARE(user.session().recipe().names(kPoolMembers),
                 Names({"kmeans count=10 k=3..6", "gmm count=3 k=5", "spectral count=1 k=4 anchors=500"}));
        user.click("run");
        Names voters = split(
            "kmeans3 kmeans4 kmeans5 kmeans6 kmeans3 kmeans4 kmeans5 kmeans6 kmeans3 kmeans4 gmm5 gmm5 gmm5 spectral4",
            ' ');
        QCOMPARE(votersOf(user.study()), voters);

        user.window.goTo(MainWindow::Model);
        const auto whole = user.study().stages[0].fit;
        test::clickCell(*user.find<QTableView>("members"), 13);
        user.click("switchMember");
        voters.pop_back();
        QCOMPARE(votersOf(user.study()), voters);
        QVERIFY(user.study().stages[0].fit->whole == whole && !user.session().isStale());
        test::clickCell(*user.find<QTableView>("members"), 10);
        user.click("lookAtMember");
        QCOMPARE(user.study().stages[0].adoption->solution, 10);
        user.showTab("views", test::Methods);
        user.pick("methodViews", 2);
        QCOMPARE(user.find<QTableView>("byK")->model()->rowCount(), 3 + 1);
        user.session().undoStack.undo();
        user.session().undoStack.undo();
        user.settle();
        QCOMPARE(user.study().stages[0].fit, whole);
    }

    void aTemplateFillsTheRowsAndThePresetsOwnComeBack() {
        test::Driver user;
        user.window.open(qt(test::exampleFile(scratch_, 2, 300)));
        user.settle();
        user.window.goTo(MainWindow::Model);
        QCOMPARE(user.find<QSpinBox>("member1.count")->value(), 20);
        user.pick("template", 3);
        QCOMPARE(user.find<QSpinBox>("member1.count")->value(), 5);
        press(user, "member1.on");
        QCOMPARE(user.session().recipe().names(kPoolMembers), Names{"kmeans count=5 k=3..7 features=0.7 off"});
        user.pick("template", 1);
        QVERIFY(!user.session().recipe().isSet(kPoolMembers) && user.find<QCheckBox>("member1.on")->isChecked());
    }

    void onlyAPlainClickChoosesAndPinnedPointsKeepTheirLooks() {
        test::Driver user;
        user.openAndRun(test::exampleFile(scratch_, 2, 1200));
        const int recommended = user.study().stages[0].adoption->solution;
        user.showTab("views", test::Methods);
        test::clickCell(*user.find<QTableView>("metrics"), 0, 0, Qt::RightButton);
        user.showTab("views", test::Front);
        auto* view = user.find<FigureView>("front");
        QWidget* plot = qobject_cast<QAbstractScrollArea*>(view->plot())->viewport();
        Rows front = frontOf(user.study().stages[0]);
        std::erase(front, recommended);
        const QPoint place = *view->placeOf(front[0]);
        QTest::mouseClick(plot, Qt::LeftButton, {}, place);
        QTest::mouseDClick(plot, Qt::LeftButton, {}, place);
        QTest::mouseRelease(plot, Qt::LeftButton, {}, place);
        QVERIFY(user.shows("Recommended: "));
        QCOMPARE(user.study().stages[0].adoption->solution, recommended);

        const auto before = user.study().segments();
        user.click("pin");
        view->onPick(front[0]);
        user.click("pin");
        int kept = 0;
        for (const Segment& segment : user.study().segments()) {
            const auto same = std::ranges::find(before, segment.code, &Segment::code);
            kept += toInt(same != before.end() && same->colour == segment.colour &&
                          same->wording.name == segment.wording.name);
        }
        QVERIFY(kept >= 2);
        const FlowChart flow = std::get<FlowChart>(user.find<FigureView>("flow")->figure().chart);
        QVERIFY(flow.left[0].name.ends_with(before[0].wording.name));
        user.pick("pinned", 1);
        QCOMPARE(user.find<QTableView>("pinnedProfiles")->model()->index(0, 1).data().toString(),
                 qt(grouped(toReal(before[0].size))));

        set(user, "frontMinK", 4);
        set(user, "frontMaxK", 4);
        user.settle();
        for (const Series& series : view->figure().series()) {
            for (const int id : series.name == "Pareto front" ? series.ids : std::vector<int>())
                QCOMPARE(user.study().stages[0].solution(id).k, 4);
        }
        QTest::keyClick(view->plot(), Qt::Key_Plus);
        QVERIFY(std::get<XyChart>(view->visibleFigure().chart).zoom);
        user.choosePaths({qt(scratch_.path("front.svg"))});
        user.click("saveChart");
        QVERIFY(test::contentOf(scratch_.path("front.svg")).find("bold\">Pareto front</text>") != std::string::npos);
        user.click("fit");
        QVERIFY(!std::get<XyChart>(view->visibleFigure().chart).zoom);
    }

    void theRadarHighlightsASegmentAndKeepsWhatDefinesIt() {
        test::Driver user;
        user.openAndRun(test::exampleFile(scratch_, 2, 1200));
        user.session().setRecipe(Settings(user.session().recipe()).set(kRadarAxes, Names{user.study().features[0]}),
                                 "Axes");
        user.showTab("views", test::Compare);
        user.session().select({1});
        const auto radar = std::get<RadarChart>(user.find<FigureView>("radar")->figure().chart);
        QVERIFY(radar.axes.size() == 3 || radar.axes.size() == 4);
        QCOMPARE(std::ranges::count(radar.series, false, &Series::faint), 2);
        QVERIFY(radar.series.end()[-2].name.starts_with("2 "));
        const auto strongest = std::ranges::max(user.study().breakdown.traits, {}, [](const Trait& trait) {
            return trait.input ? std::abs(trait.segments[1].effect) : 0;
        });
        QCOMPARE(std::ranges::count(radar.axes, strongest.title()), 1);
    }
};

TESSERA_SUITE(EnsembleWindowTest)

}  // namespace tessera

#include "ensemble_window_test.moc"
