#include <QRegularExpression>
#include <set>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/evaluate/agreement.h"
#include "core/examples/examples.h"
#include "core/io/result_json.h"
#include "tests/study/recipes.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"

namespace tessera {

class StudyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aFewGiantsDoNotBecomeASegment() {
        Points points = test::blobs(400, 3, 1, 0).points.array().exp();
        points.topRows(3).array() *= 1e4F;
        for (const Segment& segment : test::run(test::Labelled{points}.table()).segments()) QVERIFY(segment.size >= 8);
    }

    void letterCaseChangesNoSegmentAndNoFigure() {
        const auto data = test::blobs(600, 2, 2, 2);
        const auto withTowns = [&](bool mixed) {
            const std::array<Names, 2> towns{{{"München", "MÜNCHEN", "münchen"}, {"Łódź", "ŁÓDŹ", "łódź"}}};
            Names texts;
            for (const auto group : data.truth)
                texts.push_back(towns[group][mixed && texts.size() % 2 == 0 ? texts.size() % 3 : 0]);
            return test::reportOf(test::run(data.table().with(Column::ofTexts("town", texts))));
        };
        QVERIFY(withTowns(false).contains("Town: München"));
        QCOMPARE(withTowns(true), withTowns(false));
    }

    void segmentsOfOneColumnAreNamedByItsValues() {
        const auto segments = test::run(test::blobs(900, 1, 1, 0).table(), "k=7").segments();
        for (const Segment& segment : segments)
            QCOMPARE(QString::fromStdString(segment.wording.name).count("x1", Qt::CaseInsensitive), 1);
        QVERIFY(std::ranges::any_of(
            segments, [](const Segment& s) { return s.wording.name.find(" around ") != std::string::npos; }));
    }

    void whatIsFilledInOrLeftOutIsSaid() {
        const Table blobs = test::blobs(200, 2, 2, 6).table();
        const Table table =
            blobs.with(formulaColumn("x1", "if(x2 > 1, null, x1)", blobs)).with(formulaColumn("currency", "1", blobs));
        const QString report = test::reportOf(test::run(table));
        QVERIFY(report.contains(QString("median in: x1 (%1)").arg(table.at("x1").missingCount())));
        QVERIFY(report.contains("free text: currency."));
    }

    void aRulesPrecisionAndCoverageAreTrue() {
        const Table table = test::blobs(900, 3, 4, 2.5).table();
        const Study study = test::run(table, "k=4");
        double leastPrecise = 1;
        for (const Segment& segment : study.segments()) {
            const std::string formula = QString::fromStdString(segment.rule.text)
                                            .replace(QRegularExpression("is ([^ ]+) or more"), ">= \\1")
                                            .replace("is under", "<")
                                            .replace(", ", " and ")
                                            .toStdString();
            const auto picked = whereTrue(formula, table);
            const Rows members = study.placement->rowsIn(segment.code);
            const auto right = toReal(std::ranges::count_if(members, [&](int row) { return picked[row]; }));
            COMPARE_NEAR(segment.rule.precision, right / toReal(std::ranges::count(picked, true)), 1e-12);
            COMPARE_NEAR(segment.rule.coverage, right / toReal(members.size()), 1e-12);
            leastPrecise = std::min(leastPrecise, segment.rule.precision);
        }
        QVERIFY(leastPrecise > 0.7 && leastPrecise < 0.99);
    }

    void aStudyFittedOnASampleAssignsAndCountsEveryRow() {
        const auto data = test::blobs(4000, 3, 3, 8);
        for (const std::string method : {"random", "stratified"}) {
            const Study study = test::run(data.table(), "value=x3;sample.size=300;sample.method=" + method);
            QCOMPARE(study.stages[0].fit->sample.size(), 300U);
            QVERIFY(adjustedRand(study.placement->segment, data.truth) > 0.99);
            for (const Segment& segment : study.segments()) {
                const auto values = gather(data.table().at("x3").numbers(), study.placement->rowsIn(segment.code));
                QCOMPARE(segment.size, std::ssize(values));
                COMPARE_NEAR(segment.value, sumOf(values), 1e-6);
                QVERIFY(
                    test::reportOf(study).contains(">" + QString::fromStdString(grouped(toReal(values.size()))) + "<"));
            }
            QCOMPARE(toJson(study).value("sampled_rows"), 300);
            QVERIFY(test::reportOf(study).contains("The sample against all rows"));
        }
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
                    const QString shown = test::reportOf(test::run(odd, std::string("preset=") + name));
                    QVERIFY2(!shown.contains(QRegularExpression(R"(\b(nan|inf)\b)")), name);
                    ++answers;
                } catch (const InputError& refusal) {
                    QVERIFY(std::string_view(refusal.what()).size() > 20);
                }
            }
        }
        QVERIFY(answers >= 15);
    }
};

TESSERA_SUITE(StudyTest)

}  // namespace tessera

#include "study_test.moc"
