#include <QDir>
#include <set>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/cluster/latent.h"
#include "core/evaluate/agreement.h"
#include "core/import/import.h"
#include "core/prepare/plain_space.h"
#include "core/study/study.h"
#include "tests/study/recipes.h"
#include "tests/support/suite.h"

namespace tessera {

class PublicDataTest : public QObject {
    Q_OBJECT

    static Table shared(const std::string& name) {
        return importFile(test::sharedFile("data/").toStdString() + name, {}, {}).table;
    }

    static double explainedInTail(const Study& study, const char* feature) {
        std::vector<double> all;
        double within = 0;
        for (const std::string& code : study.stages[1].model.distinctCodes()) {
            const auto values = gather(study.customers->table.at(feature).numbers(), study.placement->rowsIn(code));
            within += std::pow(momentsOf(values).deviation, 2) * toReal(values.size());
            all.insert(all.end(), values.begin(), values.end());
        }
        return 1 - within / toReal(all.size()) / std::pow(momentsOf(all).deviation, 2);
    }

private Q_SLOTS:
    void theAirlineStudiesMeetTheirTargets() {
        SKIP_WITHOUT(test::sharedFile("data/airline"));
        const Table members = shared("airline/members.csv");
        const Study study = test::run(members, "preset=long-tail");
        QCOMPARE(study.ledger().used.count, 38'082);
        QVERIFY(explainedInTail(study, "P") > 0.35 && explainedInTail(study, "L") > 0.35);
        for (const Segment& segment : study.stages[1].breakdown.segments)
            QVERIFY(100 * segment.size >= study.stages[1].fit->rows);
        const Study printed = test::run(members, "preset=long-tail-paper;seed=2");
        QCOMPARE(printed.stages[1].adoption->shown.method, "stacking");
        QVERIFY(std::ranges::any_of(printed.notices,
                                    [](const Notice& notice) { return notice.text.starts_with("T dominates"); }));
        QCOMPARE(
            test::run(shared("airline/members_23_columns.csv"), "preset=long-tail").stages[1].model.encoder.columns(),
            Names({"L", "T", "P"}));
    }

    void marketingTablesGiveUsableRepeatableSegments() {
        SKIP_WITHOUT(test::sharedFile("data/marketing"));
        for (const char* name : {"EastWestAirlines", "Mall_Customers", "Telco-Customer-Churn",
                                 "Wholesale customers data", "bank", "marketing_campaign"}) {
            const Table table = shared(fmt::format("marketing/{}.csv", name));
            const Study study = test::run(table, "goal=none");
            std::set<std::string> names;
            for (const Segment& segment : study.segments()) {
                QVERIFY2(names.insert(segment.wording.name).second && 50 * segment.size >= table.rowCount() &&
                             10 * segment.size <= 7 * table.rowCount(),
                         name);
            }
            QVERIFY2(names.size() >= 3 && names.size() <= 8, name);
            QVERIFY2(
                adjustedRand(study.placement->segment, test::run(table, "goal=none;seed=2").placement->segment) >= 0.85,
                name);
        }
    }

    void aSegmentThatDissolvesIsNotCalledARealGroup() {
        SKIP_WITHOUT(test::sharedFile("data/marketing"));
        const Study study = test::run(shared("marketing/Mall_Customers.csv"));
        const Trust& trust = study.stages[0].adoption->trust;
        QCOMPARE(trust.verdict, Verdict::Overlapping);
        for (int segment = 0; segment < countOf(trust.bySegment); ++segment)
            QCOMPARE(trust.bySegment[segment] == Verdict::Arbitrary, trust.stability[segment] < 0.5);
    }

    void classicalLatentClassesReachThePublishedLikelihoods() {
        SKIP_WITHOUT(test::sharedFile("data/surveys"));
        for (const auto& [file, k, published] :
             {std::tuple("gss82", 2, -2783.268), {"gss82", 3, -2754.545}, {"election", 3, -21311.54}}) {
            const Table table = shared(fmt::format("surveys/{}.csv", file));
            Names columns = table.names();
            columns.resize(std::min<std::size_t>(12, columns.size()));
            const Dataset data = plainSpace(table, Settings().set(kInputs, columns), {}, 1, {}).data;
            COMPARE_NEAR(
                clusterer("latent").fitWithModels(data, {{k}, Settings().set(kLatentPlain, true)}, {})[0].logLikelihood,
                published, 0.01);
        }
    }

    void recoversTheClassesOfLabelledSets() {
        SKIP_WITHOUT(test::sharedFile("data/labelled"));
        std::vector<double> scores;
        for (const QString& name : QDir(test::sharedFile("data/labelled")).entryList({"*.csv"})) {
            const Table table = shared("labelled/" + name.toStdString());
            scores.push_back(adjustedRand(test::run(table, "roles.label=ignore").placement->segment,
                                          table.at("label").categories().codes));
        }
        QVERIFY2(momentsOf(scores).mean >= 0.68, qPrintable(QString::number(momentsOf(scores).mean)));
    }
};

TESSERA_SUITE(PublicDataTest)

}  // namespace tessera

#include "public_data_test.moc"
