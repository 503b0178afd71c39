#include <QClipboard>
#include <QColorDialog>
#include <QDropEvent>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTableView>
#include <QToolTip>

#include "core/files/outputs.h"
#include "core/io/csv_writer.h"
#include "core/recipe/recipe.h"
#include "core/views/front_views.h"
#include "core/views/method_views.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"
#include "tests/window/example_files.h"
#include "ui/plots/map_view.h"

namespace tessera {

class WindowTest : public QObject {
    Q_OBJECT

    using enum test::View;

    test::Scratch scratch_;

    std::string example(int kind, Index rows = 1200) { return test::exampleFile(scratch_, kind, rows); }

private Q_SLOTS:
    void fromAFileToAnExportedReport() {
        test::Driver user;
        user.choosePaths({qt(example(0))});
        user.click("open");
        QCOMPARE(currentKey(*user.find<QComboBox>("preset")), "long-tail");
        user.window.goTo(MainWindow::Prepare);
        QCOMPARE(user.find<QComboBox>("map.L1Y_Flight_Count")->currentText(), "L1Y_Flight_Count");
        user.click("run");
        QVERIFY(user.find<QListWidget>("segments")->item(1)->text().contains("Core"));
        user.window.goTo(MainWindow::Report);
        user.type("report.title", "For the board");
        QVERIFY(user.find<QListWidget>("pages")->count() > 5);
        for (const char* name : {"html", "pdf", "xlsx", "segments.csv"}) {
            user.choosePaths({qt(scratch_.path(std::string("export.") + name))});
            user.click(name);
            QVERIFY(test::contentOf(scratch_.path(std::string("export.") + name)).size() > 10'000);
        }
        QVERIFY(test::contentOf(scratch_.path("export.html")).find("<h1>For the board</h1>") != std::string::npos);
    }

    void aDroppedFileAsksAboutAmbiguousDates() {
        test::Driver user;
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(qt(scratch_.write("dates.csv", "id,day\na,04/03/2025\nb,05/03/2025\n")))});
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({5, 5}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window, &enter);
        QApplication::sendEvent(&user.window, &drop);
        user.click("month-first");
        QCOMPARE(user.find<QTableView>("preview")->model()->index(0, 1).data().toString().trimmed(), "2025-04-03");
        user.session().undoStack.undo();
        QVERIFY(user.shows("day or the month first"));
        user.click("run");
        QVERIFY(user.shows("Too few rows"));
    }

    void formsChangeTheRecipeAndRunsCanBeCompared() {
        test::Driver user;
        user.openAndRun(example(1, 3000));
        user.window.goTo(MainWindow::Prepare);
        QAbstractItemModel& columns = *user.find<QTableView>("columns")->model();
        QVERIFY(columns.setData(columns.index(0, 4), "2"));
        QCOMPARE(user.session().recipe().entry(kHandWeights, "R"), "2");
        user.window.goTo(MainWindow::Model);
        user.type("min_share", "7");
        QVERIFY(user.shows("must be between"));
        user.type("k", "6");
        user.window.goTo(MainWindow::Explore);
        QVERIFY(user.shows("have changed since"));
        user.click("run");
        QCOMPARE(user.study().segments().size(), 6U);
        QVERIFY(!user.shows("have changed since"));
        user.showTab("views", History);
        QVERIFY(std::get<FlowChart>(user.find<FigureView>("runFlow")->figure().chart).flows.size() >= 6);
        test::clickCell(*user.find<QTableView>("runs"), 0);
        user.settle();
        QCOMPARE(user.session().recipe().integer(kSegmentCount), 0);
    }

    void theFrontIsAPlaceToChoose() {
        test::Driver user;
        const QSignalSpy growth(&user.session(), &Session::frontGrew);
        user.openAndRun(example(2));
        QVERIFY(growth.count() > 1);
        user.showTab("views", Front);
        auto* view = user.find<FigureView>("front");
        const Rows front = frontOf(user.study().stages[0]);
        QWidget* plot = qobject_cast<QAbstractScrollArea*>(view->plot())->viewport();
        QTest::mouseMove(plot, *view->placeOf(front.back()));
        QTRY_VERIFY(QToolTip::text().contains("Customers: "));
        QTest::mouseClick(plot, Qt::LeftButton, {}, *view->placeOf(front.back()));
        user.click("pin");
        QCOMPARE(user.study().stages[0].adoption->solution, front.back());
        QTest::keyClick(view->plot(), Qt::Key_Up);
        user.click("pin");
        QCOMPARE(user.study().stages[0].adoption->solution, front[front.size() - 2]);
        QVERIFY(!std::get<FlowChart>(user.find<FigureView>("flow")->figure().chart).flows.empty());

        const auto span = [&] {
            return (*view->placeOf(front.front()) - *view->placeOf(front.back())).manhattanLength();
        };
        const int before = span();
        QTest::keyClick(view->plot(), Qt::Key_Plus);
        QVERIFY(span() > before);
        const QPoint place = *view->placeOf(front[0]);
        QTest::mousePress(plot, Qt::LeftButton, {}, {200, 200});
        QTest::mouseMove(plot, {240, 200});
        QTest::mouseRelease(plot, Qt::LeftButton, {}, {240, 200});
        COMPARE_NEAR(view->placeOf(front[0])->x(), place.x() + 40, 2);
        user.click("recommended");
        QCOMPARE(user.study().stages[0].adoption->solution, user.study().stages[0].fit->finding.chosen);
    }

    void viewsShareASelectionAndCanBeCopied() {
        test::Driver user;
        user.openAndRun(example(0));
        user.showTab("views", Compare);
        auto* radar = user.find<FigureView>("radar");
        user.click("legendEntry");
        QCOMPARE(radar->visibleFigure().series().size(), radar->figure().series().size() - 1);
        radar->actions()[0]->trigger();
        QVERIFY(QApplication::clipboard()->image().width() > 1000);
        user.choosePaths({qt(scratch_.path("radar.svg"))});
        radar->actions()[1]->trigger();
        QVERIFY(test::contentOf(scratch_.path("radar.svg")).find("Days since last flight") != std::string::npos);
        user.showTab("views", Profile);
        QTest::keySequence(user.find("profile"), QKeySequence::Copy);
        QVERIFY(QApplication::clipboard()->text().contains("\nFlights\t"));

        user.showTab("views", Customers);
        const QAbstractItemModel& listed = *user.find<QTableView>("customers")->model();
        test::clickCell(*user.find<QListWidget>("segments"), 1);
        QVERIFY(user.find<MapView>("map")->hasPicture());
        QCOMPARE(listed.rowCount(), user.study().segments()[0].size);
        QWidget* map = user.find("map");
        QTest::mousePress(map, Qt::LeftButton, {}, {1, 1});
        for (const QPoint corner : {QPoint(300, 1), QPoint(300, map->height() - 1), QPoint(1, map->height() - 1)})
            QTest::mouseMove(map, corner);
        QTest::mouseRelease(map, Qt::LeftButton, {}, {1, map->height() - 1});
        QVERIFY(user.find<QListWidget>("segments")->item(1)->text().contains("selected of"));
        QCOMPARE(listed.rowCount(), countOf(*user.session().selection().rows));
        user.type("filter", "F >= 4");
        user.find<QTableView>("customers")->sortByColumn(7, Qt::AscendingOrder);
        user.choosePaths({qt(scratch_.path("picked.csv"))});
        user.click("exportRows");
        const Table picked = importFile(scratch_.path("picked.csv"), {}, {}).table;
        QCOMPARE(picked.rowCount(), listed.rowCount());
        const auto flights = picked.at("FLIGHT_COUNT").numbers();
        QVERIFY(flights[0] == 4 && std::ranges::is_sorted(flights));
        user.showTab("views", Distributions);
        QCOMPARE(user.find<FigureView>("distribution")->figure().series().back().name, "Selection");
    }

    void segmentsCanBeEditedAndEveryEditUndone() {
        test::Driver user;
        user.openAndRun(example(0));
        const Labels before = user.study().placement->segment;
        const std::size_t count = user.study().segments().size();
        test::clickCell(*user.find<QListWidget>("segments"), 1);
        user.onDialog([](QDialog& dialog) {
            dialog.findChild<QLineEdit*>()->setText("Stars");
            dialog.accept();
        });
        user.click("rename");
        user.onDialog([](QDialog& dialog) {
            dynamic_cast<QColorDialog&>(dialog).setCurrentColor(QColor(0x112233));
            dialog.accept();
        });
        user.click("recolour");
        user.showTab("views", Compare);
        QCOMPARE(user.find<FigureView>("radar")->figure().series().end()[-2].name, "1  Stars");
        QCOMPARE(user.find<FigureView>("radar")->figure().series().end()[-2].colour, 0x112233U);
        user.find<QPushButton>("merge")->menu()->actions()[0]->trigger();
        user.settle();
        QCOMPARE(user.study().segments().size(), count - 1);
        test::clickCell(*user.find<QListWidget>("segments"), 1);
        const std::string divided = user.study().placement->codes[user.session().selection().segment];
        user.onDialog([](QDialog& dialog) {
            dialog.findChild<QListWidget*>()->item(4)->setCheckState(Qt::Checked);
            dialog.accept();
        });
        user.click("divide");
        QCOMPARE(std::ranges::count(user.study().placement->codes, divided + ".1"), 1);
        for (int edit = 0; edit < 4; ++edit) user.session().undoStack.undo();
        user.settle();
        QCOMPARE(user.study().placement->segment, before);
        QCOMPARE(user.study().segments()[0].wording.name, "Core members");
        user.session().undoStack.redo();
        QCOMPARE(user.study().segments()[0].wording.name, "Stars");
    }

    void aQuestionHasButtonsAndTheRunGoesOn() {
        test::Driver user;
        user.openAndRun(test::faultFile("two-currencies.csv"));
        QVERIFY(!user.session().study() && user.shows("several currencies") && !user.shows("--set"));
        user.onDialog([](QDialog& dialog) {
            auto* rate = dialog.findChild<QLineEdit*>();
            QTest::keyClicks(rate, "0.01");
            QTest::keyClick(rate, Qt::Key_Return);
        });
        user.click("currency.rates.JPY");
        QCOMPARE(user.study().ledger().used.count, 30);
        QVERIFY(user.shows("the value is amount at your exchange rates"));
        test::discardChanges(user);
        user.openAndRun(test::faultFile("customers-repeated-ids.csv"));
        user.click("first");
        QCOMPARE(user.study().ledger().used.count, 400);
    }

    void scoringAsksAndGoesOn() {
        test::Driver user;
        user.openAndRun(test::faultFile("orders-year.csv"));
        user.window.goTo(MainWindow::Report);
        user.showTab("uses", Scores);
        user.choosePaths({qt(test::faultFile("orders-december-one-old-line.csv")), qt(scratch_.path("december.csv"))});
        user.click("score");
        QVERIFY(user.shows("earlier orders") && !QFileInfo::exists(qt(scratch_.path("december.csv"))));
        user.click("yes");
        QVERIFY(user.shows("Ledger of order lines") && QFileInfo::exists(qt(scratch_.path("december.csv"))));
    }

    void aBrokenFilterListsAndExportsNobody() {
        test::Driver user;
        user.openAndRun(test::faultFile("customers.csv"));
        user.showTab("views", Customers);
        const QAbstractItemModel& listed = *user.find<QTableView>("customers")->model();
        user.type("filter", "region in ('North', 'West')");
        QVERIFY(listed.rowCount() > 100 && listed.rowCount() < 300 && user.find("exportRows")->isEnabled());
        QWidget* exportRows = user.find("exportRows");
        QTest::keyClicks(user.find("filter"), " and age >");
        QVERIFY(!exportRows->isEnabled());
        QVERIFY(user.shows("cannot be read") && listed.rowCount() == 0 && !exportRows->isEnabled() &&
                !user.find("selectRows")->isEnabled());
    }

    void anotherFileNeverListsTheFirstOnesCustomers() {
        test::Driver user;
        user.openAndRun(test::faultFile("customers.csv"));
        user.showTab("views", Customers);
        user.type("filter", "visits > 3");
        test::discardChanges(user);
        user.openAndRun(test::faultFile("cancelled-orders.csv"));
        user.showTab("views", Customers);
        QCOMPARE(user.find<QTableView>("customers")->model()->rowCount(), 31);
        user.click("selectRows");
        QCOMPARE(user.session().selection().rows->size(), 31U);
    }

    void anExportHasTheCustomersOwnColumnsInTheirOrder() {
        test::Driver user;
        user.openAndRun(test::faultFile("pii-referred-by.csv"));
        user.showTab("views", Customers);
        user.type("filter", "customer_id = 1002 or id = 1003");
        user.choosePaths({qt(scratch_.path("own.csv"))});
        user.click("exportRows");
        const Names lines = split(test::contentOf(scratch_.path("own.csv")), '\n');
        const Names source = split(test::contentOf(test::faultFile("pii-referred-by.csv")), '\n');
        QCOMPARE(lines.size(), 3U);
        // With the mark by which Excel knows UTF-8.
        QCOMPARE(lines[0], "\uFEFF" + source[0] + ",segment,segment_name,confidence,second_segment,reason");
        QVERIFY(lines[1].starts_with(source[2] + ","));
    }

    void aRunKeepsCodesEditsAndWhatIsTypedMeanwhile() {
        test::Driver user;
        user.openAndRun(scratch_.write("groups.csv", test::groupsFile({140, 120, 100, 80})));
        Session& session = user.session();
        session.setRecipe(Settings(session.recipe())
                              .setEntry(kMerges, "4", "3")
                              .setEntry(kDrills, "2", "age")
                              .setEntry(kNames, "1", "Ours"),
                          "Edits");
        user.settle();
        const auto before = session.study();
        user.click("run");
        QCOMPARE(user.study().placement->codes, before->placement->codes);
        QCOMPARE(user.study().placement->segment, before->placement->segment);

        // Segment 1 becomes the smallest.
        session.setRecipe(Settings(session.recipe()).parse(kFilters, "customer_id >= 80"), "Filter");
        QTest::mouseClick(user.find("run"), Qt::LeftButton);
        session.setRecipe(Settings(session.recipe()).setEntry(kNames, "3", "Meanwhile"), "Rename");
        user.settle();
        QCOMPARE(user.study().segments().front().wording.name, "Ours");
        QCOMPARE(user.study().segments().front().size, 60);
        QCOMPARE(user.study().segments().back().wording.name, "Meanwhile");
        QCOMPARE(user.study().segments().back().size, 180);
    }

    void aVersion1ProjectOpensWithItsDataAndCanBeEdited() {
        test::Driver user;
        user.window.open(TESSERA_SOURCE_DIR "/tests/commands/version-1/auto.tessera");
        user.settle();
        QVERIFY(user.study().hasData() && !user.session().isStale() && !user.session().isModified());
        const Index joint = user.study().segments().back().size + std::ssize(user.study().placement->rowsIn("2"));
        user.session().setRecipe(Settings(user.session().recipe()).setEntry(kMerges, "2", "3"), "Merge");
        user.settle();
        QCOMPARE(user.study().segments().back().wording.name, "Locals");
        QCOMPARE(user.study().segments().back().size, joint);
    }

    void anythingMayHappenDuringARun() {
        const std::string large = example(2, 40'000);
        const auto startRun = [&](test::Driver& user) {
            user.window.open(qt(large));
            QTest::mouseClick(user.find("run"), Qt::LeftButton);
            QTest::qWait(30);
        };
        test::Driver user;
        startRun(user);
        user.window.findChild<QPushButton*>("cancel")->click();
        user.settle();
        QVERIFY(!user.session().study());
        startRun(user);
        user.window.open(qt(example(0)));
        user.settle();
        QVERIFY(!user.session().study() && user.session().data()->import.table.rowCount() == 1200);
        QTest::mouseClick(user.find("run"), Qt::LeftButton);
        user.session().setRecipe(Settings(user.session().recipe()).set(kSeed, 5.0), "Seed");
        user.settle();
        QVERIFY(user.session().isStale());
        test::Driver closing;
        startRun(closing);
        closing.window.close();
        QTRY_VERIFY(!closing.window.isVisible());
    }

    void aProjectReopensWithoutItsDataAndCanBeRelinked() {
        test::Driver user;
        const std::string path = example(0, 900);
        user.openAndRun(path);
        const Labels segments = user.study().placement->segment;
        user.session().save(scratch_.path("study.tessera"));
        user.settle();
        QVERIFY(!user.window.isWindowModified() && QFile::rename(qt(path), qt(scratch_.path("moved.csv"))));
        user.window.open(qt(scratch_.path("study.tessera")));
        QVERIFY(user.find<QListWidget>("segments")->count() > 4 && !user.study().hasData());
        for (int view = 0; view <= Methods; ++view) user.showTab("views", view);
        user.window.goTo(MainWindow::Data);
        user.choosePaths({qt(example(0))});
        user.click("relink");
        QVERIFY(user.shows("The data has changed"));
        user.choosePaths({qt(scratch_.path("moved.csv"))});
        user.click("relink");
        QVERIFY(user.study().hasData() && !user.session().isStale());
        QCOMPARE(user.study().placement->segment, segments);
        test::discardChanges(user);
        user.window.open(qt(example(1)));
        QVERIFY(!user.session().study());
    }

    void unsavedWorkOutlivesACrash() {
        QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
        // On Windows, this program's folder outlasts a run of the tests.
        copies.removeRecursively();
        {
            test::Driver user;
            user.openAndRun(example(0));
            QTRY_VERIFY(!copies.entryList({"*.tessera"}).isEmpty());
            QVERIFY(Recovery::orphans().isEmpty());
            // What a crash leaves: the copy, and no live lock.
            QFile::copy(copies.entryInfoList({"*.tessera"})[0].filePath(), copies.filePath("crashed.tessera"));
        }
        test::Driver user;
        user.click("recover");
        QVERIFY(user.session().isModified() && user.study().segments()[0].wording.name == "Core members");
        QTRY_VERIFY(!copies.exists("crashed.tessera"));
    }

    void scoresAFileOneCustomerAndADatabase() {
        test::Driver user;
        user.openAndRun(example(2));
        user.window.goTo(MainWindow::Report);
        user.showTab("uses", Scores);
        user.choosePaths({qt(example(2, 1500)), qt(scratch_.path("scored.csv"))});
        user.click("score");
        QVERIFY(user.shows("Who moves") && user.shows("Drift"));
        user.showTab("uses", OneCustomer);
        QVERIFY(user.shows(qt(user.study().segments()[0].wording.name)));
        user.type("field.passengers", "many");
        QVERIFY(user.shows("Write passengers as a number"));
        user.showTab("uses", Sql);
        QVERIFY(user.find<QPlainTextEdit>("sql")->toPlainText().startsWith("SELECT id"));
    }

    void measuresBookingUplift() {
        test::Driver user;
        user.window.open(qt(example(3, 8000)));
        user.window.goTo(MainWindow::Report);
        user.showTab("uses", BookingUplift);
        user.click("measure");
        QVERIFY(user.shows("Segments add a real gain") && user.shows("Gain by method and number of segments"));
        user.click("exploreUplift");
        const Uplift& uplift = *user.session().project().uplift;
        QCOMPARE(user.find<QListWidget>("segments")->count(), 1 + uplift.rows[uplift.recommended].k);
        const Names codes = user.study().placement->codes;
        user.session().setRecipe(Settings(user.session().recipe()).setEntry(kMerges, codes[1], codes[0]), "Merge");
        QVERIFY(!user.shows("have changed since"));
        QCOMPARE(user.study().segments().size(), codes.size() - 1);
    }
};

TESSERA_SUITE(WindowTest)

}  // namespace tessera

#include "window_test.moc"
