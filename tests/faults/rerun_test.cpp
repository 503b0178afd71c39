#include <set>

#include "core/base/statistics.h"
#include "core/project/project.h"
#include "tests/faults/studies.h"
#include "tests/support/synthetic.h"

namespace tessera {

/// Scoring, and running again.
class RerunTest : public QObject {
    Q_OBJECT

    test::Studies shell_;

    static QJsonValue segmentOf(const QJsonObject& summary, const char* code) {
        for (const auto& segment : summary["segments"].toArray()) {
            if (segment.toObject().value("segment") == code) return segment;
        }
        return {};
    }

    static int placedIn(const QJsonObject& result) {
        int placed = 0;
        for (const auto& segment : result["segments"].toArray()) placed += segment.toObject().value("size").toInt();
        return placed;
    }

    std::string changed(const std::string& file, const std::function<bool(int, std::string&)>& change) {
        Names lines;
        int number = 0;
        for (std::string line : split(test::contentOf(test::faultFile(file)), '\n')) {
            ++number;
            if (number == 1 || change(number, line)) lines.push_back(line);
        }
        return shell_.write("changed.csv", join(lines, "\n") + "\n");
    }

private Q_SLOTS:
    void theStudysFormatsDecideWhatAFileLeavesOpen() {
        shell_.study("grouped-spend.tsv");
        QVERIFY(shell_.score("grouped-spend-later.tsv").value("drift")[0]["mean"].toDouble() > 10'000);
        shell_.study("customers-day-first.csv");
        const auto before = shell_.byId("out/segments.csv");
        QCOMPARE(placedIn(shell_.score("customers-five-ambiguous.csv")), 5);
        for (const auto& [id, segment] : shell_.byId("scored.csv")) QCOMPARE(segment, before.at(id));
        // ISO dates told the study nothing.
        shell_.study("customers.csv");
        VERIFY_REFUSES(shell_, shell_.scoring("customers-five-ambiguous.csv"), "import.types.joined=day-first");
    }

    void codesAreReplayedAndNotGuessedAfresh() {
        shell_.study("sentinel-age-999.csv");
        shell_.score(changed("sentinel-age-999.csv", [](int number, std::string&) { return number < 6; }));
        QCOMPARE(shell_.byId("scored.csv").at("1001"), shell_.byId("out/segments.csv").at("1001"));
        QVERIFY(shell_.byId("scored.csv", "reason").at("1001").starts_with("age is missing"));
        shell_.study("customers.csv");
        shell_.score("sentinel-age-999.csv");
        QVERIFY(shell_.byId("scored.csv", "reason").at("1001").starts_with("age is outside the range"));
    }

    void aBlankInputStopsAndAFilledValueIsSaid() {
        shell_.study("customers.csv");
        VERIFY_REFUSES(shell_, shell_.scoring("customers-spend-blank.csv"),
                       "\"total_spend\" is blank for every customer");
        QCOMPARE(shell_.score("customers-spend-blank.csv", "--set accept.blank-input=yes").value("flagged")[0]["count"],
                 400);
        const auto withoutRegion = [](int, std::string& line) {
            return !(line = line.substr(0, line.rfind(',') + 1)).empty();
        };
        VERIFY_REFUSES(shell_, shell_.scoring(changed("customers.csv", withoutRegion)), "\"region\" is blank");
        shell_.score(changed("customers-spend-blank.csv", [](int number, std::string&) { return number == 2; }));
        QVERIFY(shell_.byId("scored.csv", "reason").at("1001").starts_with("total_spend is missing, and was filled"));
    }

    void ordersOfTooShortATimeAreAskedAbout() {
        shell_.study("orders-year.csv", "--preset rfm");
        VERIFY_REFUSES(shell_, shell_.scoring("orders-december-one-old-line.csv"), "--set accept.short-period=yes");
        QCOMPARE(placedIn(shell_.score("orders-december-one-old-line.csv", "--set accept.short-period=yes")), 65);
        const auto halfYear = [](int number, std::string& line) {
            return line.substr(5, 7) >= "2024-07" || number % 100 == 0;
        };
        VERIFY_REFUSES(shell_, shell_.scoring(changed("orders-year.csv", halfYear)), "earlier orders");
        QVERIFY(placedIn(shell_.score(
                    changed("orders-year.csv", [](int number, std::string&) { return number < 400; }))) > 20);
    }

    void everyCustomerOfALongerFileGetsASegment() {
        shell_.study("orders-year.csv", "--preset rfm");
        const QJsonObject result = shell_.score("orders-18-months.csv");
        QCOMPARE(placedIn(result), 200);
        QCOMPARE(result["movement"]["lost"], 0);
        QCOMPARE(result["window"]["from"], "2024-06-30");
        QVERIFY(test::exclusionsIn(result).startsWith("before the window"));
        QCOMPARE(placedIn(shell_.score("orders-one-date-2042.csv")), 200);
        QCOMPARE(placedIn(shell_.score("orders-year.csv", "--as-of 2025-06-30")), 200);
    }

    void editsFollowTheirSegmentOrAreSaidToBeDropped() {
        const std::string first = shell_.write("first.csv", test::groupsFile({140, 120, 100, 80}));
        shell_.write("swapped.csv", test::groupsFile({90, 110, 130, 120}, 2));
        shell_.write("lacking.csv", test::groupsFile({140, 0, 100, 80, 0, 90}, 3));
        // With nothing earlier to match, an edit goes by its number.
        QCOMPARE(segmentOf(shell_.study(first, "--set names.2=Ours --set merge.4=3"), "2")["size"], 120);
        for (const std::string earlier : {"--recipe @out/recipe.json", "--like @out/project.tessera",
                                          "--recipe @out/recipe.json --like @out/project.tessera"}) {
            QJsonObject summary = shell_.json("run @swapped.csv -o @next " + earlier);
            QCOMPARE(segmentOf(summary, "2")["name"], "Ours");
            QCOMPARE(segmentOf(summary, "2")["size"], 110);
            QCOMPARE(segmentOf(summary, "1")["size"], 90);
            QCOMPARE(segmentOf(summary, "3")["size"], 250);
            VERIFY_RUNS(shell_, "run @swapped.csv --recipe @next/recipe.json -o @again");
            QCOMPARE(shell_.read("again/segments.csv"), shell_.read("next/segments.csv"));
        }
        const QJsonObject summary = shell_.json("run @lacking.csv -o @next --recipe @out/recipe.json");
        QVERIFY(test::hasNotice(summary, "edits-dropped") && shell_.err.find("2 (Ours)") != std::string::npos);
        QVERIFY(shell_.read("next/segments.csv").find("Ours") == std::string::npos);
    }

    void aNameNeverLandsOnAnotherKindOfBuyer() {
        shell_.study("orders-year.csv", "--preset rfm --set names.2=Ours");
        shell_.score("orders-other-year.csv");
        const auto asStudied = shell_.byId("scored.csv", "name");
        for (const std::string like : {"", " --like @out/project.tessera"}) {
            const QJsonObject summary = shell_.json("run " + test::Studies::quoted("orders-other-year.csv") +
                                                    " --recipe @out/recipe.json -o @other" + like);
            int named = 0;
            int rightly = 0;
            for (const auto& [id, name] : shell_.byId("other/segments.csv", "name")) {
                named += toInt(name == "Ours");
                rightly += toInt(name == "Ours" && asStudied.at(id) == name);
            }
            QVERIFY(named == 0 ? test::hasNotice(summary, "edits-dropped") : 3 * rightly > 2 * named);
        }
    }

    void aFolderKeepsItsEarlierRunsAndRecipes() {
        shell_.study("customers.csv", "--set names.1=Kept");
        const std::string again =
            "run " + test::Studies::quoted("customers.csv") + " --recipe @out/recipe.json -o @out";
        VERIFY_RUNS(shell_, again);
        QCOMPARE(loadProject(shell_.path("out/project.tessera"), {}).runs.size(), 1U);
        shell_.write("out/recipe.json", R"({"k": 5})");
        VERIFY_RUNS(shell_, "run " + test::Studies::quoted("orders-year.csv") + " -o @out");
        const Project project = loadProject(shell_.path("out/project.tessera"), {});
        QCOMPARE(project.runs.size(), 2U);
        QCOMPARE(project.runs[0].study->segments()[0].wording.name, "Kept");
        QCOMPARE(project.study()->preset, "rfm");
        QCOMPARE(shell_.read("out/recipe-1.json"), R"({"k": 5})");
        shell_.write("out/project.tessera", "not ours to judge");
        VERIFY_REFUSES(shell_, again, "would be lost");
    }

    void noOutputReplacesAProjectOrItsData() {
        const std::string text = test::contentOf(test::faultFile("customers.csv"));
        shell_.study(shell_.write("source.csv", text));
        const std::string other = test::Studies::quoted("customers.csv");
        VERIFY_REFUSES(shell_, "score @out/project.tessera " + other + " -o @source.csv", "is an input");
        VERIFY_REFUSES(shell_, "convert " + other + " -o @out/project.tessera", "is a project");
        shell_.write("renamed.csv", shell_.read("out/project.tessera"));
        VERIFY_REFUSES(shell_, "example orders -o @renamed.csv", "is a project");
        QCOMPARE(shell_.read("source.csv"), text);
    }

    void aTableCanBeWrittenToTheStandardOutputOrPacked() {
        const std::string convert = "convert " + test::Studies::quoted("customers.csv.gz") + " -o ";
        VERIFY_RUNS(shell_, convert + "@plain.csv");
        VERIFY_RUNS(shell_, convert + "@packed.csv.gz");
        QVERIFY(shell_.read("packed.csv.gz").starts_with("\x1F\x8B"));
        VERIFY_RUNS(shell_, "convert @packed.csv.gz -o -");
        QCOMPARE(shell_.out, shell_.read("plain.csv"));
        shell_.study("customers.csv");
        VERIFY_RUNS(shell_, "score @out/project.tessera @plain.csv -o -");
        QCOMPARE(withoutLastCells(shell_.out, 1), shell_.read("out/segments.csv"));
    }

    void aSecondTableIsASourceLikeTheFirst() {
        const auto second = [&](int step) {
            return shell_.write("second.csv", test::tableText("Nr;renewed;age", 400, [&](int i, Random&) {
                                    return fmt::format("{};0{}/0{}/2024;{}", 1001 + i, 1 + i * step % 9, 1 + i % 7,
                                                       i % 50);
                                }));
        };
        second(1);
        const QString home = QDir::currentPath();
        QDir::setCurrent(shell_.path("").c_str());
        const std::string joined = "--set join.file=second.csv --set join.id=Nr";
        QVERIFY(shell_.asks("customers.csv", joined, "renewed=day-first"));
        QVERIFY(test::inputsIn(shell_.study("customers.csv", joined + " --set import.types.renewed=day-first"))
                    .endsWith("renewed,age_2"));
        QDir::setCurrent(home);
        QCOMPARE(placedIn(shell_.score("customers.csv")), 400);
        QCOMPARE(shell_.byId("scored.csv"), shell_.byId("out/segments.csv"));
        VERIFY_RUNS(shell_,
                    "run " + test::Studies::quoted("customers.csv") + " --recipe @out/recipe.json -o @elsewhere");

        const Project project = loadProject(shell_.path("out/project.tessera"), {});
        const Table table = importFile(project.data, {}, {}).table;
        QCOMPARE(runStudy(table, project.recipe, {}, {project.study()}).stages[0].fit, project.study()->stages[0].fit);
        second(2);
        QVERIFY(runStudy(table, project.recipe, {}, {project.study()}).stages[0].fit != project.study()->stages[0].fit);
        VERIFY_REFUSED(runStudy(table, project.recipe, {}, {.previous = project.study(), .onlyEdits = true}),
                       "second table has changed");
    }

    void aSheetCanBeJoined() {
        const std::string workbook = test::faultFile("two-sheets.xlsx");
        const QJsonObject sheets =
            shell_.json("inspect " + test::Studies::quoted(workbook) + " --set import.stack=true");
        const std::string sheet = sheets["sheets"][1].toString().toStdString();
        VERIFY_RUNS(shell_, fmt::format(R"(convert "{}" --table "{}" -o @sheet.csv)", workbook, sheet));
        const std::string joined = fmt::format(R"(--set "join.file={}")", workbook);
        QVERIFY(shell_.asks(shell_.path("sheet.csv"), joined, "join.sheet="));
        shell_.study(shell_.path("sheet.csv"), fmt::format(R"({} --set "join.sheet={}")", joined, sheet));
        QVERIFY2(shell_.err.find("without a row in it: 0.") != std::string::npos, shell_.err.c_str());
    }

    void theOrderOfColumnsChangesNothing() {
        for (const char* preset : {"--preset auto", "--preset flight-search"}) {
            shell_.study("customers.csv", preset);
            const std::string segments = shell_.read("out/segments.csv");
            shell_.study("customers-columns-reversed.csv", preset);
            QCOMPARE(shell_.read("out/segments.csv"), segments);
        }
        VERIFY_RUNS(shell_, "cluster " + test::Studies::quoted("customers.csv") + " --method kmeans -k 5 -o @a.csv");
        VERIFY_RUNS(shell_, "cluster " + test::Studies::quoted("customers-columns-reversed.csv") +
                                " --method kmeans -k 5 -o @b.csv");
        QCOMPARE(shell_.read("a.csv"), shell_.read("b.csv"));
    }

    void aSettingIsKeptOrRefused() {
        shell_.study("customers.csv", "--set drill.1=total_spend --set prepare.log=none --set prepare.scale=none");
        const Encoding drilled =
            loadProject(shell_.path("out/project.tessera"), {}).study()->stages[1].model.encoder.inputs[0];
        QVERIFY(drilled.knee == 0 && drilled.scale == 1);

        const std::string cluster =
            "cluster " + test::Studies::quoted("customers.csv") + " --columns total_spend --method kmeans -k 3 -o ";
        VERIFY_RUNS(shell_, cluster + "@plain.csv");
        VERIFY_RUNS(shell_, cluster + "@logged.csv --set prepare.log=skewed");
        QVERIFY(shell_.read("plain.csv") != shell_.read("logged.csv"));
        VERIFY_REFUSES(shell_, cluster + "@none.csv --set prepare.missing=exclude", "prepare.missing");

        const std::string uneven = shell_.write("uneven.csv", test::groupsFile({200, 180, 20}));
        for (const std::string share : {"0.04", "0.2", "0.34"}) {
            const QJsonObject summary = shell_.study(uneven, "-k 3 --set min_share=" + share);
            QVERIFY(!summary.isEmpty() ||
                    (share != "0.04" && shell_.err.find("--set min_share=") != std::string::npos));
            for (const auto& segment : summary["segments"].toArray())
                QVERIFY(segment.toObject().value("share").toDouble() >= std::stod(share));
        }
    }
};

TESSERA_SUITE(RerunTest)

}  // namespace tessera

#include "rerun_test.moc"
