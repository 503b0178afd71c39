#include <QRegularExpression>

#include "tests/faults/studies.h"

namespace tessera {

class LeaksTest : public QObject {
    Q_OBJECT

    test::Studies shell_;

    /// All that a study hands to others, but for the lists of customers.
    QString published(const std::string& file, const std::string& options = {}) {
        if (shell_.study(file, options).isEmpty()) return "The study failed: " + QString::fromStdString(shell_.err);
        std::string all = shell_.out;
        for (const char* name : {"report.html", "summary.json", "recipe.json"})
            all += shell_.read(std::string("out/") + name);
        shell_.run("sql @out/project.tessera --dialect postgres --table t");
        return QString::fromStdString(all + shell_.out);
    }

    static QString firstOf(const char* pattern, const QString& text) {
        return QRegularExpression(QString("The study failed.*|") + pattern, QRegularExpression::CaseInsensitiveOption)
            .match(text)
            .captured();
    }

    std::string with(const std::string& header, const std::function<std::string(int)>& cells) {
        return shell_.write("table.csv", test::tableText("id,age,visits," + header, 300, [&](int i, Random& random) {
                                const int age = 18 + random.below(60);
                                return fmt::format("{},{},{},{}", i + 1, age, random.below(25), cells(i));
                            }));
    }

private Q_SLOTS:
    void personalColumnsNeverAppear() {
        const char* people = R"(zq\w* smith|zq\d+@|7700900)";
        QCOMPARE(firstOf(people, published("pii-referred-by.csv")), "");
        for (const std::string policy : {"keep", "first", "identical"})
            QCOMPARE(firstOf(people, published("pii-three-rows-each.csv", "--set prepare.duplicates=" + policy)), "");
        QCOMPARE(firstOf(people, published(with("Empfohlen von",
                                                [](int i) { return fmt::format("zq{}@example.org", i % 6); }))),
                 "");
        QCOMPARE(
            firstOf(people, published(with("Account Manager", [](int i) { return fmt::format("Zq{} Smith", i % 6); }))),
            "");
        QCOMPARE(firstOf(people, published(with("Name,friend",
                                                [](int i) { return fmt::format("Zq{} Smith,Zq{} Smith", i, i % 8); }))),
                 "");
        QCOMPARE(
            firstOf(people, published(with("Telefono", [](int i) { return fmt::format("+44 7700900{:03}", i % 25); }))),
            "");
    }

    void cellsGiveAPersonalColumnAwayUnderAnyName() {
        const auto shown = [&](const char* pattern, const std::function<std::string(int)>& cell) {
            return firstOf(pattern, published(with("kenttä", cell)));
        };
        const Names given{"Anna", "Pierre", "Mehmet", "Aino", "Eero", "Lucia"};
        QCOMPARE(shown("Zq", [&](int i) { return given[i % 6] + " Zqvist"; }), "");
        QCOMPARE(shown("Zq", [&](int i) { return "\"Zqvist, " + given[i % 6] + "\""; }), "");
        QCOMPARE(shown("Zq", [](int i) { return fmt::format("Zq{:c} Zq{:c}", 'a' + i % 8, 'a' + i % 5); }), "");
        QCOMPARE(shown("7700-0", [](int i) { return fmt::format("(555) 7700-{:03}", i % 25); }), "");
        QCOMPARE(shown("Zq", [](int i) { return fmt::format("{} Zqvist Road", i % 25); }), "");
        const Names towns{"New York", "San Diego", "Las Vegas", "Santa Fe", "Los Angeles"};
        QCOMPARE(shown("Santa Fe", [&](int i) { return towns[i % 5]; }), "Santa Fe");
    }

    void aPersonalColumnCannotBeAskedIn() {
        for (const char* option :
             {"--columns age,referred_by", "--set roles.referred_by=describe", "--set drill.1=referred_by"})
            QVERIFY2(shell_.asks("pii-referred-by.csv", option, "--set personal.referred_by=no"), option);
        QCOMPARE(firstOf("North", published("customers.csv", "--set personal.region=yes")), "");
        QCOMPARE(firstOf("Zq1 Smith",
                         published(with("Account Manager", [](int i) { return fmt::format("Zq{} Smith", i % 4); }),
                                   "--set \"personal.Account Manager=no\"")),
                 "Zq1 Smith");
    }

    void nothingRestsOnUnderFiveCustomers() {
        const char* amounts = R"((?<![\d.])(4,?321|8,?765|6,?543)(?!\d))";
        for (const char* option : {"", "--set roles.complaint_amount=input"})
            QCOMPARE(firstOf(amounts, published("pii-sparse-column.csv", option)), "");
        const QString rare = published(with("condition", [](int i) {
            return i < 4 ? "porphyria" : i % 2 == 0 ? "none known" : "asthma";
        }));
        QCOMPARE(firstOf("porphyria", rare), "");
        QVERIFY(rare.contains("asthma"));
        // Twenty rows, but one customer.
        const std::string repeated =
            shell_.write("rows.csv", test::tableText("customer_id,age,town", 320, [](int i, Random& random) {
                             return fmt::format("{},{},{}", std::min(i, 300), 18 + random.below(60),
                                                i >= 300     ? "Lundy"
                                                : i % 2 == 0 ? "Bath"
                                                             : "Ely");
                         }));
        QCOMPARE(firstOf("Lundy", published(repeated, "--set prepare.duplicates=keep")), "");
    }

    void aTinySegmentGetsNoFigures() {
        const std::string file =
            with("total_spend", [](int i) { return std::to_string(i < 2 ? 987'650 + 8 * i : 100 + i); });
        const QJsonObject summary = shell_.study(
            file, "-k 2 --columns total_spend --set prepare.caps=none --set prepare.log=none --set strategy=som");
        QCOMPARE(summary["segments"][1]["size"], 2);
        QCOMPARE(
            firstOf(R"(987,?65\d|1,?975,?308)", QString::fromStdString(shell_.out + shell_.read("out/report.html"))),
            "");
    }

    void aCellThatShowsTheEncodingStaysOnTheScreen() {
        QCOMPARE(
            firstOf("Zq", published(with("name", [](int i) { return fmt::format("Zq{} M\xFCller aus K\xF6ln", i); }))),
            "");
    }

    void noAddressPrintsItsPassword() {
        for (const char* address :
             {"mysql://user:secret@127.0.0.1:1/shop", "postgresql+psycopg2://user:secret@/shop?host=/nonexistent",
              "jdbc:postgresql:shop?host=/nonexistent&password=secret"}) {
            for (const std::string& command :
                 {fmt::format("run \"{}\" -o @out", address), fmt::format("\"{}\"", address),
                  fmt::format("report \"{}\" -o @r.html", address),
                  fmt::format("run {} --set \"join.file={}\" -o @out", test::Studies::quoted("customers.csv"),
                              address)}) {
                QCOMPARE(shell_.run(command), 2);
                QVERIFY2(shell_.err.find("secret") == std::string::npos, shell_.err.c_str());
            }
        }
    }
};

TESSERA_SUITE(LeaksTest)

}  // namespace tessera

#include "leaks_test.moc"
