#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>
#include <QTextEdit>

#include "core/import/import.h"
#include "core/recipe/recipe.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"
#include "tests/window/example_files.h"

using namespace tessera;
using namespace tessera::test;

class ActingWindowTest : public QObject {
    Q_OBJECT

    static Index sizeOf(Driver& user, const std::string& name) {
        user.settle();
        for (const Segment& segment : user.study().segments()) {
            if (segment.wording.name == name) return segment.size;
        }
        return -1;
    }

    static std::string customersFile(const Scratch& folder) {
        return folder.write("customers.csv", groupsFile({120, 100, 80, 60}));
    }

private Q_SLOTS:
    void aRuleOutlastsARunAndReopening() {
        const Scratch folder;
        Driver user;
        user.openAndRun(customersFile(folder));
        user.onDialog([&](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("ruleName")->setText("VIP");
            auto* columns = dialog.findChild<QComboBox*>("filterColumn");
            columns->setCurrentText("Basket");
            Q_EMIT columns->activated(columns->currentIndex());
            user.settle();
            dialog.findChild<QLineEdit*>("filterLow")->setText("55");
            user.settle();
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        });
        user.click("newRule");
        QCOMPARE(sizeOf(user, "VIP"), 140);
        user.click("run");
        QCOMPARE(sizeOf(user, "VIP"), 140);
        user.session().save(folder.path("vip.tessera"));
        user.settle();
        user.window.open(qt(folder.path("vip.tessera")));
        QCOMPARE(sizeOf(user, "VIP"), 140);
        user.find<QListWidget>("segments")->setCurrentRow(1);
        user.click("deleteRule");
        QCOMPARE(sizeOf(user, "VIP"), -1);
    }

    void wordsAreEditedWhereTheyStand() {
        const Scratch folder;
        Driver user;
        user.openAndRun(customersFile(folder));
        user.showTab("views", OneSegment);
        const int first = user.study().breakdown.ranked()[0];
        user.type("segmentName", "Our regulars");
        user.find("segmentAction")->setFocus();
        user.type("segmentAction", "Ring them.");
        QCOMPARE(user.study().segments()[first].wording.name, "Our regulars");
        QCOMPARE(user.study().segments()[first].wording.action, "Ring them.");
    }

    void aCampaignIsExportedAsItIsShown() {
        const Scratch folder;
        Driver user;
        user.openAndRun(customersFile(folder));
        user.window.goTo(MainWindow::Report);
        user.showTab("uses", Campaigns);
        user.find<QListWidget>("campaignSegments")->item(0)->setCheckState(Qt::Checked);
        user.type("campaign.rank_by", "age");
        user.type("campaign.top", "50");
        user.type("campaign.holdout", "0.2");
        QVERIFY(user.shows("Four times in five"));
        user.choosePaths({qt(folder.path("list.csv"))});
        user.click("campaign-csv");
        const Table list = importFile(folder.path("list.csv"), {}, {}).table;
        QCOMPARE(join(list.names(), ","), "customer_id,visits,basket,age,segment,segment_name,group");
        QCOMPARE(list.rowCount(), 50);
        QCOMPARE(countOf(list.at("segment_name").categories().levels), 1);
        QVERIFY(std::ranges::is_sorted(list.at("age").numbers(), std::greater()));

        // A filter that does not parse must not leave the last list to be exported.
        user.type("filterFormula", "age >");
        QTRY_VERIFY(!user.session().recipe().text(kCampaignWhere).empty());
        QVERIFY(!user.find("campaign-csv")->isEnabled());
    }
};

TESSERA_SUITE(ActingWindowTest)
#include "acting_window_test.moc"
