#include "core/project/project.h"

#include <rapidcheck.h>

#include <QDir>

#include "core/examples/examples.h"
#include "core/files/zip_file.h"
#include "core/io/result_json.h"
#include "core/recipe/recipe.h"
#include "core/sql/export.h"
#include "tests/support/suite.h"
#include "tests/support/terminal.h"

namespace tessera {

class ProjectTest : public QObject {
    Q_OBJECT

    test::Terminal shell_;
    const std::string first_ = TESSERA_SOURCE_DIR "/tests/commands/version-1/";

    static QJsonValue changedAt(const QJsonValue& json, std::span<const std::string> place,
                                const QJsonValue& replacement) {
        if (place.empty()) return replacement;
        if (json.isArray()) {
            QJsonArray array = json.toArray();
            array[std::stoi(place[0])] = changedAt(array.at(std::stoi(place[0])), place.subspan(1), replacement);
            return array;
        }
        QJsonObject object = json.toObject();
        object.insert(place[0].c_str(), changedAt(object.value(place[0].c_str()), place.subspan(1), replacement));
        return object;
    }

    /// Of a list, only the first item's.
    static void collectPlaces(const QJsonValue& json, const Names& place, std::vector<Names>& places) {
        if (!place.empty()) places.push_back(place);
        for (const QString& key : json.toArray().isEmpty() ? json.toObject().keys() : QStringList{"0"}) {
            Names inner = place;
            inner.push_back(key.toStdString());
            collectPlaces(json.isArray() ? json[0] : json[key], inner, places);
        }
    }

    /// Without the claims, which are made from the customers' rows.
    static QJsonArray storedParts(const QJsonValue& segments) {
        QJsonArray stored;
        for (const QJsonValue entry : segments.toArray()) {
            QJsonObject segment = entry.toObject();
            for (const char* key : {"sets_apart", "other_names"}) segment.remove(key);
            stored.append(segment);
        }
        return stored;
    }

private Q_SLOTS:
    // These files were written by the first release, and stay as they are for good.
    void aVersion1FileOpensWholeAndScoresAsItDid() {
        const Project project = loadProject(first_ + "project.tessera", {});
        QCOMPARE(project.study()->segments()[0].wording.name, "Our best");
        QCOMPARE(project.data, first_ + "synthetic-members.csv");
        VERIFY_RUNS(shell_,
                    fmt::format(R"(score "{0}project.tessera" "{0}synthetic-members.csv" -o @scored.csv)", first_));
        QCOMPARE(test::withoutLastCells(shell_.read("scored.csv"), 1), test::contentOf(first_ + "segments.csv"));
        VERIFY_RUNS(shell_, fmt::format(R"(report "{}project.tessera" -o @report.html)", first_));
        const Study attached = runStudy(importFile(project.data, {}, {}).table, project.study()->recipe, {},
                                        {.previous = project.study(), .onlyEdits = true});
        QCOMPARE(attached.stages[1].fit, project.study()->stages[1].fit);
        QCOMPARE(attached.placement->segment, project.study()->placement->segment);
    }

    void everyVersion1PresetOpensWhole_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"auto", "join", "rfm", "rfm-join", "long-tail", "long-tail-paper", "flight-search"})
            QTest::newRow(name) << name;
    }

    void everyVersion1PresetOpensWhole() {
        QFETCH(QString, name);
        const std::string stem = first_ + name.toStdString();
        const Project old = loadProject(stem + ".tessera", {});
        const std::string saved = shell_.write("saved.tessera", projectBytes(old, shell_.path("saved.tessera"), {}));
        const QJsonObject summary = QJsonDocument::fromJson(test::contentOf(stem + ".summary.json").c_str()).object();
        for (const std::string& path : {stem + ".tessera", saved}) {
            const Project project = loadProject(path, {});
            const Study& study = *project.study();
            const QJsonObject now = toJson(study);
            for (const char* key : {"ledger", "as_of"}) QCOMPARE(now[key], summary[key]);
            QCOMPARE(storedParts(now["segments"]), storedParts(summary["segments"]));
            for (int place = 0; place < countOf(study.stages); ++place) {
                // Version 1 listed the chosen solution with its model's figures.
                QJsonObject stage = now["stages"][place].toObject();
                QJsonArray solutions = stage["solutions"].toArray();
                QJsonObject chosen = stage["chosen"].toObject();
                const int at = chosen.take("place").toInt() - 1;
                solutions[at] = chosen;
                stage["solutions"] = solutions;
                QJsonObject stored = summary["stages"][place].toObject();
                QCOMPARE(storedParts(stage.take("segments")), storedParts(stored.take("segments")));
                QCOMPARE(stage, stored);
            }
            VERIFY_RUNS(shell_, fmt::format(R"(score "{}" "{}" -o @scored.csv)", path, project.data));
            QCOMPARE(test::withoutLastCells(shell_.read("scored.csv"), 1), test::contentOf(stem + ".scored.csv"));
            VERIFY_RUNS(shell_, fmt::format(R"(report "{}" -o @report.html)", path));
            for (const Segment& segment : study.segments())
                QVERIFY(shell_.read("report.html").find(segment.wording.name) != std::string::npos);
            QCOMPARE(project.runs.size(), name == "auto" ? 2U : 1U);
            QCOMPARE(shell_.read("report.html").find("worth in bookings") != std::string::npos,
                     name == "flight-search");
            // As the window does once it has the data.
            for (const Run& run : project.runs) {
                const Study attached = runStudy(importFile(project.data, {}, {}).table, run.study->recipe, {},
                                                {.previous = run.study.get(), .onlyEdits = true});
                QCOMPARE(attached.stages.back().fit, run.study->stages.back().fit);
                QCOMPARE(attached.placement->segment, run.study->placement->segment);
                QCOMPARE(toJson(attached).value("ledger"), toJson(*run.study).value("ledger"));
                QCOMPARE(QString::fromStdString(attached.segments()[0].wording.name),
                         QString::fromStdString(run.study->segments()[0].wording.name));
            }
        }
    }

    void aVersion1RecipeRunsWithItsEditsByNumber() {
        const QJsonObject summary = shell_.json(fmt::format(
            R"(run "{0}synthetic-customers.csv" --recipe "{0}auto.recipe.json" --set prepare.duplicates=identical -o @old)",
            first_));
        QCOMPARE(summary["segments"].toArray().last()["name"], "Locals");
        QCOMPARE(summary["segments"][0]["segment"], "1.1");
    }

    // Past the archive's checksums: every field in turn is lost, or becomes something else.
    void damageWithinTheArchiveIsRefusedByItsPlaceOrDoesNoHarm() {
        VERIFY_RUNS(shell_, fmt::format(R"(run "{}" -k 2 --set pool.methods=kmeans -o @small)",
                                        test::faultFile("cancelled-orders.csv")));
        ZipReader zip(shell_.path("small/project.tessera"));
        const QJsonObject intact = QJsonDocument::fromJson(*zip.read("project.json")).object();
        ZipEntries entries{{"project.json", {}}};
        for (const auto& entry : zip.entries()) {
            if (entry.name != "project.json") entries.emplace_back(entry.name, *zip.read(entry.name));
        }
        const auto open = [&](const QJsonValue& json) {
            entries[0].second = QJsonDocument(json.toObject()).toJson(QJsonDocument::Compact);
            return loadProject(shell_.write("changed.tessera", zipBytes(entries, {})), {});
        };
        VERIFY_REFUSED(open(changedAt(intact, split("runs/0/study/stages/0/model/encoder/inputs/1/centre", '/'), "x")),
                       "at runs/0/study/stages/0/model/encoder/inputs/1/centre");
        QVERIFY(open(changedAt(intact, split("runs/0/study/preparation/reading", '/'), QJsonValue::Undefined))
                    .study()
                    ->preparation.reading.empty());
        std::vector<Names> places;
        collectPlaces(intact, {}, places);
        int refused = 0;
        for (std::size_t i = 0; i < places.size(); ++i) {
            const std::array<QJsonValue, 4> replacements{QJsonValue::Undefined, 1'000'000, QJsonArray(), "other"};
            try {
                const Project project = open(changedAt(intact, places[i], replacements[i % replacements.size()]));
                if (!project.study()) continue;
                toJson(*project.study());
                exportSql(*project.study(), {});
            } catch (const InputError&) {
                ++refused;
            }
        }
        QVERIFY(places.size() > 200 && 2 * refused > countOf(places));
    }

    void manyRunsShareWhatTheyHaveInCommonAndOpenAgain() {
        const Table table = examples()[0].make({2000, 1});
        Project project{"data.csv"};
        for (int run = 1; run <= 2; ++run)
            project.runs.push_back(
                {run,
                 std::make_shared<Study>(runStudy(
                     table, Settings().set(kSegmentCount, run + 1.0).parse(kInputs, "AGE").parse(kValue, "SEG_KM_SUM"),
                     {}))});
        project.current = 0;
        const std::string path = shell_.write("many.tessera", projectBytes(project, "many.tessera", {}));
        const QJsonValue runs = QJsonDocument::fromJson(*ZipReader(path).read("project.json")).object().value("runs");
        QCOMPARE(runs[0]["study"]["customers"]["values"], runs[1]["study"]["customers"]["values"]);
        QCOMPARE(loadProject(path, {}).runs[1].study->customers->ids.size(), 2000);
    }

    void whatIsSavedComesBackTheSame() {
        int rounds = 0;
        QVERIFY(rc::check([&] {
            if (++rounds > 8) return;
            const int example = *rc::gen::inRange(0, 3);
            const Settings recipe =
                Settings()
                    .parse(presetParam(), std::array{"auto", "rfm", "flight-search"}[example])
                    .setEntry(kNames, "1", *rc::gen::container<std::string>(rc::gen::inRange(' ', '~')));
            const auto study = std::make_shared<Study>(
                runStudy(examples()[example].make({400, *rc::gen::arbitrary<Seed>()}), recipe, {}));
            const std::string bytes = projectBytes({"data.csv", recipe, {{1, study}}, 0}, "saved.tessera", {});
            const Project back = loadProject(shell_.write("saved.tessera", bytes), {});
            RC_ASSERT(toJson(*back.study()) == toJson(*study));
            RC_ASSERT(projectBytes(back, "saved.tessera", {}) == bytes);
        }));
    }

    void damageToTheArchiveIsNoticedWhereverItFalls() {
        const std::string whole = test::contentOf(first_ + "project.tessera");
        const QJsonObject intact = toJson(*loadProject(first_ + "project.tessera", {}).study());
        VERIFY_REFUSED(loadProject(shell_.write("cut.tessera", whole.substr(0, whole.size() / 2)), {}), "damaged");
        for (std::size_t at = 0; at < whole.size(); at += 499) {
            std::string flipped = whole;
            flipped[at] ^= 0x10;
            try {
                QCOMPARE(toJson(*loadProject(shell_.write("flipped.tessera", flipped), {}).study()), intact);
            } catch (const InputError&) {
                QCOMPARE(shell_.read("flipped.tessera"), flipped);
            }
        }
    }

    void aNewerVersionIsNamedAsSuch() {
        shell_.write("newer.tessera",
                     zipBytes({{"project.json", R"({"format": "tessera-project", "version": 3})"}}, {}));
        VERIFY_REFUSES(shell_, "report @newer.tessera -o @newer.html", "newer version");
    }

    void anUnfinishedSaveLeavesThePreviousFile() {
        const std::string path = shell_.write("kept.tessera", "before");
        {
            Outputs outputs;
            outputs.write(path, "half of what was to co");
            QCOMPARE(shell_.read("kept.tessera"), "before");
        }
        QCOMPARE(QDir(shell_.path("").c_str()).entryList({"kept*"}), QStringList{"kept.tessera"});
        QCOMPARE(shell_.read("kept.tessera"), "before");
    }
};

TESSERA_SUITE(ProjectTest)

}  // namespace tessera

#include "project_test.moc"
