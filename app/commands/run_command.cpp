#include "app/commands/run_command.h"

#include <QDir>

#include "core/base/parallel.h"
#include "core/import/import_params.h"
#include "core/io/csv_writer.h"
#include "core/io/recipe_json.h"
#include "core/io/result_json.h"
#include "core/project/project.h"
#include "core/recipe/recipe.h"
#include "core/recipe/sources.h"
#include "core/report/html.h"
#include "core/study/edits.h"
#include "core/study/result_tables.h"
#include "core/views/findings.h"
#include "core/views/order_views.h"
#include "core/views/outcome_views.h"
#include "core/views/record_views.h"
#include "core/views/report.h"
#include "core/views/segment_views.h"
#include "ui/print/report_file.h"

namespace tessera {
namespace {

/// So that the recipe and the project find them again from any folder.
Settings withFilesFound(Settings recipe, const std::string& recipePath) {
    for (const Param* param : {&kJoinFile, &kReportLogo}) {
        const QFileInfo typed(QString::fromStdString(recipe.text(*param)));
        const QFileInfo beside(QFileInfo(QString::fromStdString(recipePath)).absoluteDir(), typed.filePath());
        const QFileInfo& found = typed.isFile() ? typed : beside;
        if (found.isFile()) recipe.set(*param, found.absoluteFilePath().toStdString());
    }
    return recipe;
}

Settings recipeFrom(const Invocation& call, const Project& given) {
    const std::string path = call.option("recipe");
    const Settings base =
        path.empty() || isProjectPath(path) ? given.recipe : parseRecipe(readWhole(path, limits::kRecipeBytes));
    return withFilesFound(call.settings(recipeParams(),
                                        {{"preset", &presetParam()},
                                         {"id", &kId},
                                         {"columns", &kInputs},
                                         {"k", &kSegmentCount},
                                         {"goal", &kGoal},
                                         {"table", &kImportSheet}},
                                        base),
                          path);
}

/// The folder's project, whose runs are kept; an empty one if there is none.
Project projectIn(const std::string& path, const RunContext& context) {
    try {
        return QFileInfo::exists(QString::fromStdString(path)) ? loadProject(path, context) : Project();
    } catch (const InputError& error) {
        throw InputError(
            phrase(
                "The folder holds a project that would be lost, since it cannot be opened. Choose another folder. {}",
                error.what()),
            error.code);
    }
}

/// A run that differs in nothing from the last takes its place.
void addRun(Project& project, const std::string& data, const std::shared_ptr<const Study>& study) {
    const Study* last = project.runs.empty() ? nullptr : project.runs.back().study.get();
    if (last && last->fingerprint == study->fingerprint && last->recipe == study->recipe &&
        last->preparation == study->preparation) {
        project.runs.back().study = study;
    } else {
        project.runs.push_back({last ? project.runs.back().number + 1 : 1, study});
    }
    project.data = data;
    project.recipe = study->recipe;
    project.current = countOf(project.runs) - 1;
}

/// A recipe.json that someone has edited, and that this run neither follows nor has in its project, is set beside it.
Notices keepEditedRecipe(const QDir& folder, const Project& project, const Invocation& call, Outputs& outputs) {
    const QFileInfo file(folder, "recipe.json");
    if (!file.isFile() || file == QFileInfo(QString::fromStdString(call.option("recipe")))) return {};
    const QByteArray text = readWhole(file.filePath().toStdString(), limits::kRecipeBytes);
    try {
        const Settings recipe = parseRecipe(text);
        if (std::ranges::any_of(project.runs, [&](const Run& run) { return run.study->recipe == recipe; })) return {};
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): half an edit is work too.
    }
    QString name;
    for (int number = 1; name.isEmpty() || folder.exists(name); ++number) name = QString("recipe-%1.json").arg(number);
    outputs.write(folder.filePath(name).toStdString(), text.toStdString());
    return {{Notice::Level::Info, Notice::Topic::Result,
             phrase("The folder's earlier recipe is kept as {}.", name.toStdString()), "work-kept"}};
}

void runStudyCommand(const Invocation& call) {
    const Project given =
        isProjectPath(call.option("recipe")) ? loadProject(call.option("recipe"), call.context, 0) : Project();
    const Project like = call.has("like") ? loadProject(call.option("like"), call.context, 0) : given;
    Settings recipe = recipeFrom(call, given);
    if (call.has("like")) recipe = withEditsUnder(std::move(recipe), like.requireStudy().recipe);
    if (call.required("o") == "-")
        throw InputError(phrase("A run writes several files, so it needs a folder."), "usage");
    const QDir folder(QString::fromStdString(call.required("o")));
    const auto path = [&](const char* name) { return folder.filePath(name).toStdString(); };
    Project project = projectIn(path("project.tessera"), call.context);
    // Opened first, so that a folder that cannot be written is refused before the work.
    Outputs outputs = call.outputs({recipe.text(kJoinFile), project.data});
    QFileDevice& segments = outputs.open(path("segments.csv"));
    QFileDevice& features = outputs.open(path("features.csv"));
    QFileDevice& projectFile = outputs.openProject(path("project.tessera"));
    const Import import = readData(call.argument(0), recipe, call.context);
    const auto study = std::make_shared<Study>(
        runStudy(import.table, recipe, call.context, {.notices = import.notices, .like = like.study()}));

    call.context.report(phrase("Writing the results"));
    std::ranges::move(writeCsv(segmentsTable(*study), segments, call.context, recipe),
                      std::back_inserter(study->notices));
    addRun(project, call.argument(0), study);
    const QJsonObject summary = toJson(*study);
    parallelRun(call.context,
                {[&] { writeAll(projectFile, projectBytes(project, path("project.tessera"), call.context)); },
                 [&] { writeCsv(featuresTable(*study), features, call.context, recipe); }});
    Notices remarks = keepEditedRecipe(folder, project, call, outputs);
    if (project.runs.size() > 1) {
        remarks.push_back(
            {Notice::Level::Info, Notice::Topic::Result,
             phrase("This is run {}. The earlier runs stay in the folder's project.", project.runs.back().number),
             "work-kept"});
    }
    outputs.write(path("summary.json"), jsonText(summary));
    outputs.write(path("recipe.json"), recipeFile(study->recipe));
    outputs.write(path("report.html"), toHtml(withLogo(buildReport(study.get(), nullptr, project.dataName()))));
    outputs.commit();
    std::ranges::copy_if(import.notices, std::back_inserter(remarks), &Notice::quotesCustomer);
    call.tell(study->notices);
    call.tell(remarks);
    std::vector<ReportBlock> blocks = blocksOf(verdicts(*study));
    blocks.insert(blocks.begin(), readingParagraph(*study));
    std::ranges::copy(findingsOf(*study), std::back_inserter(blocks));
    blocks.emplace_back(segmentsGrid(*study, study->breakdown));
    if (const OutcomeView lead{*study, study->breakdown}; !study->breakdown.outcomes.empty())
        blocks.emplace_back(lead.grid());
    if (study->orders) blocks.emplace_back(outlookGrid(*study));
    call.answer(summary, blocks);
}

}  // namespace

Command runCommand() {
    return {"run",
            {"DATA"},
            "Runs a whole study, and writes its results into a folder.",
            {outputOption("The folder for the results.", "DIR"),
             {"preset", "auto (default), rfm, rfmc, long-tail, long-tail-paper or flight-search.", "P"},
             {"recipe", "The settings of a recipe.json or a project.", "FILE"},
             {"id", "The column of customer ids.", "COL"},
             kColumnsOption,
             {"k", "The number of segments, or a range such as 5..7.", "K"},
             {"goal", "What the segments should differ in: a column, a formula, or none.", "GOAL"},
             kTableOption,
             {"like", "Keep the codes, names and edits of this project's matching segments.", "PROJECT"}},
            runStudyCommand};
}

}  // namespace tessera
