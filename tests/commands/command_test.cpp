#include <QDir>
#include <filesystem>

#include "core/base/registry.h"
#include "core/cluster/clusterer.h"
#include "core/files/zip_file.h"
#include "core/io/recipe_json.h"
#include "core/recipe/recipe.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"
#include "tests/support/terminal.h"

namespace tessera {

class CommandTest : public QObject {
    Q_OBJECT

    test::Terminal shell_;

private Q_SLOTS:
    void aSampledSilhouetteIsCloseToTheExactOne() {
        test::Terminal shell;
        shell.write("groups.csv", test::groupsFile({900, 700, 400}));
        VERIFY_RUNS(shell, "cluster @groups.csv --method kmeans -k 3 -o @labels.csv");
        const QJsonValue exact = shell.json("evaluate @groups.csv --labels @labels.csv").value("solutions")[0];
        const QJsonValue sampled =
            shell.json("evaluate @groups.csv --labels @labels.csv --sample 400").value("solutions")[0];
        QVERIFY(sampled["silhouette"] != exact["silhouette"]);
        COMPARE_NEAR(sampled["silhouette"].toDouble(), exact["silhouette"].toDouble(), 0.02);
        QCOMPARE(sampled["davies_bouldin"], exact["davies_bouldin"]);
    }

    void initTestCase() {
        VERIFY_RUNS(shell_, "example airline --rows 1200 -o @members.csv");
        VERIFY_RUNS(shell_, "run @members.csv --preset long-tail -o @study");
    }

    void runWritesTheContractsFiles() {
        QCOMPARE(QDir(shell_.path("study").c_str()).entryList(QDir::Files | QDir::Hidden).join(' '),
                 "features.csv project.tessera recipe.json report.html segments.csv summary.json");
        const Table segments = shell_.table("study/segments.csv");
        QCOMPARE(join(segments.names()), "id, segment, name, confidence, second_segment, reason");
        QCOMPARE(join(shell_.table("study/features.csv").names(), ""), "idRFMCLTPNDG");
        const QJsonObject summary = QJsonDocument::fromJson(shell_.read("study/summary.json").c_str()).object();
        QCOMPARE(summary["rows"]["read"], 1200);
        QCOMPARE(summary["rows"]["used"].toInt(), segments.at("reason").missingCount());
        for (const char* key : {"features", "weights", "chosen", "verdict", "solutions", "front"})
            QVERIFY(summary["stages"][1].toObject().contains(key));
        QVERIFY(summary["stages"][1]["solutions"][0]["silhouette"].isDouble());
    }

    void theRecipeAndTheProjectReproduceTheSegments() {
        VERIFY_RUNS(shell_, "run @members.csv --recipe @study/recipe.json --threads 1 -o @again");
        QCOMPARE(shell_.read("again/segments.csv"), shell_.read("study/segments.csv"));
        const QJsonObject scored = shell_.json("score @study/project.tessera @members.csv -o @scored.csv");
        QCOMPARE(test::withoutLastCells(shell_.read("scored.csv"), 1), shell_.read("study/segments.csv"));
        QCOMPARE(scored["movement"]["new"], 0);
    }

    void clusterEvaluateAndConsensusChain() {
        shell_.write("points.csv", "x\n0\n2\n10\n");
        VERIFY_RUNS(shell_, "cluster @points.csv --method kmeans -k 2 -o @labels.csv");
        QCOMPARE(shell_.read("labels.csv"), "kmeans\n1\n1\n2\n");
        COMPARE_NEAR(shell_.json("evaluate @points.csv --labels @labels.csv --scale none")
                         .value("solutions")[0]["silhouette"]
                         .toDouble(),
                     1.55 / 3, 1e-6);
        shell_.write("pool.csv", "a,b,c\nx,1,red\nx,1,red\n,,\ny,2,\ny,2,blue\nx,,red\n");
        const QJsonObject result = shell_.json("consensus @pool.csv --method all -k 2 -o @combined.csv");
        QCOMPARE(result["solutions"][0]["mean_ari"], 1);
        QCOMPARE(result["front"].toArray().size(), 1);
        QCOMPARE(shell_.table("combined.csv").rowCount(), 6);
        QCOMPARE(std::ssize(shell_.table("combined.csv").columns()), result["solutions"].toArray().size());
    }

    void everyClustererIsRightAtAnyMagnitudeOrSaysWhyNot() {
        for (const std::string& method : keysOf(clusterers())) {
            const std::string command = "cluster @points.csv -k 2 --scale none -o @labels.csv --method " + method;
            for (const double unit : {1.0, 1e-40, 1e25, 1e90}) {
                std::string points = "x,y,constant,empty\n";
                std::string expected = method + "\n";
                for (int i = 0; i < 50; ++i) {
                    points +=
                        fmt::format("{:e},{:e},0,\n", unit * (std::sin(i) + (i < 30 ? 0 : 40)), unit * std::cos(3 * i));
                    expected += i < 30 ? "1\n" : "2\n";
                }
                shell_.write("points.csv", points);
                VERIFY_RUNS(shell_, command);
                QCOMPARE(shell_.read("labels.csv"), expected);
            }
            for (const auto& [points, cause] : {std::pair("x,y\n", "Too few rows"),
                                                {"x,y\n1.5,2\n", "Too few rows"},
                                                {"x,y\n1.5,2\n1.5,2\n1.5,2\n", "distinct rows"},
                                                {"x,y\n1.5,2\n3.5,7\n1e+300,4\n", "limit of 1e100"}}) {
                shell_.write("points.csv", points);
                VERIFY_REFUSES(shell_, command, cause);
            }
        }
    }

    void badInputGetsOneMessageAndNoFiles() {
        VERIFY_RUNS(shell_, "example orders --rows 500 -o @orders.csv");
        shell_.write("few.csv", "a,b\n1,2\n3,5\n7,1\n");
        shell_.write("words.csv", "a,b\n1,2\nx1,5\ny,1\nz,4\n2,8\nv,1\n7,2\nu,3\nt,4\ns,5\nr,6\n");
        VERIFY_REFUSES(shell_, "run @absent.csv -o @new/out", "There is no file");
        VERIFY_REFUSES(shell_, "run @members.csv --columns AGE,HEIGHT -o @new/out", "no column \"HEIGHT\"");
        VERIFY_REFUSES(shell_, "run @few.csv --preset long-tail -o @new/out", "needs a column LAST_TO_END");
        VERIFY_REFUSES(shell_, "run @few.csv -o @new/out", "Too few rows");
        VERIFY_REFUSES(shell_, "run @words.csv --columns a,b -o @new/out", "\"a\" holds text");
        VERIFY_REFUSES(shell_, "run @members.csv --columns GENDER -k 3 -o @new/out", "distinct rows");
        VERIFY_REFUSES(shell_, "run @members.csv --set pool.sise=3 -o @new/out", "pool.size");
        shell_.write("deep.json", std::string(5000, '['));
        VERIFY_REFUSES(shell_, "run @members.csv --recipe @deep.json -o @new/out", "too deeply nested");
        VERIFY_REFUSES(shell_, "consensus @members.csv -o @new/labels.csv", "too many for a clustering");
        VERIFY_REFUSES(shell_, "score @study/project.tessera @orders.csv -o @new/scored.csv", "There is no column");
        VERIFY_REFUSES(shell_, "report @study/project.tessera -o @new/report.doc", ".html, .pdf, .pptx or .xlsx");
        VERIFY_REFUSES(shell_, "frobnicate", "Use one of");
        const std::stop_source stop;
        stop.request_stop();
        QCOMPARE(shell_.run("run @members.csv -o @new/out", stop.get_token()), 130);
        QVERIFY(!QFileInfo::exists(shell_.path("new").c_str()));
    }

    void anAnswerThatCannotBeWrittenIsAFailure() {
        std::ostream nowhere(nullptr);
        std::ostringstream remarks;
        QCOMPARE(runCommandLine({"settings"}, nowhere, remarks), 2);
        QVERIFY(remarks.str().find("could not be written") != std::string::npos);
    }

    void aRecipeNeitherConnectsNorKeepsAPassword() {
        VERIFY_REFUSES(shell_, "run @members.csv --set join.file=postgres://me:secret@/shop -o @new/out",
                       "not a database");
        QVERIFY(recipeFile(Settings().parse(kJoinFile, "postgres://me:secret@localhost/shop")).find("secret") ==
                std::string::npos);
    }

    void anInputIsNeverReplaced() {
        const std::string before = shell_.read("members.csv");
        std::filesystem::create_hard_link(shell_.path("members.csv"), shell_.path("link.csv"));
#ifndef _WIN32
        QVERIFY(QFile::link(shell_.path("members.csv").c_str(), shell_.path("symbolic.csv").c_str()));
        VERIFY_REFUSES(shell_, "convert @members.csv -o @symbolic.csv", "is an input");
#endif
        VERIFY_REFUSES(shell_, "convert @members.csv -o @link.csv", "is an input");
        VERIFY_REFUSES(shell_, "run @study/features.csv -o @study", "is an input");
        VERIFY_REFUSES(shell_, "evaluate @members.csv --labels @absent.csv", "There is no file");
        QCOMPARE(shell_.read("members.csv"), before);
    }

    void reportsKeepTextAsTextAndCustomersPrivate() {
        const std::string hostile = " --set \"names.1==1+1<script>\" --title <b>";
        for (const char* extension : {"html", "pdf", "xlsx"})
            VERIFY_RUNS(shell_, fmt::format("report @study/project.tessera -o @report.{}{}", extension, hostile));
        const std::string html = shell_.read("report.html");
        QVERIFY(html.find("<script") == std::string::npos && html.find("=1+1&lt;script&gt;") != std::string::npos &&
                html.find("<svg") != std::string::npos);
        QVERIFY(html.find("Typical members") == std::string::npos && html.find("src=") == std::string::npos);
        QVERIFY(shell_.read("report.pdf").starts_with("%PDF") &&
                shell_.read("report.pdf").find("/Subtype /Image") == std::string::npos);
        QVERIFY(ZipReader(shell_.path("report.xlsx")).has("xl/charts/chart1.xml"));
        QVERIFY(!ZipReader(shell_.path("report.xlsx")).read("xl/worksheets/sheet1.xml")->contains("<f>"));
        VERIFY_REFUSES(shell_, "inspect @report.xlsx --table Customers", "no sheet");
        VERIFY_RUNS(shell_, "report @study/project.tessera --customers -o @report.xlsx");
        QCOMPARE(shell_.json("inspect @report.xlsx --table Customers").value("rows"), 1200);
    }

    void theManualListsEverySetting() {
        VERIFY_RUNS(shell_, "settings");
        QVERIFY2(test::contentOf(TESSERA_SOURCE_DIR "/docs/settings.md").ends_with(shell_.out), "Run scripts/docs.");
    }
};

TESSERA_SUITE(CommandTest)

}  // namespace tessera

#include "command_test.moc"
