#include <QListWidget>
#include <QMenu>
#include <QTableView>

#include "core/base/labels.h"
#include "core/recipe/recipe.h"
#include "core/segment/fit_classifier.h"
#include "core/study/edits.h"
#include "core/views/segment_views.h"
#include "tests/support/suite.h"
#include "tests/window/example_files.h"

namespace tessera {

/// A user who does anything in any order, and after each step checks all that is in sight.
class Walker {
public:
    explicit Walker(Seed seed) : random_(seed) {
        files_ = {test::exampleFile(scratch_, 0, 500), test::exampleFile(scratch_, 1, 2000),
                  test::exampleFile(scratch_, 2, 400)};
        user_.openAndRun(files_[0]);
    }

    /// Gives the step's name.
    std::string step() {
        using Move = std::pair<const char*, void (Walker::*)()>;
        static constexpr std::array kMoves{Move{"open", &Walker::openAnother},
                                           Move{"run", &Walker::runAnother},
                                           Move{"cancel", &Walker::cancelRun},
                                           Move{"level", &Walker::changeLevel},
                                           Move{"view", &Walker::changeView},
                                           Move{"view", &Walker::changeView},
                                           Move{"choose", &Walker::choose},
                                           Move{"choose", &Walker::choose},
                                           Move{"pin", &Walker::pin},
                                           Move{"merge", &Walker::merge},
                                           Move{"rename", &Walker::rename},
                                           Move{"switch", &Walker::switchMember},
                                           Move{"undo", &Walker::undo},
                                           Move{"undo", &Walker::undo},
                                           Move{"redo", &Walker::redo},
                                           Move{"filter", &Walker::filterFront},
                                           Move{"export", &Walker::exportFiltered},
                                           Move{"reopen", &Walker::saveAndReopen}};
        const auto& [name, take] = kMoves[random_.below(kMoves.size())];
        (this->*take)();
        user_.settle();
        if (!session().study()) user_.click("run");
        return name;
    }

    void check() {
        for (const Notice& problem : session().problems(Notice::Topic::Result)) QFAIL(problem.text.c_str());
        checkCharts();
        checkSizes();
        checkSolutionInUse();
    }

private:
    Session& session() { return user_.session(); }
    const Study& study() { return user_.study(); }

    template <class Widget>
    Widget* inSight(const QString& name) {
        for (QWidget* widget : user_.window.findChildren<QWidget*>(name)) {
            if (widget->isVisible()) return dynamic_cast<Widget*>(widget);
        }
        return nullptr;
    }

    void show(int view) {
        user_.window.goTo(MainWindow::Explore);
        user_.showTab("views", view);
    }

    const Stage& shownStage() {
        const auto* level = user_.window.findChild<QComboBox*>("level");
        const auto found = std::ranges::find(study().stages, currentKey(*level), &Stage::key);
        return found == study().stages.end() ? study().stages.back() : *found;
    }

    void openAnother() {
        if (session().isModified()) test::discardChanges(user_);
        user_.openAndRun(files_[random_.below(std::ssize(files_))]);
    }

    void askAnother() {
        session().setRecipe(Settings(session().recipe())
                                .set(kSeed, toReal(random_.below(1000)))
                                .set(kSegmentCount, random_.below(2) == 0 ? 0 : toReal(3 + random_.below(3))),
                            "Settings");
    }

    void runAnother() {
        askAnother();
        user_.click("run");
    }

    void cancelRun() {
        const auto before = session().study();
        askAnother();
        session().run();
        session().jobs.cancelForeground();
        user_.settle();
        QCOMPARE(study().placement, before->placement);
    }

    void changeLevel() {
        user_.window.goTo(MainWindow::Explore);
        user_.settle();
        if (const auto* level = inSight<QComboBox>("level")) user_.pick("level", toInt(random_.below(level->count())));
    }

    void changeView() {
        show(toInt(random_.below(test::Methods + 1)));
        if (random_.below(5) == 0) user_.window.goTo(MainWindow::Model);
    }

    void choose() {
        show(test::Front);
        auto* view = user_.find<FigureView>("front");
        const auto all = view->figure().series();
        const auto& ids = all[random_.below(std::ssize(all))].ids;
        const int id = ids[random_.below(std::ssize(ids))];
        if (shownStage().solution(id).k > 1) view->onPick(id);
    }

    void pin() {
        show(test::Front);
        user_.click("pin");
    }

    void merge() {
        const auto& siblings = shownStage().breakdown.segments;
        if (siblings.size() > 2 && !study().stageDividing(siblings[0].code) && !study().stageDividing(siblings[1].code))
            session().setRecipe(withMerge(session().recipe(), siblings[1].code, siblings[0].code), "Merge");
    }

    void rename() {
        const std::string code = study().placement->codes[random_.below(std::ssize(study().placement->codes))];
        session().setRecipe(
            Settings(session().recipe()).setEntry(kNames, code, fmt::format("Ours {}", random_.below(1000))), "Rename");
    }

    void switchMember() {
        user_.window.goTo(MainWindow::Model);
        auto* members = user_.find<QTableView>("members");
        test::clickCell(*members, toInt(random_.below(members->model()->rowCount())));
        user_.click("switchMember");
    }

    void undo() { session().undoStack.undo(); }
    void redo() { session().undoStack.redo(); }

    void filterFront() {
        show(test::Front);
        user_.find<QSpinBox>(random_.below(2) == 0 ? "frontMinK" : "frontMaxK")->setValue(toInt(2 + random_.below(7)));
    }

    void exportFiltered() {
        show(test::Customers);
        session().select({});
        const Segment segment = study().segments()[random_.below(std::ssize(study().breakdown.segments))];
        user_.type("filter", qt("segment = '" + segment.code + "'"));
        const std::string path = scratch_.path(fmt::format("list{}.csv", ++written_));
        user_.choosePaths({qt(path)});
        user_.click("exportRows");
        const Table listed = importFile(path, {}, {}).table;
        QCOMPARE(listed.rowCount(), segment.size);
        QCOMPARE(listed.columns().end()[-1].size(), segment.size);
        QVERIFY(test::contentOf(path).find(segment.wording.name) != std::string::npos);
    }

    void saveAndReopen() {
        const auto before = session().study();
        const std::string path = scratch_.path("walk.tessera");
        session().save(path);
        user_.settle();
        user_.window.open(qt(path));
        user_.settle();
        QCOMPARE(study().placement->segment, before->placement->segment);
        QVERIFY(std::ranges::equal(
            study().segments(), before->segments(), {}, [](const Segment& s) { return titleOf(s); },
            [](const Segment& s) { return titleOf(s); }));
    }

    void checkCharts() {
        for (QFrame* frame : user_.window.findChildren<QFrame*>()) {
            const auto* view = dynamic_cast<FigureView*>(frame);
            if (view == nullptr || !view->isVisible() || !std::holds_alternative<XyChart>(view->figure().chart))
                continue;
            for (const Series& series : view->figure().series()) {
                // A figure that rests on too few customers is not drawn.
                if (std::ranges::any_of(series.y, [](double y) { return std::isnan(y); })) continue;
                for (const int id : series.ids)
                    QVERIFY2(view->plot()->rect().contains(*view->placeOf(id)), view->figure().title.c_str());
            }
        }
    }

    void checkSizes() {
        const auto segments = study().segments();
        QVERIFY(std::ranges::equal(segments, clusterSizes(study().placement->segment), {}, &Segment::size));
        if (const auto* list = inSight<QListWidget>("segments")) {
            QCOMPARE(list->count(), countOf(segments) + 1);
            for (const Segment& segment : segments)
                QCOMPARE(list->findItems(qt(titleOf(segment) + "\n" + grouped(toReal(segment.size)) + " "),
                                         Qt::MatchStartsWith)
                             .size(),
                         1);
        }
        if (const auto* table = inSight<QTableView>("segmentTable")) {
            const bool all = currentKey(*user_.window.findChild<QComboBox*>("level")).empty();
            const Breakdown& breakdown = all ? study().breakdown : shownStage().breakdown;
            const auto shown = gather(breakdown.segments, breakdown.ranked());
            QCOMPARE(table->model()->rowCount(), countOf(shown));
            for (int s = 0; s < countOf(shown); ++s)
                QCOMPARE(table->model()->index(s, 1).data().toString(), qt(grouped(toReal(shown[s].size))));
        }
    }

    void checkSolutionInUse() {
        for (const Stage& stage : study().stages) {
            QCOMPARE(stage.adoption->solution, solutionAskedOf(stage, session().recipe()));
            QCOMPARE(stage.fit->membersOff(), membersOffIn(stage.key(), session().recipe()));
            if (stage.adoption->solution == stage.fit->finding.chosen)
                QVERIFY(shareReproduced(stage.solution(stage.adoption->solution).labels,
                                        stage.adoption->shown.labels) >= kFaithful);
        }
        if (const auto* front = inSight<FigureView>("front"))
            QCOMPARE(front->figure().series().back().ids, std::vector{shownStage().adoption->solution});
    }

    test::Scratch scratch_;
    test::Driver user_;
    Random random_;
    Names files_;
    int written_ = 0;
};

class RandomWalkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyViewDescribesTheStudyInUse() {
        constexpr int kSteps = 200;
        Walker walker(qEnvironmentVariableIntValue("TESSERA_WALK_SEED"));
        Names taken;
        while (countOf(taken) < kSteps && !QTest::currentTestFailed()) {
            taken.push_back(walker.step());
            walker.check();
        }
        QVERIFY2(!QTest::currentTestFailed(), join(taken).c_str());
    }
};

TESSERA_SUITE(RandomWalkTest)

}  // namespace tessera

#include "random_walk_test.moc"
