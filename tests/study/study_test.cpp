#include <QRegularExpression>
#include <set>

#include "core/base/labels.h"
#include "core/examples/examples.h"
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
        for (const Segment& segment : segments) QCOMPARE(QString::fromStdString(segment.wording.name).count("X1"), 1);
        QVERIFY(std::ranges::any_of(
            segments, [](const Segment& s) { return s.wording.name.find("(about ") != std::string::npos; }));
    }

    void whatIsFilledInOrLeftOutIsSaid() {
        const Table table =
            withFormulas(test::blobs(200, 2, 2, 6).table(), {{"x1", "if(x2 > 1, null, x1)"}, {"currency", "1"}});
        const QString report = test::reportOf(test::run(table));
        QVERIFY(report.contains(QString("median in: x1 (%1)").arg(table.at("x1").missingCount())));
        QVERIFY(report.contains("free text: currency."));
    }

    void aRulesPrecisionAndCoverageAreTrue() {
        const auto data = test::blobs(600, 1, 2, 8);
        for (const Segment& segment : test::run(data.table()).segments()) {
            QVERIFY(segment.rule.text.starts_with("X1 "));
            QVERIFY(segment.rule.precision > 0.97 && segment.rule.coverage > 0.97 && segment.stability > 0.99);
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
