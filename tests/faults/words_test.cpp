#include <QRegularExpression>

#include "core/base/statistics.h"
#include "tests/faults/studies.h"

using namespace tessera;
using namespace tessera::test;

namespace {

/// Synthetic shoppers of a few loose kinds, with skewed amounts and some blanks.
std::string shoppersFile(Seed seed) {
    constexpr int kTraits = 6;
    Random design(seed);
    std::vector<std::array<double, kTraits>> kinds(2 + design.below(4));
    for (auto& kind : kinds)
        std::ranges::generate(kind, [&] { return design.chance(0.5) ? 1.5 * design.normal() : 0; });
    return tableText("customer_id,age,income,tenure,spend,deals,has_app", 500, [&](int row, Random& random) {
        const auto& kind = kinds[random.below(kinds.size())];
        const auto draw = [&](int trait) { return kind[trait] + random.normal(); };
        const std::string income = random.chance(0.1) ? "" : fmt::format("{:.0f}", 500 * std::exp(0.4 * draw(1)));
        const std::array cells{std::clamp(45 + 7 * draw(0), 18.0, 90.0), 20 * std::exp(0.3 * draw(2)),
                               90 * std::exp(0.5 * draw(3)), 3 * std::exp(0.3 * draw(4))};
        return fmt::format("c{},{:.0f},{},{:.0f},{:.0f},{:.0f},{}", row, cells[0], income, cells[1], cells[2], cells[3],
                           draw(5) > 0 ? "yes" : "no");
    });
}

/// What a word of a name says of a customer: that a column lies between two of its quantiles.
struct Meaning {
    const char* words;
    const char* column;
    double from;
    double to;
};

/// A word comes before any that is part of it.
constexpr std::array<Meaning, 23> kMeanings{{{"oldest", "age", 0.75, 1},
                                             {"older", "age", 0.5, 1},
                                             {"youngest", "age", 0, 0.25},
                                             {"younger", "age", 0, 0.5},
                                             {"young", "age", 0, 0.5},
                                             {"affluent", "income", 0.75, 1},
                                             {"better-off", "income", 0.5, 1},
                                             {"mid-income", "income", 0.25, 0.75},
                                             {"lower-income", "income", 0, 0.5},
                                             {"long-standing", "tenure", 0.5, 1},
                                             {"mid-tenure", "tenure", 0.25, 0.75},
                                             {"newer", "tenure", 0, 0.5},
                                             {"new", "tenure", 0, 0.25},
                                             {"top-spending", "spend", 0.75, 1},
                                             {"high-spending", "spend", 0.5, 1},
                                             {"big spenders", "spend", 0.5, 1},
                                             {"mid-spending", "spend", 0.25, 0.75},
                                             {"lowest-spending", "spend", 0, 0.25},
                                             {"low-spending", "spend", 0, 0.5},
                                             {"light spenders", "spend", 0, 0.5},
                                             {"deal seekers", "deals", 0.5, 1},
                                             {"without app", "has_app", 0, 0},
                                             {"with app", "has_app", 1, 1}}};

}  // namespace

class WordsTest : public QObject {
    Q_OBJECT

    Studies shell_;
    Table customers_;
    std::map<std::string, Rows> members_;

    std::vector<double> valuesOf(const std::string& column) const {
        const Column& own = customers_.at(column);
        std::vector<double> values(own.size());
        for (Index row = 0; row < own.size(); ++row)
            values[row] = own.type() == ColumnType::Text ? toReal(toInt(own.text(row) == "yes")) : own.numbers()[row];
        return values;
    }

    void checkName(const QString& name, const Rows& members) const {
        QString rest = name.toLower();
        if (const QStringList parts = rest.split(" around "); parts.size() == 2) {
            const std::string column = parts[0].toStdString();
            COMPARE_NEAR(QString(parts[1]).remove(',').toDouble() / medianOf(gather(valuesOf(column), members)), 1,
                         0.01);
            return;
        }
        Rows fitting = members;
        for (const Meaning& meaning : kMeanings) {
            if (!rest.contains(meaning.words)) continue;
            rest.remove(meaning.words);
            const auto values = valuesOf(meaning.column);
            const double low = quantile(sortedValues(values), meaning.from);
            const double high = quantile(sortedValues(values), meaning.to);
            std::erase_if(fitting,
                          [&](int row) { return std::isnan(values[row]) || values[row] < low || values[row] > high; });
        }
        QVERIFY2(rest.remove(QRegularExpression(R"(customers|other|\(\d\)|[, ])")).isEmpty(), qPrintable(name));
        QVERIFY2(2 * fitting.size() > members.size(), qPrintable(name));
        QVERIFY2(name.count(' ') >= 1 && name.count(' ') <= 3, qPrintable(name));
    }

    double shareOfSpend(const Rows& rows) const {
        return 100 * sumOf(gather(valuesOf("spend"), rows)) / sumOf(valuesOf("spend"));
    }

    double shareOfHeads(const Rows& rows) const { return 100 * toReal(rows.size()) / toReal(customers_.rowCount()); }

    /// Every figure of the text must be one that is checked.
    void checkDescription(const QString& text, const Rows& members) const {
        static const QRegularExpression kShares(R"(are (\d+)% of all customers, and bring (\d+)% of the spend)");
        static const QRegularExpression kAmounts(
            R"((typical|average)\w* (?:(age|income|tenure|spend) is ([\d.,]+)|(?:they )?have ([\d.]+) (deal)s?), (?:against|close to) ([\d.,]*\d))");
        static const QRegularExpression kAnswers(R"(([\d.]+)% have (no )?app, against ([\d.]+)%)");
        const auto number = [](QString figure) { return figure.remove(',').toDouble(); };
        const auto shares = kShares.match(text);
        COMPARE_NEAR(number(shares.captured(1)), shareOfHeads(members), 0.51);
        COMPARE_NEAR(number(shares.captured(2)), shareOfSpend(members), 0.51);
        for (const auto& match : kAmounts.globalMatch(text)) {
            const auto average = [&](const std::vector<double>& values) {
                return match.captured(1) == "average" ? momentsOf(values).mean : medianOf(values);
            };
            const auto values = valuesOf(match.captured(2).isEmpty() ? "deals" : match.captured(2).toStdString());
            COMPARE_NEAR(number(match.captured(3) + match.captured(4)) / average(gather(values, members)), 1, 0.01);
            COMPARE_NEAR(number(match.captured(6)) / average(values), 1, 0.01);
        }
        for (const auto& match : kAnswers.globalMatch(text)) {
            const auto share = [&](const std::vector<double>& values) {
                return 100 * (match.captured(2).isEmpty() ? momentsOf(values).mean : 1 - momentsOf(values).mean);
            };
            COMPARE_NEAR(number(match.captured(1)), share(gather(valuesOf("has_app"), members)), 1);
            COMPARE_NEAR(number(match.captured(3)), share(valuesOf("has_app")), 1);
        }
        QVERIFY2(!QString(text).remove(kShares).remove(kAmounts).remove(kAnswers).contains(QRegularExpression(R"(\d)")),
                 qPrintable(text));
    }

    void checkFinding(const QString& text, const QJsonArray& segments) const {
        Rows named;
        for (const QJsonValue segment : segments) {
            if (text.contains("\"" + segment["name"].toString() + "\""))
                std::ranges::copy(members_.at(segment["segment"].toString().toStdString()), std::back_inserter(named));
        }
        if (const auto worth = QRegularExpression(R"((\d+)% of customers bring (?:only )?(\d+)%)").match(text);
            worth.hasMatch()) {
            COMPARE_NEAR(worth.captured(1).toDouble(), shareOfHeads(named), 0.51);
            COMPARE_NEAR(worth.captured(2).toDouble(), shareOfSpend(named), 0.51);
        }
        if (const auto size = QRegularExpression(R"(holds (\d+)% of customers)").match(text); size.hasMatch())
            COMPARE_NEAR(size.captured(1).toDouble(), shareOfHeads(named), 0.51);
        const auto range =
            QRegularExpression(R"(widely in (\w+)\. The typical figure runs from ([\d.]+) among .(.+?). to )")
                .match(text);
        for (const QJsonValue segment : segments) {
            if (segment["name"] != range.captured(3)) continue;
            const Rows& members = members_.at(segment["segment"].toString().toStdString());
            COMPARE_NEAR(
                range.captured(2).toDouble() / medianOf(gather(valuesOf(range.captured(1).toStdString()), members)), 1,
                0.01);
        }
    }

    static QString wordsOf(const QJsonObject& summary, const char* key) {
        QStringList words;
        for (const QJsonValue segment : summary["segments"].toArray()) words.append(segment[key].toString());
        return words.join("; ").toLower();
    }

private Q_SLOTS:
    void everyClaimHoldsInTheRows_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 25; ++seed) QTest::addRow("seed %d", seed) << seed;
    }

    void everyClaimHoldsInTheRows() {
        QFETCH(int, seed);
        const QJsonObject summary =
            shell_.study(shell_.write("shoppers.csv", shoppersFile(seed)),
                         fmt::format("-k {} --set pool.methods=kmeans --set value=spend", 2 + seed % 6));
        customers_ = shell_.table("shoppers.csv");
        members_.clear();
        const Column segments = shell_.table("out/segments.csv").at("segment");
        for (int row = 0; row < segments.size(); ++row) members_[segments.original(row)].push_back(row);
        QCOMPARE(summary["segments"].toArray().size(), 2 + seed % 6);
        for (const QJsonValue segment : summary["segments"].toArray()) {
            const Rows& members = members_.at(segment["segment"].toString().toStdString());
            checkName(segment["name"].toString(), members);
            for (const QJsonValue other : segment["other_names"].toArray()) checkName(other.toString(), members);
            checkDescription(segment["description"].toString(), members);
            QVERIFY(!segment["action"].toString().isEmpty());
        }
        const QJsonArray findings = summary["findings"].toArray();
        QVERIFY(findings.size() >= 3 && findings.size() <= 5);
        for (const QJsonValue finding : findings)
            checkFinding(finding["headline"].toString() + " " + finding["detail"].toString(),
                         summary["segments"].toArray());
    }

    void namesKeepTheOrderOfTheFigures() {
        const QString names = wordsOf(shell_.study("low-lower.csv"), "name");
        QVERIFY2(!names.isEmpty() && !names.contains("lower "), qPrintable(names));
    }

    void rareThingsAndPlacesGetOrdinaryWords() {
        const std::string text = tableText("customer_id,children,geography", 300, [](int row, Random& random) {
            const bool isFamily = row % 3 == 0;
            return fmt::format("c{},{},{}", row, isFamily ? 2 + random.below(3) : 0, isFamily ? "domestic" : "France");
        });
        const std::string file = shell_.write("families.csv", text);
        const QString byChildren = wordsOf(shell_.study(file, "-k 2 --columns children"), "name");
        QVERIFY2(byChildren.contains("customers with children"), qPrintable(byChildren));
        const QString byPlace = wordsOf(shell_.study(file, "-k 2 --columns geography"), "name");
        QVERIFY2(byPlace.contains("customers from france") && byPlace.contains("domestic customers"),
                 qPrintable(byPlace));
    }

    void oneAnswerNamesNobody() {
        const QString names = wordsOf(shell_.study("named-from-one-answer.csv", "-k 2"), "name");
        QVERIFY2(!names.isEmpty() && !names.contains("satisf"), qPrintable(names));
    }

    void thoseWhoBoughtTodayAreNotDrifting() {
        const QString names = wordsOf(shell_.study("all-bought-today.csv"), "name");
        QVERIFY2(!names.isEmpty() && !names.contains("drifting") && !names.contains("lapsed"), qPrintable(names));
    }

    void thoseWhoAreGoneAreNotTheBest() {
        const QJsonArray segments = shell_.study("repeat-but-gone.csv").value("segments").toArray();
        const Table features = shell_.table("out/features.csv");
        const auto codes = shell_.byId("out/segments.csv");
        int gone = 0;
        for (const QJsonValue segment : segments) {
            std::vector<double> waits;
            for (Index row = 0; row < features.rowCount(); ++row) {
                if (segment["segment"] == codes.at(features.at("id").text(row)).c_str())
                    waits.push_back(features.at("R").numbers()[row]);
            }
            if (medianOf(waits) < 365) continue;
            ++gone;
            QVERIFY2(segment["name"].toString().contains("lapsed", Qt::CaseInsensitive),
                     qPrintable(segment["name"].toString()));
        }
        QVERIFY(gone > 0);
    }

    void labelsAndUnitsAreUsedEverywhere() {
        const QJsonObject summary = shell_.study(
            shell_.write("shoppers.csv", replaced(shoppersFile(3), "spend", "x7")),
            R"(-k 4 --set value=x7 --set "labels.x7=Yearly takings" --set currency.sign=€ --set units.tenure=months)");
        QVERIFY(wordsOf(summary, "description").contains("of the yearly takings"));
        const QString report = QString::fromStdString(shell_.read("out/report.html"));
        const QString body = report.first(report.lastIndexOf("Segments side by side"));
        QVERIFY(body.contains("€") && body.contains(QRegularExpression(R"(\d months)")));
        for (const char* key : {"name", "description", "action"}) QVERIFY(!wordsOf(summary, key).contains("x7"));
        QVERIFY(!QJsonDocument(summary["findings"].toArray()).toJson().contains("x7"));
    }

    void aTypedNameOutlastsADivision() {
        const QString names = wordsOf(shell_.study(shell_.write("shoppers.csv", shoppersFile(3)),
                                                   "-k 3 --set names.1=VIP --set drill.1=age,income"),
                                      "name");
        QVERIFY2(names.count("vip") >= 2, qPrintable(names));
    }
};

TESSERA_SUITE(WordsTest)
#include "words_test.moc"
