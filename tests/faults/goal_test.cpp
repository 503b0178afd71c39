#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "tests/faults/studies.h"

using namespace tessera;
using namespace tessera::test;

namespace {

/// A synthetic subscriber, who is likelier to leave when new, on a monthly contract, or with many calls.
struct Subscriber {
    std::string inputs;
    double chance = 0;
    bool left = false;
    int months = 0;

    explicit Subscriber(Random& random) : months(1 + random.below(60)) {
        const bool monthly = random.chance(0.5);
        const int calls = random.below(5);
        const double use = random.normal();
        inputs = fmt::format("{},{},{},{:.0f},{:.0f},{:.2f}", months, monthly ? "Monthly" : "Yearly", calls,
                             50 + 10 * use + 2 * random.normal(), 200 + 40 * use + 8 * random.normal(),
                             30 + 5 * use + random.normal());
        chance = 1 / (1 + std::exp(1.5 + 0.05 * months - 2 * toReal(monthly) - 0.4 * calls));
        left = random.chance(chance);
    }
};

const std::string kSubscriberHeader = "customer_id,months,contract,calls,hours,sessions,spend";

/// `more` gives the further cells of a row, with their commas.
std::string subscribersText(int rows, const std::string& moreHeaders,
                            const std::function<std::string(const Subscriber&, Random&)>& more, Seed seed = 1) {
    Random random(seed);
    Random other(seed + 1000);
    return tableText(kSubscriberHeader + moreHeaders, rows, [&](int id, Random&) {
        const Subscriber one(random);
        return fmt::format("c{},{}{}", id, one.inputs, more(one, other));
    });
}

std::string churnCell(const Subscriber& one, Random& /*random*/) { return one.left ? ",Yes" : ",No"; }
std::string noCell(const Subscriber& /*one*/, Random& /*random*/) { return {}; }

QJsonObject goalOf(const QJsonObject& summary) { return summary["stages"][0]["goal"].toObject(); }
QJsonArray goalFrontIn(const QJsonObject& summary) { return summary["stages"][0]["goal_front"].toArray(); }

QJsonObject solutionBy(const QJsonObject& summary, const QString& method) {
    int place = 0;
    for (const auto& entry : summary["stages"][0]["solutions"].toArray()) {
        QJsonObject solution = entry.toObject();
        solution["place"] = ++place;
        if (solution.value("method") == method) return solution;
    }
    return {};
}

}  // namespace

class GoalTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesAClearOutcomeAndSaysSo() {
        Studies user;
        const std::string file = user.write("in.csv", subscribersText(2000, ",Churn", churnCell));
        const QJsonObject summary = user.study(file);
        QVERIFY(hasNotice(summary, "goal-found"));
        QVERIFY(goalOf(summary)["real"].toBool());
        QVERIFY(!inputsIn(summary).contains("Churn"));
        QVERIFY(summary["segments"][0]["description"].toString().startsWith("Churn is "));
        QVERIFY(summary["segments"][0]["action"].toString().startsWith("Contact them first"));
        QVERIFY(user.read("out/report.html").find("of churn.") != std::string::npos);

        // Without a goal, the segments are those of a file that lacks the column, and churn is still shown.
        const QJsonObject blind = user.study(file, "--goal none");
        const auto withoutGoal = user.byId("out/segments.csv");
        QVERIFY(goalOf(blind).isEmpty());
        QVERIFY(blind["segments"][0]["outcomes"][0]["mean"].isDouble());
        user.study(user.write("bare.csv", subscribersText(2000, "", noCell)));
        QVERIFY(user.byId("out/segments.csv") == withoutGoal);
    }

    void neverTakesASegmentationOrOneOfSeveralOutcomes() {
        Studies user;
        for (const std::string header : {",Segment", ",label", ",target"})
            QVERIFY(goalOf(user.study(user.write("in.csv", subscribersText(300, header, churnCell)))).isEmpty());
        const auto two = [](const Subscriber& one, Random& random) {
            return fmt::format(",{:d},{:d}", one.left, random.chance(0.3));
        };
        const QJsonObject summary = user.study(user.write("in.csv", subscribersText(300, ",churned,responded", two)));
        QVERIFY(goalOf(summary).isEmpty());
        QCOMPARE(summary["segments"][0]["outcomes"].toArray().size(), 2);
    }

    void claimsHoldOnNewCustomers() {
        Studies user;
        const QJsonObject summary =
            user.study(user.write("in.csv", subscribersText(3000, ",Churn", churnCell)), "-k 5");
        const auto chanceCell = [](const Subscriber& one, Random&) { return fmt::format(",{}", one.chance); };
        user.score(user.write("new.csv", subscribersText(20000, ",chance", chanceCell, 2)));
        const Table later = user.table("new.csv");
        const Table scored = user.table("scored.csv");
        const auto chances = later.at("chance").numbers();
        const double base = momentsOf(chances).mean;
        std::vector<std::vector<double>> bySegment(5);
        for (Index row = 0; row < later.rowCount(); ++row)
            bySegment[toInt(scored.at("segment").numbers()[row]) - 1].push_back(chances[row]);

        double between = 0;
        int covered = 0;
        for (int s = 0; s < 5; ++s) {
            const double truth = momentsOf(bySegment[s]).mean;
            const QJsonValue interval = summary["segments"][s]["goal"]["interval"];
            covered += toInt(interval[0].toDouble() <= truth && truth <= interval[1].toDouble());
            between += toReal(bySegment[s].size()) * (truth - base) * (truth - base) / toReal(later.rowCount());
        }
        QVERIFY(covered >= 4);
        const double explained = between / (base * (1 - base));
        const QJsonValue interval = goalOf(summary).value("interval");
        QVERIFY(interval[0].toDouble() < explained && explained < interval[1].toDouble());
    }

    void frontRunsFromAlikeToDifferent() {
        Studies user;
        const QJsonObject summary = user.study(user.write("in.csv", subscribersText(3000, ",Churn", churnCell)),
                                               "-k 4 --set min_share=0.18 --set baselines=contract");
        const QJsonArray front = goalFrontIn(summary);
        QVERIFY(front.size() >= 4);
        for (qsizetype i = 0; i < front.size(); ++i) {
            for (const auto& size : front[i]["sizes"].toArray()) QVERIFY(size.toDouble() >= 0.18 * 3000);
            QVERIFY(i == 0 || front[i]["likeness"].toDouble() <= front[i - 1]["likeness"].toDouble());
            QVERIFY(i == 0 || front[i]["goal_explained"].toDouble() >= front[i - 1]["goal_explained"].toDouble());
        }
        QVERIFY(goalOf(summary)["likeness"].toDouble() >= 0.8 * front.first()["likeness"].toDouble());
        QVERIFY(front.last()["goal_explained"].toDouble() > solutionBy(summary, "tree")["goal_explained"].toDouble());
        QVERIFY(solutionBy(summary, "column")["goal_explained"].toDouble() > 0.05);
    }

    void fallsBackWhereTheInputsCannotTellIt() {
        Studies user;
        user.study(user.write("bare.csv", subscribersText(800, "", noCell)));
        const auto blind = user.byId("out/segments.csv");
        for (const double rate : {0.03, 0.1, 0.3, 0.5}) {
            const auto coin = [&](const Subscriber&, Random& random) { return random.chance(rate) ? ",1" : ",0"; };
            const QJsonObject summary = user.study(user.write("in.csv", subscribersText(800, ",Churn", coin)));
            QVERIFY(!goalOf(summary)["real"].toBool());
            COMPARE_NEAR(goalOf(summary)["explained"].toDouble(), 0, 0.02);
            QVERIFY(hasNotice(summary, "goal-not-told"));
            QVERIFY(user.byId("out/segments.csv") == blind);
        }
    }

    void setsAsideWhatGivesItAway() {
        Studies user;
        const auto leaks = [](const Subscriber& one, Random& random) {
            return fmt::format(",{:d},{},{},{},{}", one.left, random.below(60) + (one.left ? 40 : 0),
                               one.left ? fmt::format("2025-03-{:02}", 1 + random.below(28)) : "",
                               one.left && random.chance(0.4) ? 50 : 0, one.left ? "closed" : "open");
        };
        const std::string file =
            user.write("in.csv", subscribersText(1500, ",Churn,churn_score,ended_on,exit_fee,state", leaks));
        const QJsonObject summary = user.study(file);
        QCOMPARE(inputsIn(summary), "months,contract,calls,hours,sessions,spend");
        QVERIFY(user.out.find("churn_score, ended_on, exit_fee, state") != std::string::npos);
        QVERIFY(inputsIn(user.study(file, "--set goal.known=churn_score")).contains("churn_score"));
    }

    void scoresWithoutTheGoal_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("method");
        QTest::newRow("yes or no") << "--goal Churn" << "";
        QTest::newRow("rules") << "--goal Churn" << "rules";
        QTest::newRow("tree") << "--goal Churn" << "tree";
        QTest::newRow("category") << "--goal fate" << "";
        QTest::newRow("amount") << "--goal next" << "";
        QTest::newRow("formula") << "--goal next>50" << "";
        QTest::newRow("formula column") << "--set formulas=lost=Churn='Yes' --goal lost" << "";
        QTest::newRow("divided") << "--goal Churn --set drill.1=calls,months,Churn" << "";
    }
    void scoresWithoutTheGoal() {
        QFETCH(QString, options);
        QFETCH(QString, method);
        Studies user;
        const auto goals = [](const Subscriber& one, Random& random) {
            if (random.chance(0.1)) return std::string(",,,");
            const bool grew = random.chance(one.months / 70.0);
            return fmt::format("{},{},{:.2f}", churnCell(one, random),
                               one.left ? "Left"
                               : grew   ? "Grew"
                                        : "Same",
                               100 * (1 - one.chance) * std::exp(0.4 * random.normal()));
        };
        const std::string file = user.write("in.csv", subscribersText(1200, ",Churn,fate,next", goals));
        std::string settings = "-k 4 --columns months,contract,calls,hours,sessions,spend " + options.toStdString();
        if (!method.isEmpty())
            settings +=
                fmt::format(" --set choose.all={}", solutionBy(user.study(file, settings), method)["place"].toInt());
        const QJsonObject summary = user.study(file, settings);
        QVERIFY2(goalOf(summary)["real"].toBool(), user.err.c_str());
        QVERIFY(method.isEmpty() || summary["segments"][0]["rule"]["precision"].toDouble() == 1);

        user.score(user.write("bare.csv", subscribersText(1200, "", noCell)));
        QVERIFY2(user.byId("scored.csv") == user.byId("out/segments.csv"), user.err.c_str());
    }

    void rowOrderAndThreadsChangeNothing() {
        Studies user;
        // Few distinct inputs, so that many rows differ in their outcome alone.
        Names lines = split(tableText("id,visits,plan,churn", 1500,
                                      [](int id, Random& random) {
                                          const int visits = random.below(8);
                                          return fmt::format("c{},{},{},{:d}", id, visits, "ABC"[random.below(3)],
                                                             random.chance(0.1 + 0.08 * visits));
                                      }),
                            '\n');
        const QJsonObject first = user.study(user.write("in.csv", join(lines, "\n")), "--threads 2");
        const auto segments = user.byId("out/segments.csv");
        std::reverse(lines.begin() + 1, lines.end());
        const QJsonObject second = user.study(user.write("in.csv", join(lines, "\n")), "--threads 1");
        QVERIFY(goalOf(first)["real"].toBool());
        QCOMPARE(goalFrontIn(second), goalFrontIn(first));
        QVERIFY(user.byId("out/segments.csv") == segments);
    }

    void refusesWhatCannotBeAGoal() {
        Studies user;
        const auto odd = [](const Subscriber& one, Random&) {
            return fmt::format(",7,2025-01-{:02}", 1 + one.months % 28);
        };
        const std::string file = user.write("in.csv", subscribersText(100, ",fixed,joined", odd));
        QVERIFY(user.asks(file, "--goal absent", "absent"));
        QVERIFY(user.asks(file, "--goal fixed", "the same for every customer"));
        QVERIFY(user.asks(file, "--goal joined", "holds dates"));
        QVERIFY(user.asks(file, "--goal customer_id", "too many different values"));
        QVERIFY(user.asks(file, "--goal spend --columns spend", "none is left"));
    }
};

TESSERA_SUITE(GoalTest)
#include "goal_test.moc"
