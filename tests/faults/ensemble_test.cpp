#include "tests/faults/studies.h"

namespace tessera {

class EnsembleTest : public QObject {
    Q_OBJECT

    test::Studies shell_;

    std::string example(const std::string& kind, int rows) {
        shell_.run(fmt::format("example {0} --rows {1} -o @{0}.csv", kind, rows));
        return shell_.path(kind + ".csv");
    }

    static QJsonArray solutionsIn(const QJsonObject& summary, int stage = 0) {
        return summary["stages"][stage]["solutions"].toArray();
    }

    static QString basesIn(const QJsonArray& solutions) {
        QStringList bases;
        for (const auto& entry : solutions) {
            const QJsonObject solution = entry.toObject();
            if (solution["role"] == "base")
                bases.append(solution["method"].toString() + QString::number(solution["k"].toInt()));
        }
        return bases.join(' ');
    }

private Q_SLOTS:
    void everyPresetRunsExactlyTheMembersAskedFor() {
        const std::string members =
            R"( --set "pool.members=kmeans count=5 k=3..5 features=0.5; GMM k=4 floor=0.2; som k=2 off")";
        const QString expected = "kmeans3 kmeans4 kmeans5 kmeans3 kmeans4 gmm4";
        QCOMPARE(basesIn(solutionsIn(shell_.study("customers.csv", members))), expected);
        QCOMPARE(basesIn(solutionsIn(shell_.study(example("airline", 900), "--preset long-tail" + members), 1)),
                 expected);
        const QJsonArray searches =
            solutionsIn(shell_.study(example("searches", 500), "--preset flight-search" + members));
        QCOMPARE(basesIn(searches), expected);
        QVERIFY(searches[0]["features"].toArray().size() == 5 && searches[5]["features"].isUndefined());
    }

    void aRowThatCannotBeMadeIsQuoted() {
        for (const auto& [row, words] : {std::pair("kmean k=3", "Use one of: kmeans"),
                                         {"kmeans k=6..3", "lower k first"},
                                         {"kmeans anchors=5", "has no \"anchors\""},
                                         {"gmm count=0", "gmm count=0"},
                                         {"kmeans k=3 off", "at least one"},
                                         {"kmeans count=400;gmm count=400", "at most 500"}})
            QVERIFY2(shell_.asks("customers.csv", fmt::format("--set \"pool.members={}\"", row), words),
                     shell_.err.c_str());
    }

    void aMemberThatIsOffCountsAsIfItsRowWere() {
        const std::string file = example("searches", 600);
        const std::string pool =
            "-k 3 --set consensus.methods=voting,lwea --set \"pool.members=kmeans count=4 k=3 features=0.5;gmm k=3";
        const QJsonObject without = shell_.study(file, pool + " off\"");
        const auto expected = shell_.byId("out/segments.csv");
        const QJsonObject switched = shell_.study(file, pool + "\" --set pool.off.all=5");
        QCOMPARE(shell_.byId("out/segments.csv"), expected);
        QCOMPARE(switched["stages"][0]["chosen"]["mean_ari"], without["stages"][0]["chosen"]["mean_ari"]);
        QVERIFY(solutionsIn(switched).at(4)["off"].toBool());
        QVERIFY(shell_.asks(file, pool + "\" --set pool.off.all=1,2,3,4,5", "must stay switched on"));
        QVERIFY(shell_.asks(file, pool + "\" --set pool.off.all=6", "no base clustering"));
    }

    void aDefaultThatIsAskedForIsNotTheStrategysOwn() {
        const auto mixtures = [&](const std::string& options) {
            return solutionsIn(shell_.study("customers.csv", "-k 4 --set pool.methods=gmm " + options)).at(0)["sizes"];
        };
        const QJsonValue usual = mixtures("");
        QCOMPARE(mixtures("--set gmm.floor=0.1"), usual);
        QVERIFY(usual != mixtures("--set gmm.floor=0.000001"));
        QVERIFY(shell_.read("out/recipe.json").find("gmm.floor") != std::string::npos);
    }

    void noSolutionsFiguresDependOnWhichIsInUse() {
        for (const std::string& file : {example("searches", 700), test::faultFile("customers.csv")}) {
            const std::string preset = file.ends_with("searches.csv") ? "--preset flight-search" : "";
            const QJsonObject first = shell_.study(file, preset);
            for (const auto place : {qsizetype{1}, solutionsIn(first).size() - 2}) {
                const QJsonObject other = shell_.study(file, fmt::format("{} --set choose.all={}", preset, place));
                QCOMPARE(other["stages"][0]["chosen"]["place"].toInteger(), place);
                QCOMPARE(solutionsIn(other), solutionsIn(first));
                QCOMPARE(other["stages"][0]["front"], first["stages"][0]["front"]);
            }
        }
    }

    void aConsensusOfCentroidMembersIsScoredAlmostExactly() {
        const QString file = test::sharedFile("data/travel/customer_booking.csv");
        SKIP_WITHOUT(file);
        const QJsonObject summary = shell_.study(
            file.toStdString(), "--preset flight-search -k 6 --set sample.size=8000 --set consensus.methods=pareto");
        QCOMPARE(summary["stages"][0]["model"]["kind"], "vote");
        QVERIFY(summary["stages"][0]["model"]["agreement"].toDouble() >= 0.99);
        shell_.score(file.toStdString());
        QCOMPARE(shell_.byId("scored.csv"), shell_.byId("out/segments.csv"));
    }

    void valueGroupsNeedOnlyRecencyFrequencyAndRevenue() {
        const std::string text =
            test::tableText("id,Days since last order,Orders,Revenue,cost", 400, [](int i, Random& random) {
                const auto orders = 1 + random.below(i % 20 == 0 ? 60 : 6);
                return fmt::format("{},{},{},{},{}", i + 1, random.below(300), orders, orders * (20 + random.below(50)),
                                   3 * orders);
            });
        const std::string file = shell_.write("plain.csv", text);
        const QJsonObject summary = shell_.study(file, "--preset rfmc");
        QCOMPARE(summary["stages"].toArray().size(), 1);
        QCOMPARE(test::inputsIn(summary), "R,F,M,C");
        QCOMPARE(summary["segments"][0]["name"], "Core customers");
        QCOMPARE(summary["segments"].toArray().size(), 4);
        QVERIFY(summary["segments"][0]["value_share"].toDouble() > 3 * summary["segments"][0]["share"].toDouble());
        const Table cells = shell_.table("plain.csv");
        COMPARE_NEAR(shell_.table("out/features.csv").at("M").numbers()[7],
                     cells.at("Revenue").numbers()[7] / cells.at("Orders").numbers()[7], 1e-4);
        for (const char* words : {"Standardised centres", "Revenue / Orders"})
            QVERIFY2(shell_.read("out/report.html").find(words) != std::string::npos, words);
        const std::string unclear = shell_.write("unclear.csv", replaced(text, "Orders", "n"));
        QVERIFY(shell_.asks(unclear, "--preset rfmc", "--set map.frequency="));
        QCOMPARE(shell_.study(unclear, "--preset rfmc --set map.frequency=n").value("segments")[0]["size"],
                 summary["segments"][0]["size"]);
    }

    void theValueGroupsAloneAreThoseOfTheLongTailStudy() {
        const std::string members = example("airline", 900);
        QCOMPARE(shell_.study(members, "--preset rfmc").value("stages")[0]["chosen"]["sizes"],
                 shell_.study(members, "--preset long-tail").value("stages")[0]["chosen"]["sizes"]);
    }
};

TESSERA_SUITE(EnsembleTest)

}  // namespace tessera

#include "ensemble_test.moc"
