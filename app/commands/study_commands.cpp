#include "app/commands/command.h"
#include "app/commands/export_command.h"
#include "app/commands/run_command.h"
#include "core/import/import_params.h"
#include "core/io/csv_writer.h"
#include "core/io/result_json.h"
#include "core/project/project.h"
#include "core/recipe/recipe.h"
#include "core/sql/export.h"
#include "core/views/movement_views.h"
#include "core/views/report.h"
#include "core/views/uplift_views.h"
#include "ui/print/report_file.h"

namespace tessera {
namespace {

/// Scoring keeps the earlier ids to show movement, and its memory must stay bounded.
constexpr Index kTrackedCustomers = 1'500'000;

void scoreCommand(const Invocation& call) {
    Params params = importParams();
    appendNew(params, scoringParams());
    params.push_back(&kCsvExact);
    const Settings settings = call.settings(params, {{"table", &kImportSheet}, {"as-of", &kOrdersAsOf}});
    Project project = call.has("save") ? loadProject(call.argument(0), call.context)
                                       : loadProject(call.argument(0), call.context, kTrackedCustomers);
    const Study& study = project.requireStudy();
    Outputs outputs = call.outputs({project.data, settings.text(kJoinFile), study.recipe.text(kJoinFile)});
    QFileDevice& file = outputs.open(call.required("o"));
    ScoreSummary summary = scoreInto(file, study, call.argument(1), settings, call.context);
    if (study.placement->segment.empty() && !study.preparation.id.empty()) {
        summary.notices.push_back({Notice::Level::Info, Notice::Topic::Result,
                                   phrase("The study has over {} customers, so movement is shown only in the window.",
                                          grouped(kTrackedCustomers)),
                                   "no-movement"});
    }

    const Notices notices = summary.notices;
    std::erase_if(summary.notices, std::mem_fn(&Notice::quotesCustomer));
    const QJsonObject json = toJson(study, summary);
    if (call.has("report"))
        outputs.write(call.option("report"), reportBytes({phrase("Scoring"), {}, {scoringSection(study, summary)}},
                                                         call.option("report"), call.context));
    outputs.commit();
    if (call.has("save")) {
        project.runs[project.current].scoring =
            std::make_shared<Scoring>(Scoring::of(study, call.argument(1), summary));
        Outputs saved({project.data, call.argument(1)});
        writeAll(saved.openProject(call.argument(0)), projectBytes(project, call.argument(0), call.context));
        saved.commit();
    }
    call.tell(notices);
    summary.notices.clear();
    call.answer(json, scoringSection(study, summary).blocks);
}

Study studyToReport(const Invocation& call, const Project& project) {
    Study study = project.requireStudy();
    Params params = wordingParams();
    appendNew(params, {&kLabels, &kUnits, &kCurrencySign});
    Settings recipe = call.settings(params, {{"title", &kReportTitle}, {"sections", &kReportSections}}, study.recipe);
    if (call.has("customers")) recipe.set(kReportCustomers, true);
    if (only(recipe, overlayParams()) != only(study.recipe, overlayParams()))
        return attachData(call, project, recipe).study;
    try {
        if (recipe.flag(kReportCustomers)) return attachData(call, project, recipe).study;
    } catch (const InputError& error) {
        call.tell({{Notice::Level::Warning, Notice::Topic::Data,
                    phrase("The customers are shown without their columns. {}", error.what()), "no-data"}});
    }
    study.recipe = recipe;
    return study;
}

void reportCommand(const Invocation& call) {
    const Project project = loadProject(call.argument(0), call.context);
    const std::optional<Study> study =
        project.study() != nullptr || !project.uplift ? std::optional(studyToReport(call, project)) : std::nullopt;
    Outputs outputs = call.outputs({project.data, call.option("data"), project.recipe.text(kJoinFile)});
    const std::string path = call.required("o");
    outputs.write(path, reportBytes(buildReport(study ? &*study : nullptr, project.uplift.get(), project.dataName(),
                                                project.scoring()),
                                    path, call.context));
    outputs.commit();
    call.answer({{"report", toJson(path)}}, std::string());
}

void sqlCommand(const Invocation& call) {
    const Settings settings =
        call.settings({&kSqlSecondTable}, {},
                      Settings().parse(kSqlDialect, call.required("dialect")).parse(kSqlTable, call.required("table")));
    const SqlExport sql = exportSql(loadProject(call.argument(0), call.context, 0).requireStudy(), settings);
    call.tell(sql.notices);
    call.answer({{"sql", toJson(sql.select)}, {"notices", toJson(sql.notices)}}, sql.select);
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
    const QCommandLineOption report("report", "Also write a report: .html, .pdf, .pptx or .xlsx.", "FILE");
    const QCommandLineOption k("k", "The number of segments.", "K");
    return {runCommand(),
            exportCommand(),
            {"score",
             {"PROJECT", "DATA"},
             "Assigns new customers to a project's segments.",
             {outputOption("The CSV file of segments.", "FILE"),
              {"as-of", "The last day of order lines that counts.", "DATE"},
              {"save", "Keep the result in the project, for its reports."},
              report,
              kTableOption},
             scoreCommand},
            {"report",
             {"PROJECT"},
             "Writes a project's report.",
             {outputOption("The report: .html, .pdf, .pptx or .xlsx.", "FILE"),
              {"title", "The report's title.", "TEXT"},
              {"sections",
               "Any of summary, changes, outlook, time, profile, segments, methods, uplift, ledger, settings.", "A,B"},
              {"customers", "Include single customers."},
              kDataOption},
             reportCommand},
            {"sql",
             {"PROJECT"},
             "Prints one SELECT that gives id, segment and any forecast.",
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
