#include "core/project/project.h"

#include <rapidcheck.h>

#include <QDir>

#include "core/examples/examples.h"
#include "core/files/zip_file.h"
#include "core/io/result_json.h"
#include "core/recipe/recipe.h"
#include "tests/commands/terminal.h"
#include "tests/support/suite.h"

namespace tessera {

class ProjectTest : public QObject {
    Q_OBJECT

    test::Terminal shell_;
    const std::string first_ = TESSERA_SOURCE_DIR "/tests/commands/version-1/";

private Q_SLOTS:
    // These files were written by the first release, and stay as they are for good.
    void aVersion1FileOpensWholeAndScoresAsItDid() {
        const Project project = loadProject(first_ + "project.tessera", {});
        QCOMPARE(project.study()->segments()[0].wording.name, "Our best");
        QCOMPARE(project.data, first_ + "synthetic-members.csv");
        VERIFY_RUNS(shell_,
                    fmt::format(R"(score "{0}project.tessera" "{0}synthetic-members.csv" -o @scored.csv)", first_));
        QCOMPARE(shell_.read("scored.csv"), test::contentOf(first_ + "segments.csv"));
        VERIFY_RUNS(shell_, fmt::format(R"(report "{}project.tessera" -o @report.html)", first_));
        const Study attached =
            runStudy(importFile(project.data, {}, {}).table, project.study()->recipe, {}, {project.study()});
        QCOMPARE(attached.stages[1].fit, project.study()->stages[1].fit);
        QCOMPARE(attached.placement->segment, project.study()->placement->segment);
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

    void damageIsNoticedWhereverItFalls() {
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
                     zipBytes({{"project.json", R"({"format": "tessera-project", "version": 2})"}}, {}));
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
