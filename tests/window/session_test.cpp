#include <QSignalSpy>
#include <semaphore>

#include "core/recipe/recipe.h"
#include "tests/support/suite.h"
#include "tests/window/example_files.h"

namespace tessera {

class JobsTest : public QObject {
    Q_OBJECT

    static int untilStopped(const RunContext& context) {
        while (true) {
            context.checkStop();
            std::this_thread::yield();
        }
    }

private Q_SLOTS:
    void theNewestOfALaneWinsAndOtherLanesGoOn() {
        Jobs jobs;
        std::vector<int> results;
        const auto keep = [&](int result) { results.push_back(result); };
        std::binary_semaphore late(0);
        // It never looks at its stop, and still its result must not arrive.
        jobs.run({"a", this}, [&](const RunContext&) { return late.acquire(), 1; }, keep);
        jobs.run({"b", this}, [](const RunContext&) { return 2; }, keep);
        jobs.run({"a", this}, [](const RunContext&) { return 3; }, keep);
        QTRY_COMPARE(results.size(), 2U);
        late.release();
        QTRY_VERIFY(jobs.isIdle());
        std::ranges::sort(results);
        QCOMPARE(results, std::vector({2, 3}));
    }

    void cancellingStopsOnlyTheForegroundAndIsNoFailure() {
        Jobs jobs;
        const QSignalSpy failures(&jobs, &Jobs::failed);
        jobs.run({"front", this, true}, untilStopped, [](int) { QFAIL("It was cancelled."); });
        jobs.run({"back", this}, untilStopped, [](int) { QFAIL("It never ends."); });
        QVERIFY(jobs.isBusy());
        jobs.cancelForeground();
        QVERIFY(!jobs.isBusy() && jobs.isRunning("back"));
        jobs.cancel("back");
        QTRY_VERIFY(jobs.isIdle());
        QCOMPARE(failures.count(), 0);
    }

    void aFailureComesWithItsCodeOnTheWindowsThreadAndNeverToAnOwnerThatIsGone() {
        Jobs jobs;
        Names codes;
        const auto fail = [](const RunContext&) -> int { throw InputError("No.", "refused"); };
        const auto note = [&, home = std::this_thread::get_id()](const Notice& failure) {
            codes.push_back(std::this_thread::get_id() == home ? failure.code : "elsewhere");
        };
        auto gone = std::make_unique<QObject>();
        jobs.run({"a", gone.get(), false, note}, fail, [](int) {});
        gone.reset();
        jobs.run({"b", this, false, note}, fail, [](int) {});
        QTRY_VERIFY(jobs.isIdle());
        QCOMPARE(codes, Names{"refused"});
    }
};

class SessionTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;

    static void settle(const Session& session) {
        QVERIFY(QTest::qWaitFor([&] { return session.jobs.isIdle(); }, 120'000));
    }

    static void openAndRun(Session& session) {
        session.openData(test::faultFile("customers.csv"), Settings().set(kSegmentCount, 3.0));
        session.run();
        settle(session);
    }

private Q_SLOTS:
    void aRunWaitsForItsDataAndCanBeUndone() {
        Session session;
        openAndRun(session);
        QCOMPARE(session.study()->segments().size(), 3U);
        session.undoStack.undo();
        QVERIFY(!session.study() && session.data());
    }

    void settingsMakeAStudyStaleButEditsAreFollowed() {
        Session session;
        openAndRun(session);
        const auto fit = session.study()->stages[0].fit;
        session.setRecipe(Settings(session.recipe()).setEntry(kMerges, "3", "1"), "Merge");
        settle(session);
        QVERIFY(!session.isStale() && session.study()->segments().size() == 2 && session.study()->stages[0].fit == fit);
        session.setRecipe(Settings(session.recipe()).set(kSeed, 2.0), "Seed");
        QVERIFY(session.isStale());
        session.undoStack.undo();
        QVERIFY(!session.isStale());
    }

    void whatChangesDuringASaveIsStillUnsaved() {
        Session session;
        openAndRun(session);
        session.save(scratch_.path("first.tessera"));
        session.setRecipe(Settings(session.recipe()).setEntry(kNames, "1", "Stars"), "Rename");
        settle(session);
        QVERIFY(session.isModified());
        session.save(session.path());
        settle(session);
        QVERIFY(!session.isModified());
    }

    void aFailedRunLeavesTheStudyAndSaysWhy() {
        Session session;
        openAndRun(session);
        const auto before = session.study();
        session.setRecipe(Settings(session.recipe()).set(kPoolMembers, Names{"kmeans k=1"}), "Pool");
        session.run();
        settle(session);
        QCOMPARE(session.study(), before);
        QCOMPARE(session.problems(Notice::Topic::Model).at(0).code, "bad-setting");
    }
};

TESSERA_SUITE(JobsTest)
TESSERA_SUITE(SessionTest)

}  // namespace tessera

#include "session_test.moc"
