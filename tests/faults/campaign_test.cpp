#include <QXmlStreamReader>

#include "core/base/labels.h"
#include "core/files/zip_file.h"
#include "tests/faults/studies.h"

using namespace tessera;
using namespace tessera::test;

namespace {

constexpr int kSubscribers = 1000;

/// Each cell of the last four columns is one that a careless export would change.
std::string subscriberLine(int row, Random& random) {
    const int months = 1 + random.below(60);
    const double fee = 20 + 80 * random.uniform();
    return fmt::format("{:05},{},{:.2f},{},a{}@example.org,{:02}/03/2021,0{},=1+{}", row, months, fee,
                       random.chance(months < 12 ? 0.6 : 0.1) ? "Yes" : "No", row, 13 + row % 15, 1000 + row, row);
}

}  // namespace

class CampaignTest : public QObject {
    Q_OBJECT

    Studies shell_;
    const std::string header_ = "Customer No,months,fee,Churn,Email,joined,postcode,remark";
    const std::string file_ = shell_.write("subscribers.csv", tableText(header_, kSubscribers, subscriberLine));
    const std::string study_ = "-k 4 --columns months,fee --goal Churn --set value=fee ";

    Table list(const std::string& options) {
        return shell_.run("export @out/project.tessera -o @list.csv " + options) == 0 ? shell_.table("list.csv")
                                                                                      : Table();
    }

    static Index countIn(const Table& table, const char* column, const std::string& cell) {
        return std::ranges::count_if(allRows(table.rowCount()),
                                     [&](int row) { return table.at(column).original(row) == cell; });
    }

private Q_SLOTS:
    void theFirstRuleThatHoldsTakesTheCustomer() {
        shell_.study(file_, study_ + R"(--set "rules.VIP=fee > 90" --set "rules.Fresh=months < 6")");
        const Table source = shell_.table("subscribers.csv");
        const Column found = shell_.table("out/segments.csv").at("name");
        for (Index row = 0; row < kSubscribers; ++row) {
            const bool vip = source.at("fee").numbers()[row] > 90;
            QCOMPARE(found.text(row) == "VIP", vip);
            QCOMPARE(found.text(row) == "Fresh", !vip && source.at("months").numbers()[row] < 6);
        }
        shell_.score(file_);
        QCOMPARE(shell_.byId("scored.csv"), shell_.byId("out/segments.csv"));

        VERIFY_RUNS(shell_, "run @subscribers.csv --recipe @out/recipe.json -k 3 -o @again");
        QCOMPARE(countIn(shell_.table("again/segments.csv"), "name", "VIP"),
                 countIn(shell_.table("scored.csv"), "name", "VIP"));
    }

    void aSwallowedRuleIsPointedOutAndABadOneRefused() {
        QVERIFY(hasNotice(shell_.study(file_, study_ + R"(--set "rules.Good=fee > 80" --set "rules.Best=fee > 90")"),
                          "rule-swallowed"));
        QVERIFY(!hasNotice(shell_.study(file_, study_ + R"(--set "rules.Best=fee > 90" --set "rules.Good=fee > 80")"),
                           "rule-swallowed"));
        QVERIFY(shell_.asks(file_, study_ + R"(--set "rules.VIP=fees > 90")", "VIP"));
    }

    void aListHasTheCellsAsTyped() {
        shell_.study(file_, study_);
        list("--set csv.exact=true");
        const Names lines = split(shell_.read("list.csv"), '\n');
        const Names typed = split(shell_.read("subscribers.csv"), '\n');
        QCOMPARE(lines.size(), typed.size());
        QCOMPARE(lines[0], header_ + ",segment,segment_name");
        for (std::size_t line = 0; line < lines.size(); ++line)
            QVERIFY2(lines[line].starts_with(typed[line] + ","), lines[line].c_str());
    }

    void textStaysText() {
        shell_.study(file_, study_);
        list("");
        QVERIFY(shell_.read("list.csv").find(",=1+") == std::string::npos);
        VERIFY_RUNS(shell_, "export @out/project.tessera -o @list.xlsx");
        QVERIFY(!ZipReader(shell_.path("list.xlsx")).read("xl/worksheets/sheet1.xml").value_or("<f>").contains("<f>"));
        const Table sheet = shell_.table("list.xlsx");
        QCOMPARE(sheet.at("Customer No").original(7), "00007");
        QCOMPARE(sheet.at("remark").original(7), "=1+7");
    }

    void aCapTakesTheHighestOfThoseWhoQualify() {
        shell_.study(file_, study_);
        const Table top = list(R"(--where "Churn = 'No'" --top 50 --rank-by "fee * months")");
        const Table source = shell_.table("subscribers.csv");
        const auto worth = [](const Table& table, Index row) {
            return table.at("fee").numbers()[row] * table.at("months").numbers()[row];
        };
        std::vector<double> expected;
        for (Index row = 0; row < kSubscribers; ++row) {
            if (source.at("Churn").text(row) == "No") expected.push_back(worth(source, row));
        }
        std::ranges::sort(expected, std::greater());
        QCOMPARE(top.rowCount(), 50);
        for (Index row = 0; row < 50; ++row) QCOMPARE(worth(top, row), expected[row]);

        const Table all = shell_.table("out/segments.csv");
        QCOMPARE(list("--segments 1,3").rowCount(), countIn(all, "segment", "1") + countIn(all, "segment", "3"));
        VERIFY_REFUSES(shell_, "export @out/project.tessera -o @list.csv --segments 9", "no segment");
        VERIFY_REFUSES(shell_, "export @out/project.tessera -o @subscribers.csv", "subscribers.csv");
    }

    void aHoldOutIsEvenAndSeeded() {
        shell_.study(file_, study_);
        const std::string options = "--top 600 --rank-by money_at_risk --holdout 0.1";
        const Table table = list(options);
        const std::string first = shell_.read("list.csv");
        QCOMPARE(countIn(table, "group", "control"), 60);
        for (const std::string code : {"1", "2", "3", "4"}) {
            Rows members = allRows(table.rowCount());
            std::erase_if(members, [&](int row) { return table.at("segment").original(row) != code; });
            COMPARE_NEAR(countIn(table.rows(members), "group", "control"), 0.1 * toReal(members.size()), 1);
        }
        // The usual formula for two proportions, at 5% and a power of 80%.
        const QJsonValue effect =
            shell_.json("export @out/project.tessera -o @list.csv " + options).value("detectable");
        const double rate = effect["base_rate"].toDouble();
        COMPARE_NEAR(effect["rate"].toDouble(), (1.96 + 0.8416) * std::sqrt(rate * (1 - rate) * (1.0 / 60 + 1.0 / 540)),
                     1e-3);
        QCOMPARE(shell_.read("list.csv"), first);
        list(options + " --seed 9");
        QVERIFY(shell_.read("list.csv") != first);
    }

    void changedDataGivesNoList() {
        shell_.study(shell_.write("own.csv", shell_.read("subscribers.csv")), study_);
        shell_.write("own.csv", tableText(header_, kSubscribers - 1, subscriberLine));
        VERIFY_REFUSES(shell_, "export @out/project.tessera -o @list.csv", "has changed");
    }

    void theDeckHasTitlesAndChartsWithTheirData() {
        const QJsonObject summary =
            shell_.study(file_, study_ + R"(--set "names.1=<A & B>" --set report.colour=#AA1155)");
        VERIFY_RUNS(shell_, "report @out/project.tessera -o @deck.pptx");
        ZipReader deck(shell_.path("deck.pptx"));
        QString words;
        std::map<std::string, int> parts;
        for (const ZipReader::Entry& entry : deck.entries()) {
            ++parts[entry.name.substr(0, entry.name.rfind('/'))];
            if (!entry.name.ends_with(".xml") && !entry.name.ends_with(".rels")) continue;
            const QByteArray text = deck.read(entry.name).value_or("");
            QXmlStreamReader xml(text);
            while (!xml.atEnd()) {
                if (xml.readNext() == QXmlStreamReader::Characters) words += xml.text();
            }
            QVERIFY2(!xml.hasError(), entry.name.c_str());
            if (entry.name.starts_with("ppt/slides/slide"))
                QVERIFY(text.contains(R"(type="title")") || text.contains(R"(type="ctrTitle")"));
            if (entry.name.starts_with("ppt/theme/")) QVERIFY(text.toUpper().contains("AA1155"));
        }
        QVERIFY(parts["ppt/charts"] > 4 && parts["ppt/charts"] == parts["ppt/embeddings"]);
        QVERIFY(words.contains(summary["findings"][0]["headline"].toString().chopped(1)));
        QVERIFY(words.contains("<A & B>"));
    }
};

TESSERA_SUITE(CampaignTest)
#include "campaign_test.moc"
