#include <QDir>
#include <QRegularExpression>
#include <set>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/evaluate/agreement.h"
#include "core/examples/examples.h"
#include "core/import/import.h"
#include "core/io/result_json.h"
#include "core/report/html.h"
#include "core/score/inherit.h"
#include "core/score/lookup.h"
#include "core/study/edits.h"
#include "core/study/study.h"
#include "core/views/report.h"
#include "tests/study/recipes.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"

namespace tessera {

class StudyTest : public QObject {
    Q_OBJECT

    static Study run(const Table& table, std::string_view recipe = {}) {
        return runStudy(table, test::recipe(recipe), {});
    }
    static Table shared(const std::string& name) {
        return importFile(test::sharedFile("data/").toStdString() + name, {}, {}).table;
    }
    static QString reportOf(const Study& study) {
        return QString::fromStdString(toHtml(buildReport(&study, nullptr, {})));
    }
    static Verdict verdictOf(const Study& study) { return study.stages[0].adoption->trust.verdict; }

    static Labels scored(const Study& study, const Table& table) {
        Scorer scorer(study, {}, {});
        scorer.score(table);
        return scorer.placement().segment;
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
    void realGroupsAreFoundAndCalledNatural() {
        for (const auto& data : {test::blobs(1500, 4, 5, 9), test::blobs(300, 2, 2, 6), test::rings(1000)}) {
            const Study study = run(data.table());
            COMPARE_NEAR(adjustedRand(study.placement->segment, data.truth), 1, 0.02);
            QCOMPARE(verdictOf(study), Verdict::Natural);
            QVERIFY(study.stages[0].model.prototypes.points.rows() <= data.points.rows() / 4);
        }
    }

    void theFunnelOfOrderTotalsIsOneCloud() {
        const Study study = run(examples()[1].make({20'000, 1}), "preset=rfm");
        QCOMPARE(verdictOf(study), Verdict::Reproducible);
        QVERIFY(study.segments().size() >= 3);
    }

    void noiseIsNeverNatural() {
        Random random(5);
        const std::vector<std::function<double()>> draws{
            [&] { return random.normal(); }, [&] { return random.uniform(); },
            [&] { return std::exp(random.normal()); }, [&] { return toReal(random.chance(0.4)); },
            [&] { return toReal(random.below(4)); }};
        const auto noise = [&](const char* name, int kind) {
            std::vector<double> values(800);
            std::ranges::generate(values, draws[kind]);
            return Column::ofNumbers(name, values);
        };
        for (int kind = 0; kind < 3; ++kind) {
            const Table plain({noise("a", kind), noise("b", kind)});
            for (const Table& table :
                 {plain, plain.with(noise("c", kind)).with(noise("flag", 3)).with(noise("kids", 4))}) {
                const Study study = run(table);
                QVERIFY(verdictOf(study) != Verdict::Natural);
                QVERIFY(study.segments().size() >= 3 && study.segments().size() <= 8);
            }
        }
    }

    void filledInValuesAreNotTakenForAGroup() {
        for (Seed seed = 0; seed < 4; ++seed) {
            Random random(seed);
            const Points points = Points::NullaryExpr(
                2500, 2, [&] { return static_cast<float>(random.chance(0.3) ? kMissing : random.uniform()); });
            QVERIFY(verdictOf(run(test::Labelled{points}.table())) != Verdict::Natural);
        }
        auto data = test::blobs(900, 2, 3, 9);
        data.points.col(0).head(150).setConstant(std::numeric_limits<float>::quiet_NaN());
        const Study study = run(data.table());
        QCOMPARE(study.segments().size(), 3U);
        QCOMPARE(verdictOf(study), Verdict::Natural);
    }

    void aFewGiantsDoNotBecomeASegment() {
        Points points = test::blobs(400, 3, 1, 0).points.array().exp();
        points.topRows(3).array() *= 1e4F;
        for (const Segment& segment : run(test::Labelled{points}.table()).segments()) QVERIFY(segment.size >= 8);
    }

    void everyPresetIsBlindToRowOrderAndThreadsAndScoresItself() {
        for (const auto& [example, name] :
             {std::pair(0, "auto"), {0, "long-tail"}, {0, "long-tail-paper"}, {2, "flight-search"}, {1, "rfm"}}) {
            const Table table = examples()[example].make({1500, 2});
            const Study study = run(table, std::string("preset=") + name);
            QCOMPARE(scored(study, table), study.placement->segment);
            Rows order = allRows(table.rowCount());
            Random(9).shuffle(order);
            setThreadLimit(1);
            const Study shuffled = run(table.rows(order), std::string("preset=") + name);
            setThreadLimit(0);
            QVERIFY(std::ranges::equal(study.segments(), shuffled.segments(), {}, &Segment::size, &Segment::size));
            if (study.preparation.orders) continue;
            QCOMPARE(shuffled.placement->segment, gather(study.placement->segment, order));
            order.resize(150);
            QCOMPARE(scored(study, table.rows(order)), gather(study.placement->segment, order));
        }
    }

    void letterCaseChangesNoSegmentAndNoFigure() {
        const auto data = test::blobs(600, 2, 2, 2);
        const auto withTowns = [&](bool mixed) {
            const std::array<Names, 2> towns{{{"München", "MÜNCHEN", "münchen"}, {"Łódź", "ŁÓDŹ", "łódź"}}};
            Names texts;
            for (const auto group : data.truth)
                texts.push_back(towns[group][mixed && texts.size() % 2 == 0 ? texts.size() % 3 : 0]);
            return reportOf(run(data.table().with(Column::ofTexts("town", texts))));
        };
        QVERIFY(withTowns(false).contains("Town: München"));
        QCOMPARE(withTowns(true), withTowns(false));
    }

    void segmentsOfOneColumnAreNamedByItsValues() {
        const auto segments = run(test::blobs(900, 1, 1, 0).table(), "k=7").segments();
        for (const Segment& segment : segments) QCOMPARE(QString::fromStdString(segment.wording.name).count("X1"), 1);
        QVERIFY(std::ranges::any_of(
            segments, [](const Segment& s) { return s.wording.name.find("(about ") != std::string::npos; }));
    }

    void whatIsFilledInOrLeftOutIsSaid() {
        const Table table =
            withFormulas(test::blobs(200, 2, 2, 6).table(), {{"x1", "if(x2 > 1, null, x1)"}, {"currency", "1"}});
        const QString report = reportOf(run(table));
        QVERIFY(report.contains(QString("median in: x1 (%1)").arg(table.at("x1").missingCount())));
        QVERIFY(report.contains("free text: currency."));
    }

    void aRulesPrecisionAndCoverageAreTrue() {
        const auto data = test::blobs(600, 1, 2, 8);
        for (const Segment& segment : run(data.table()).segments()) {
            QVERIFY(segment.rule.text.starts_with("X1 "));
            QVERIFY(segment.rule.precision > 0.97 && segment.rule.coverage > 0.97 && segment.stability > 0.99);
        }
    }

    void editsArePartOfTheModel() {
        const Table blobs = test::blobs(1200, 3, 4, 9).table();
        const Table table = blobs.with(blobs.at("x3").renamed("spend, net"));
        const Study plain = run(table, "columns=x1,x2");
        const Settings recipe =
            withDrill(withMerge(plain.recipe, "4", "2"), "1", {"spend, net"}).setEntry(kNames, "3", "Mine");
        const Study edited = runStudy(table, recipe, {}, {&plain});
        QCOMPARE(edited.stages[0].fit, plain.stages[0].fit);
        QCOMPARE(edited.placement->codes[0], "1.1");
        QCOMPARE(edited.placement->rowsIn("2").size(),
                 plain.placement->rowsIn("2").size() + plain.placement->rowsIn("4").size());
        QCOMPARE(edited.nameOf("3"), "Mine");
        QCOMPARE(scored(edited, table), edited.placement->segment);
        QCOMPARE(runStudy(table, recipe, {}).placement->segment, edited.placement->segment);
    }

    void aRefitKeepsTheNamesOfMatchingSegments() {
        const Study before = run(test::blobs(600, 2, 3, 9).table(), "names.1=Ours;colours.1=#123456");
        const Table later = test::blobs(700, 2, 3, 9, 2).table();
        Study after = run(later);
        after.recipe = inheritWording(after, before, later, {});
        const Labels asBefore = scored(before, later);
        const auto place = after.placement->segment[std::ranges::find(asBefore, 0) - asBefore.begin()];
        QCOMPARE(after.segments()[place].wording.name, "Ours");
        QCOMPARE(after.segments()[place].colour, 0x123456U);
    }

    void laterOrdersAreScoredOverAWindowAsLongAsTheStudys() {
        const Table lines = examples()[1].make({4000, 1});
        const Study study = run(lines, "preset=rfm;orders.as_of=2024-10-31");
        Scorer scorer(study, {}, {});
        scorer.score(lines);
        const ScoreSummary summary = scorer.summary();
        std::vector<double> amounts;
        for (Index line = 0; line < lines.rowCount(); ++line) {
            const bool counts = lines.at("order_date").numbers()[line] >
                                momentsOf(lines.at("order_date").numbers()).max - study.preparation.orders->windowDays;
            if (counts && !lines.at("customer_id").isMissing(line))
                amounts.push_back(lines.at("quantity").numbers()[line] * lines.at("unit_price").numbers()[line]);
        }
        COMPARE_NEAR(sumOf(summary.values) / sumOf(amounts), 1, 0.005);
        const Eigen::MatrixXd& moved = summary.movement->customers;
        QCOMPARE(moved.topRows(moved.rows() - 1).sum(), toReal(study.ledger().used.count));
        QVERIFY(moved.bottomRows(1).sum() > 0 && moved.rightCols(1).sum() > 0);

        Scorer early(study, test::recipe("orders.as_of=2024-02-29"), {});
        early.score(lines);
        QVERIFY(early.summary().notices[0].text.ends_with("add their earlier orders to the file."));
    }

    void scoringFlagsWhatIsNewAndMeasuresDrift() {
        const auto data = test::blobs(600, 2, 3, 9);
        const Study study = run(data.table().with(Column::ofCategories("plan", {data.truth, {"a", "b", "c"}})));
        QVERIFY(lookUpCustomer(study, {{"x1", "0"}, {"x2", "0"}, {"plan", "z"}}, {})
                    .remark.starts_with("plan has a category"));
        QVERIFY(
            lookUpCustomer(study, {{"x1", "500"}, {"x2", "0"}, {"plan", "A"}}, {}).remark.starts_with("x1 is outside"));
        Scorer scorer(study, {}, {});
        scorer.score(study.customers->table.with(test::blobs(600, 1, 1, 6).table().at("x1")));
        QVERIFY(populationShift(study.distributions[0], scorer.summary().distributions[0]) > 0.25);
        QCOMPARE(populationShift(study.distributions[1], scorer.summary().distributions[1]), 0.0);
    }

    void degenerateDataGivesAnAnswerOrItsCause() {
        const auto changed = [](const Table& table, const std::function<double(Index row, double value)>& change,
                                bool all) {
            std::vector<Column> columns = table.columns();
            for (std::size_t c = all ? 1 : columns.size() - 1; c < columns.size(); ++c) {
                if (columns[c].type() == ColumnType::Text) continue;
                std::vector<double> values(columns[c].numbers().begin(), columns[c].numbers().end());
                for (Index row = 0; row < std::ssize(values); ++row) values[row] = change(row, values[row]);
                columns[c] = Column::ofNumbers(columns[c].name(), values, columns[c].type());
            }
            return Table(columns);
        };
        int answers = 0;
        for (const auto& [example, name] :
             {std::pair(0, "auto"), {0, "long-tail"}, {0, "long-tail-paper"}, {2, "flight-search"}, {1, "rfm"}}) {
            const Table table = examples()[example].make({300, 1});
            const auto giant = [](Index row, double value) { return row == 7 ? 1e300 : value; };
            for (const Table& odd : {table.rows({}), table.rows(Rows{0}), table.rows(Rows(50, 1)),
                                     table.rows(allRows(12)), changed(table, giant, false), changed(table, giant, true),
                                     changed(
                                         table, [](Index, double) { return kMissing; }, false),
                                     changed(
                                         table, [](Index, double) { return 3.0; }, true),
                                     changed(
                                         table, [](Index, double value) { return 1e300 * std::sin(value); }, false),
                                     test::blobs(15, 60, 2, 3).table()}) {
                try {
                    const QString shown = reportOf(run(odd, std::string("preset=") + name));
                    QVERIFY2(!shown.contains(QRegularExpression(R"(\b(nan|inf)\b)")), name);
                    ++answers;
                } catch (const InputError& refusal) {
                    QVERIFY(std::string_view(refusal.what()).size() > 20);
                }
            }
        }
        QVERIFY(answers >= 15);
    }

    void theAirlineStudiesMeetTheirTargets() {
        SKIP_WITHOUT(test::sharedFile("data/airline"));
        const Table members = shared("airline/members.csv");
        const Study study = run(members, "preset=long-tail");
        QCOMPARE(study.ledger().used.count, 38'082);
        QVERIFY(explainedInTail(study, "P") > 0.35 && explainedInTail(study, "L") > 0.35);
        for (const Segment& segment : study.stages[1].breakdown.segments)
            QVERIFY(100 * segment.size >= study.stages[1].fit->rows);
        const Study printed = run(members, "preset=long-tail-paper;seed=2");
        QCOMPARE(printed.stages[1].adoption->shown.method, "stacking");
        QVERIFY(std::ranges::any_of(printed.notices,
                                    [](const Notice& notice) { return notice.text.starts_with("T dominates"); }));
        QCOMPARE(run(shared("airline/members_23_columns.csv"), "preset=long-tail").stages[1].model.encoder.columns(),
                 Names({"L", "T", "P"}));
    }

    void marketingTablesGiveUsableRepeatableSegments() {
        SKIP_WITHOUT(test::sharedFile("data/marketing"));
        for (const char* name : {"EastWestAirlines", "Mall_Customers", "Telco-Customer-Churn",
                                 "Wholesale customers data", "bank", "marketing_campaign"}) {
            const Table table = shared(fmt::format("marketing/{}.csv", name));
            const Study study = run(table);
            std::set<std::string> names;
            for (const Segment& segment : study.segments()) {
                QVERIFY2(names.insert(segment.wording.name).second && 50 * segment.size >= table.rowCount() &&
                             10 * segment.size <= 7 * table.rowCount(),
                         name);
            }
            QVERIFY2(names.size() >= 3 && names.size() <= 8, name);
            QVERIFY2(adjustedRand(study.placement->segment, run(table, "seed=2").placement->segment) >= 0.85, name);
        }
    }

    void recoversTheClassesOfLabelledSets() {
        SKIP_WITHOUT(test::sharedFile("data/labelled"));
        std::vector<double> scores;
        for (const QString& name : QDir(test::sharedFile("data/labelled")).entryList({"*.csv"})) {
            const Table table = shared("labelled/" + name.toStdString());
            scores.push_back(adjustedRand(run(table, "roles.label=ignore").placement->segment,
                                          table.at("label").categories().codes));
        }
        QVERIFY2(momentsOf(scores).mean >= 0.68, qPrintable(QString::number(momentsOf(scores).mean)));
    }
};

TESSERA_SUITE(StudyTest)

}  // namespace tessera

#include "study_test.moc"
