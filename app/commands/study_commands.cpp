#include <QDir>

#include "app/commands/command.h"
#include "core/base/parallel.h"
#include "core/import/import_params.h"
#include "core/io/csv_writer.h"
#include "core/io/recipe_json.h"
#include "core/io/result_json.h"
#include "core/project/project.h"
#include "core/recipe/recipe.h"
#include "core/report/html.h"
#include "core/score/inherit.h"
#include "core/sql/export.h"
#include "core/study/result_tables.h"
#include "core/views/movement_views.h"
#include "core/views/report.h"
#include "core/views/segment_views.h"
#include "core/views/uplift_views.h"
#include "ui/print/report_file.h"

namespace tessera {
namespace {

/// Scoring keeps the earlier ids to show movement, and its memory must stay bounded.
constexpr Index kTrackedCustomers = 1'500'000;

Settings recipeFrom(const Invocation& call) {
    Settings base;
    if (const std::string path = call.option("recipe"); !path.empty()) {
        base = isProjectPath(path) ? loadProject(path, call.context, 0).recipe
                                   : parseRecipe(readWhole(path, limits::kRecipeBytes));
    }
    return call.settings(recipeParams(),
                         {{"preset", &presetParam()},
                          {"id", &kId},
                          {"columns", &kInputs},
                          {"k", &kSegmentCount},
                          {"table", &kImportSheet}},
                         base);
}

void runStudyCommand(const Invocation& call) {
    const Settings recipe = recipeFrom(call);
    const QDir folder(QString::fromStdString(call.required("o")));
    const auto path = [&](const char* name) { return folder.filePath(name).toStdString(); };
    // Opened first, so that a folder that cannot be written is refused before the work.
    Outputs outputs = call.outputs({recipe.text(kJoinFile), call.option("recipe"), call.option("like")});
    QFileDevice& segments = outputs.open(path("segments.csv"));
    QFileDevice& features = outputs.open(path("features.csv"));
    QFileDevice& projectFile = outputs.open(path("project.tessera"));
    QFileDevice& recipeCopy = outputs.open(path("recipe.json"));
    const Import import = importFile(call.argument(0), recipe, call.context);
    auto study = std::make_shared<Study>(runStudy(import.table, recipe, call.context, {.notices = import.notices}));
    if (call.has("like"))
        study->recipe = inheritWording(*study, loadProject(call.option("like"), call.context, 0).requireStudy(),
                                       import.table, call.context);

    call.context.report(phrase("Writing the results"));
    const Project project{call.argument(0), study->recipe, {{1, study}}, 0};
    const QJsonObject summary = toJson(*study);
    std::string packed;
    parallelRun(call.context, {[&] { packed = projectBytes(project, path("project.tessera"), call.context); },
                               [&] {
                                   writeCsv(segmentsTable(*study), segments, call.context);
                                   writeCsv(featuresTable(*study), features, call.context);
                               }});
    writeAll(projectFile, packed);
    outputs.write(path("summary.json"), jsonText(summary));
    writeAll(recipeCopy, recipeFile(study->recipe));
    outputs.write(path("report.html"), toHtml(buildReport(study.get(), nullptr, project.dataName())));
    outputs.commit();
    call.tell(study->notices);
    std::vector<ReportBlock> blocks = blocksOf(verdicts(*study));
    blocks.emplace_back(segmentsGrid(*study, study->breakdown));
    call.answer(summary, blocks);
}

void scoreCommand(const Invocation& call) {
    Params params = importParams();
    params.insert(params.end(), {&kOrdersAsOf, &kJoinFile, &kJoinId});
    const Settings settings = call.settings(params, {{"table", &kImportSheet}, {"as-of", &kOrdersAsOf}});
    const Project project = loadProject(call.argument(0), call.context, kTrackedCustomers);
    const Study& study = project.requireStudy();
    Outputs outputs = call.outputs({settings.text(kJoinFile), study.recipe.text(kJoinFile)});
    QFileDevice& file = outputs.open(call.required("o"));
    ScoreSummary summary = scoreInto(file, study, call.argument(1), settings, call.context);
    if (study.placement->segment.empty() && !study.preparation.id.empty()) {
        summary.notices.push_back({Notice::Level::Info, Notice::Topic::Result,
                                   phrase("The study has over {} customers, so movement is shown only in the window.",
                                          grouped(kTrackedCustomers))});
    }

    const QJsonObject json = toJson(study, summary);
    if (call.has("report"))
        outputs.write(call.option("report"), reportBytes({phrase("Scoring"), {}, {scoringSection(study, summary)}},
                                                         call.option("report"), call.context));
    outputs.commit();
    call.tell(std::exchange(summary.notices, {}));
    call.answer(json, scoringSection(study, summary).blocks);
}

void reportCommand(const Invocation& call) {
    const Project project = loadProject(call.argument(0), call.context);
    std::optional<Study> study;
    if (project.study() || !project.uplift) study = project.requireStudy();
    if (study)
        study->recipe =
            call.settings(wordingParams(), {{"title", &kReportTitle}, {"sections", &kReportSections}}, study->recipe);
    if (study && call.has("customers")) study->recipe.set(kReportCustomers, true);
    Outputs outputs = call.outputs({project.data});
    const std::string path = call.required("o");
    outputs.write(path, reportBytes(buildReport(study ? &*study : nullptr, project.uplift.get(), project.dataName()),
                                    path, call.context));
    outputs.commit();
    call.answer({{"report", toJson(path)}}, std::string());
}

void sqlCommand(const Invocation& call) {
    const Settings settings =
        Settings().parse(kSqlDialect, call.required("dialect")).parse(kSqlTable, call.required("table"));
    const SqlExport sql = exportSql(loadProject(call.argument(0), call.context, 0).requireStudy(), settings);
    call.tell(sql.notices);
    call.answer({{"sql", toJson(sql.select)}, {"agreement", sql.agreement}, {"notices", toJson(sql.notices)}},
                sql.select);
}

/// At the commas outside brackets, since a formula may hold its own.
Names splitFormulas(const std::string& list) {
    std::string marked = list;
    int depth = 0;
    for (char& c : marked) {
        depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        if (c == ',' && depth == 0) c = '\n';
    }
    return split(marked, '\n');
}

void upliftCommand(const Invocation& call) {
    const Settings settings = call.settings(allParams(),
                                            {{"search", &kChoiceSearch},
                                             {"chosen", &kChoiceChosen},
                                             {"price", &kChoicePrice},
                                             {"segment-by", &kChoiceSegmentBy},
                                             {"top", &kUpliftTop},
                                             {"k", &kSegmentCount},
                                             {"table", &kImportSheet}},
                                            Settings().set(kChoiceCriteria, splitFormulas(call.option("criteria"))));
    const Table table = call.import(call.argument(0), settings).table;
    Uplift uplift = measureUplift(table, withChoiceFields(table, settings), call.context);
    Outputs outputs = call.outputs();
    if (call.has("o")) writeCsv(weightsTable(uplift), outputs.open(call.option("o")), call.context);
    if (call.has("report"))
        outputs.write(call.option("report"),
                      reportBytes(buildReport(nullptr, &uplift, Project{call.argument(0)}.dataName()),
                                  call.option("report"), call.context));
    outputs.commit();
    const QJsonObject json = toJson(uplift);
    call.tell(std::exchange(uplift.notices, {}));
    call.answer(json, upliftSection(uplift).blocks);
}

}  // namespace

std::vector<Command> studyCommands() {
    const QCommandLineOption report("report", "Also write a report: .html, .pdf or .xlsx.", "FILE");
    const QCommandLineOption k("k", "The number of segments.", "K");
    return {{"run",
             {"DATA"},
             "Runs a whole study, and writes its results into a folder.",
             {outputOption("The folder for the results.", "DIR"),
              {"preset", "auto (default), rfm, long-tail, long-tail-paper or flight-search.", "P"},
              {"recipe", "The settings of a recipe.json or a project.", "FILE"},
              {"id", "The column of customer ids.", "COL"},
              kColumnsOption,
              k,
              kTableOption,
              {"like", "Keep the names and colours of this project's matching segments.", "PROJECT"}},
             runStudyCommand},
            {"score",
             {"PROJECT", "DATA"},
             "Assigns new customers to a project's segments.",
             {outputOption("The CSV file of segments.", "FILE"),
              {"as-of", "The last day of order lines that counts.", "DATE"},
              report,
              kTableOption},
             scoreCommand},
            {"report",
             {"PROJECT"},
             "Writes a project's report.",
             {outputOption("The report: .html, .pdf or .xlsx.", "FILE"),
              {"title", "The report's title.", "TEXT"},
              {"sections", "Any of summary, profile, segments, methods, uplift, ledger, settings.", "A,B"},
              {"customers", "Include single customers."}},
             reportCommand},
            {"sql",
             {"PROJECT"},
             "Prints one SELECT that gives id and segment.",
             {{"dialect", "postgres, sqlite or spark.", "D"}, {"table", "The table to score.", "T"}},
             sqlCommand},
            {"uplift",
             {"CHOICES"},
             "Measures what segments of searches are worth in bookings.",
             {{"search", "The column that names the search.", "COL"},
              {"chosen", "The column that flags the booking.", "COL"},
              {"price", "A column or formula.", "COL"},
              {"criteria", "Columns or formulas for convenience.", "A,B"},
              {"segment-by", "Columns that describe the search.", "A,B"},
              {"top", "Flights returned; 5 by default.", "T"},
              k,
              outputOption("A CSV file for each segment's weights.", "FILE"),
              report,
              kTableOption},
             upliftCommand}};
}

}  // namespace tessera
