#include "core/forecast/forecast.h"
#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/import/cell_value.h"
#include "tests/faults/studies.h"

using namespace tessera;
using namespace tessera::test;

namespace {

const double kFirstDay = readClearDate("2024-01-01").value_or(0);

std::string orderLine(const std::string& customer, double day, const std::string& product, double amount) {
    return fmt::format("{0},{0}-{1},{2},{3},{4},{5:.2f}\n", customer, day, isoDate(kFirstDay + day), product,
                       customer.back() % 2 == 0 ? "Norway" : "Spain", amount);
}

/// Synthetic buyers, some of whom leave. The frequent ones buy wine, and the others mostly tea.
std::string shopFile(int days) {
    Random random(3);
    std::string text = "customer_id,order_id,order_date,product,country,amount\n";
    for (int customer = 0; customer < 600; ++customer) {
        const bool frequent = customer % 4 == 0;
        const double leaves = customer % 3 == 0 ? days * random.uniform() : days;
        const std::string id = fmt::format("c{}", customer);
        int day = random.below(1 + days / 2);
        do {
            text += orderLine(id, day,
                              frequent               ? "Wine"
                              : random.below(4) == 0 ? "Cups"
                                                     : "Tea",
                              (frequent ? 80 : 20) * (0.5 + random.uniform()));
            if (random.below(3) == 0) text += orderLine(id, day, "Postage", 5);
            day += 1 + toInt(-std::log(1 - random.uniform()) * (frequent ? 15 : 120));
        } while (day < leaves);
    }
    return text;
}

}  // namespace

class ForecastTest : public QObject {
    Q_OBJECT

    Studies shell_;
    const std::string shop_ = shell_.write("shop.csv", shopFile(450));

    double feature(const std::string& id, const std::string& column) const {
        return plainNumber(shell_.byId("out/features.csv", column).at(id)).value_or(kMissing);
    }

private Q_SLOTS:
    // Fader, Hardie and Lee's estimates on the CDNOW sample, whose time is in weeks.
    void theClassicalModelsGiveThePublishedEstimates() {
        const QString file = sharedFile("data/orders/cdnow_sample.csv");
        SKIP_WITHOUT(file);
        const Table table = importFile(file.toStdString(), {}, {}).table;
        const double cut = readClearDate("1997-09-30").value_or(0);
        History lines;
        for (Index row = 0; row < table.rowCount(); ++row)
            lines.push_back({toInt(table.at("customer_id").numbers()[row]), true, cut - table.at("date").numbers()[row],
                             table.at("amount").numbers()[row]});
        std::erase_if(lines, [](const Visit& line) { return line.age < 0; });
        const auto [pareto, bg, spend, days] = fitForecast(historyOf(lines), 273, {}).models;
        for (const auto& [found, published] : {std::pair(bg.r, 0.243),
                                               {bg.alpha / 7, 4.414},
                                               {bg.a, 0.793},
                                               {bg.b, 2.426},
                                               {pareto.r, 0.553},
                                               {pareto.alpha / 7, 10.58},
                                               {pareto.s, 0.606},
                                               {pareto.beta / 7, 11.67},
                                               {spend.p, 6.25},
                                               {spend.q, 3.74},
                                               {spend.gamma, 15.44}})
            COMPARE_NEAR(found, published, 0.01 * published);
    }

    void spendIsForetoldAsWellAsByThePeers_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("options");
        QTest::addColumn<double>("peer");
        QTest::newRow("CDNOW") << "orders/cdnow_sample.csv" << "--set orders.as_of=1997-09-30 --set orders.horizon=273"
                               << 72.2;
        QTest::newRow("Online Retail") << "marketing/online_retail.csv"
                                       << "--set orders.as_of=2011-06-09 --set orders.horizon=183" << 3181.0;
    }

    void spendIsForetoldAsWellAsByThePeers() {
        QFETCH(QString, file);
        QFETCH(QString, options);
        QFETCH(double, peer);
        SKIP_WITHOUT(sharedFile("data/" + file));
        shell_.study(sharedFile("data/" + file).toStdString(),
                     "--columns R,next_spend -k 3 --set pool.methods=kmeans " + options.toStdString());
        const Table features = shell_.table("out/features.csv");
        double squares = 0;
        for (Index row = 0; row < features.rowCount(); ++row)
            squares +=
                std::pow(features.at("expected_spend").numbers()[row] - features.at("next_spend").numbers()[row], 2);
        QVERIFY(std::sqrt(squares / toReal(features.rowCount())) < 1.01 * peer);
    }

    void silenceCountsAgainstOnesOwnRhythm() {
        std::string text = shopFile(450);
        for (int day = 0; day < 350; day += 7) text += orderLine("weekly", day, "Tea", 20);
        for (int day = 49; day < 350; day += 100) text += orderLine("quarterly", day, "Tea", 20);
        text += orderLine("once", 10, "Tea", 20) + orderLine("refunded", 200, "Tea", -20);
        for (int line = 0; line < 20'000; ++line) text += orderLine("giant", 440, "Tea", 1 + line);
        shell_.study(shell_.write("odd.csv", text), "-k 3");
        QVERIFY(feature("weekly", "alive") < 0.05);
        QVERIFY(feature("quarterly", "alive") > 0.7);
        QVERIFY(feature("once", "alive") < 0.4);
        QCOMPARE(shell_.byId("out/segments.csv", "reason").at("refunded"), "only returned goods");
        const Table features = shell_.table("out/features.csv");
        for (const std::string& name : kForecastColumns) {
            QCOMPARE(features.at(name).missingCount(), 0);
            QVERIFY(momentsOf(features.at(name).numbers()).min >= 0);
        }
    }

    void aShortHistoryGetsAReasonAndNoForecast() {
        const QJsonObject summary = shell_.study(shell_.write("short.csv", shopFile(60)), "-k 3");
        QVERIFY(hasNotice(summary, "no-forecast"));
        QVERIFY(shell_.table("out/features.csv").find("alive") == nullptr);
        QVERIFY(shell_.read("out/report.html").find("There is no forecast") != std::string::npos);
    }

    void segmentsSayWhatTheyBuy() {
        const QJsonObject summary = shell_.study(shop_, "-k 3");
        QVERIFY(summary["forecast"]["back_test"]["actual_total"].toDouble() > 0);
        const QJsonArray segments = summary["segments"].toArray();
        const int best = orderBy(segments.size(), [&](int s) { return -segments[s]["value_share"].toDouble(); })[0];
        const QJsonValue products = segments[best]["buys"][0];
        QCOMPARE(products["column"], "product");
        QCOMPARE(products["top"][0]["level"], "Wine");
        QCOMPARE(products["stands_out"][0]["level"], "Wine");
    }

    void formulasAndFiltersWorkOnCustomersAndLinesAreLeftOutByName() {
        const QJsonObject summary = shell_.study(
            shop_,
            R"x(-k 3 --set "formulas=basket = M / F" --set "filters=F > 1" --columns basket,F,M --set "orders.exclude.Postage=product in ('Postage')")x");
        QVERIFY(exclusionsIn(summary).startsWith("Postage "));
        const Table features = shell_.table("out/features.csv");
        QCOMPARE(momentsOf(features.at("F").numbers()).min, 2);
        COMPARE_NEAR(features.at("basket").numbers()[0], features.at("M").numbers()[0] / features.at("F").numbers()[0],
                     1e-6);
    }

    void theNextPeriodsSpendCanBeTheGoal() {
        const QJsonObject summary = shell_.study(shop_, "--goal next_spend");
        QVERIFY(hasNotice(summary, "held-back"));
        QCOMPARE(summary["stages"][0]["goal"]["real"], true);
        QVERIFY(!inputsIn(summary).contains("next_spend"));
    }

    void theLongTailTakesOrderLines() {
        const QJsonObject summary = shell_.study(shop_, "--preset long-tail");
        QCOMPARE(summary["stages"][1]["features"].toVariant().toStringList().join(","), "tenure,growth");
        QVERIFY(shell_.read("out/report.html").find("Who really grew") != std::string::npos);
    }

    void theTimelineIsWhatScoringAtEachDateGives() {
        const QJsonArray timeline = shell_.study(shop_, "-k 3").value("timeline").toArray();
        const QJsonObject moment = timeline[timeline.size() - 4].toObject();
        const QJsonArray scored = shell_
                                      .score(shop_, "--set accept.short-period=yes --as-of " +
                                                        moment["date"].toString().toStdString())["segments"]
                                      .toArray();
        QCOMPARE(scored.size(), 3);
        for (int s = 0; s < scored.size(); ++s) QCOMPARE(moment["sizes"][s], scored[s]["size"]);
    }

    void aScoringKnowsPreviousSegmentsAndIsKeptForTheReport() {
        shell_.study(shop_, "-k 3 --set orders.as_of=2024-12-31");
        shell_.score(shop_, "--save");
        QCOMPARE(shell_.byId("scored.csv", "previous_segment"), shell_.byId("out/segments.csv"));
        QVERIFY(shell_.table("scored.csv").find("expected_spend") != nullptr);
        VERIFY_RUNS(shell_, "report @out/project.tessera -o @later.html");
        QVERIFY(shell_.read("later.html").find("What changed in shop.csv") != std::string::npos);
        QVERIFY(shell_.read("later.html").find(" moved from ") != std::string::npos);
    }
};

TESSERA_SUITE(ForecastTest)
#include "forecast_test.moc"
