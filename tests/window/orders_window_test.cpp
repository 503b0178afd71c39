#include <QListWidget>

#include "core/views/time_views.h"
#include "tests/support/suite.h"
#include "tests/window/example_files.h"
#include "ui/plots/figure_view.h"

using namespace tessera;
using namespace tessera::test;

class OrdersWindowTest : public QObject {
    Q_OBJECT

    static constexpr int kShopOrders = 1;

private Q_SLOTS:
    void aFlowListsItsCustomers() {
        const Scratch folder;
        Driver user;
        user.openAndRun(exampleFile(folder, kShopOrders, 4000));
        QVERIFY(user.shows("The next 365 days"));
        user.showTab("views", Purchases);
        QVERIFY(user.shows("How good is the forecast?"));
        user.showTab("views", OverTime);
        auto* moves = user.find<FigureView>("moves");
        const FlowChart::Flow flow = std::get<FlowChart>(moves->figure().chart).flows[1];
        moves->onPick(flow.id);
        QCOMPARE(user.find<QLabel>("count")->text(), say("{} customers", grouped(flow.amount)));
        for (const auto row : *user.session().selection().rows) QCOMPARE(user.study().placement->segment[row], flow.to);
    }

    void tickedLinesAreLeftOutUnderTheirName() {
        const Scratch folder;
        Driver user;
        user.window.open(qt(exampleFile(folder, kShopOrders, 4000)));
        user.find<QTabBar>("flow")->setCurrentIndex(1);
        user.onDialog([&](QDialog& dialog) {
            auto* columns = dialog.findChild<QComboBox*>("excludedColumn");
            columns->setCurrentText("category");
            Q_EMIT columns->activated(columns->currentIndex());
            user.settle();
            dialog.findChild<QListWidget*>("excludedValues")->item(0)->setCheckState(Qt::Checked);
            dialog.findChild<QLineEdit*>("excludedName")->setText("Not ours");
            dialog.accept();
        });
        user.click("excludeLines");
        user.click("run");
        QCOMPARE(std::ranges::count(user.study().customers->ledgers[0].excluded, "Not ours", &Ledger::Entry::reason),
                 1);
    }
};

TESSERA_SUITE(OrdersWindowTest)
#include "orders_window_test.moc"
