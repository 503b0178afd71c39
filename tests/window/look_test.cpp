#include <QAbstractItemModelTester>
#include <QCompleter>
#include <QTextBrowser>

#include "core/recipe/order_steps.h"
#include "core/recipe/recipe.h"
#include "tests/support/suite.h"
#include "tests/window/clipping.h"
#include "tests/window/example_files.h"

using namespace tessera;
using namespace tessera::test;

class LookTest : public QObject {
    Q_OBJECT

    enum ExampleKind : std::uint8_t { Airline, Shop, Searches, Choices, Subscribers };

    Scratch scratch_;

    /// Calls back on each page, with its name.
    static void visitEveryPage(Driver& user, const std::function<void(const QString&)>& look) {
        const auto visit = [&](const QString& page) {
            user.settle();
            look(page);
            if (const QString folder = qEnvironmentVariable("TESSERA_SCREENSHOTS"); !folder.isEmpty())
                user.window.grab().save(QString("%1/%2 %3.png").arg(folder, QTest::currentDataTag(), page));
        };
        for (const auto& [step, name] :
             {std::pair(MainWindow::Data, "Data"), {MainWindow::Prepare, "Prepare"}, {MainWindow::Model, "Model"}}) {
            user.window.goTo(step);
            visit(name);
        }
        for (const auto& [step, name] : {std::pair(MainWindow::Explore, "views"), {MainWindow::Report, "uses"}}) {
            user.window.goTo(step);
            const auto* tabs = user.find<QTabWidget>(name);
            for (int tab = 0; tab < tabs->count(); ++tab) {
                if (!tabs->isTabVisible(tab)) continue;
                user.showTab(name, tab);
                visit(tabs->tabText(tab));
                const auto* views =
                    tabs->currentWidget()->findChild<QComboBox*>(tab == Methods ? "methodViews" : "statistic");
                for (int view = 1; views != nullptr && view < views->count(); ++view) {
                    user.pick(views->objectName(), view);
                    visit(tabs->tabText(tab) + " " + views->currentText());
                }
            }
        }
    }

    /// Amounts in the billions, and names as long as people make them.
    void runWithLongWords(Driver& user, int kind) {
        user.window.open(qt(exampleFile(scratch_, kind, kind == Shop ? 4000 : 1200)));
        user.settle();
        Settings recipe = user.session().recipe();
        recipe.set(kCurrencySign, std::string("CHF"))
            .setEntry(kNames, "1", "Long-standing international wholesale accounts")
            .setEntry(kNames, "2", "Geschäftsreisende mit Vielfliegerprogramm");
        if (kind == Shop) recipe.parse(kOrderAmount, "quantity * unit_price * 1000000");
        if (kind == Subscribers)
            recipe.parse(kValue, "monthly_spend * 10000000")
                .setEntry(kLabels, "support_calls", "Calls to customer support in the last twelve months");
        user.session().setRecipe(recipe, "Long words");
        user.click("run");
    }

private Q_SLOTS:
    void noTextIsCutOff_data() {
        QTest::addColumn<int>("kind");
        QTest::addColumn<QSize>("size");
        for (const int kind : {Airline, Shop, Searches, Subscribers}) {
            // What a maximised window has left of such screens.
            QTest::addRow("%s small", examples()[kind].key.c_str()) << kind << QSize(1366, 700);
            QTest::addRow("%s large", examples()[kind].key.c_str()) << kind << QSize(1920, 1010);
        }
    }

    void noTextIsCutOff() {
        QFETCH(int, kind);
        QFETCH(QSize, size);
        Driver user(size);
        if (kind == Searches || kind == Airline) user.window.findChild<QAction*>("dark")->trigger();
        runWithLongWords(user, kind);
        QStringList clipped;
        visitEveryPage(user, [&](const QString& page) {
            for (const QString& text : PageText(user.window).clipped) clipped.append(page + ": " + text.left(60));
        });
        if (kind == Searches || kind == Airline) user.window.findChild<QAction*>("dark")->trigger();
        QVERIFY2(clipped.isEmpty(), qPrintable(clipped.mid(0, 12).join(" | ").simplified()));
        QCOMPARE(user.window.size(), size);
        for (const QTableView* table : user.window.findChildren<QTableView*>()) {
            QVERIFY(!table->accessibleName().isEmpty());
            if (table->model()->rowCount() < 20)
                const QAbstractItemModelTester tester(table->model(),
                                                      QAbstractItemModelTester::FailureReportingMode::QtTest);
        }
        for (const QComboBox* box : user.window.findChildren<QComboBox*>()) QVERIFY(!box->accessibleName().isEmpty());
    }

    void aMarketerMeetsNoAlgorithmAndNoAirline() {
        const QRegularExpression jargon(
            "k-means|gaussian|spectral|hdbscan|silhouette|\\b(PCA|SOM|ARI|NBD)\\b|principal|consensus|ensemble|"
            "latent|decision tree|self-organising|preset|strategy|airline|flight|booking",
            QRegularExpression::CaseInsensitiveOption);
        QStringList met;
        for (const auto example : {Shop, Subscribers}) {
            Driver user;
            user.openAndRun(exampleFile(scratch_, example, 4000));
            visitEveryPage(user, [&](const QString& page) {
                if (page != "Model" && !page.startsWith("Methods")) met += PageText(user.window).all.filter(jargon);
            });
        }
        QVERIFY2(met.isEmpty(), qPrintable(met.join(" | ")));
    }

    void aTextIsSelectedByTheFirstDrag() {
        const std::unique_ptr<QLabel> text(label("Affluent wine lovers"));
        text->resize(400, text->heightForWidth(400));
        text->show();
        const int middle = text->height() / 2;
        QTest::mousePress(text.get(), Qt::LeftButton, {}, {1, middle});
        QTest::mouseMove(text.get(), {390, middle});
        QTest::mouseRelease(text.get(), Qt::LeftButton, {}, {390, middle});
        QCOMPARE(text->selectedText(), "Affluent wine lovers");
    }

    void figuresAreTabular() {
        const Driver user;
        const QFontMetricsF metrics(user.window.font());
        QCOMPARE(metrics.horizontalAdvance("1111"), metrics.horizontalAdvance("8888"));
        for (const QFont& font :
             {user.window.font(), QApplication::font("QMenu"), QApplication::font("QAbstractItemView")})
            QVERIFY(QFontInfo(font).family().startsWith("Inter"));
    }

    void theKeyboardGoesRoundAPageBothWays() {
        Driver user;
        user.openAndRun(exampleFile(scratch_, Searches, 600));
        user.showTab("views", Compare);
        for (const Qt::Key key : {Qt::Key_Tab, Qt::Key_Backtab}) {
            user.find("run")->setFocus();
            QSet<QWidget*> stops;
            QStringList names;
            for (; !stops.contains(QApplication::focusWidget()); QTest::keyClick(QApplication::focusWidget(), key))
                names.append((*stops.insert(QApplication::focusWidget()))->objectName());
            QCOMPARE(QApplication::focusWidget(), user.find("run"));
            QVERIFY(names.contains("legendEntry"));
        }
    }

    void formulasCompleteColumnsAndUndoWorksInANumberBox() {
        Driver user;
        user.openAndRun(exampleFile(scratch_, Subscribers, 600));
        user.showTab("views", test::Customers);
        auto* filter = user.find<QLineEdit>("filter");
        filter->setFocus();
        QTest::keyClicks(filter, "2 * calls");
        QWidget* offers = filter->findChild<QCompleter*>()->popup();
        QTest::keyClick(offers, Qt::Key_Down);
        QTest::keyClick(offers, Qt::Key_Return);
        QCOMPARE(filter->text(), "2 * support_calls");

        user.window.goTo(MainWindow::Model);
        user.find("k")->setFocus();
        user.type("k", "5");
        QCOMPARE(user.session().recipe().integer(kSegmentCount), 5);
        user.window.activateWindow();
        QTest::keySequence(user.find("k"), QKeySequence::Undo);
        QCOMPARE(user.session().recipe().integer(kSegmentCount), 0);
    }

    void anotherFileStartsOnTheOverview() {
        Driver user;
        user.openAndRun(exampleFile(scratch_, Searches, 600));
        user.showTab("views", test::Customers);
        discardChanges(user);
        user.openAndRun(exampleFile(scratch_, Subscribers, 600));
        QCOMPARE(user.find<QTabWidget>("views")->currentIndex(), Overview);
        user.click("openSegment");
        QCOMPARE(user.find<QTabWidget>("views")->currentIndex(), OneSegment);
    }

    void helpHasTheManual() {
        Driver user;
        user.window.findChild<QAction*>("formulaHelp")->trigger();
        QVERIFY(user.find<QTextBrowser>("manualPage")->toPlainText().contains("ifmissing"));
        user.window.findChild<QAction*>("manual")->trigger();
        QVERIFY(user.find<QTextBrowser>("manualPage")->toPlainText().startsWith("Tour"));
    }
};

TESSERA_SUITE(LookTest)
#include "look_test.moc"
