#include "app/commands/command.h"
#include "app/commands/consensus_command.h"
#include "app/commands/label_files.h"
#include "core/base/labels.h"
#include "core/base/registry.h"
#include "core/cluster/clusterer.h"
#include "core/cluster/hdbscan.h"
#include "core/import/import_params.h"
#include "core/io/csv_writer.h"
#include "core/io/result_json.h"
#include "core/prepare/plain_space.h"
#include "core/recipe/plan.h"
#include "core/recipe/recipe.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

const QCommandLineOption kScaleOption("scale", "z (default) or none.", "S");

Settings clusteringSettings(const Invocation& call) {
    const Settings settings =
        call.settings(recipeParams(), {{"columns", &kInputs}, {"scale", &kScaling}, {"table", &kImportSheet}});
    // Each row gets a label, so nothing may leave rows out or add columns; and a single method keeps no smallest share.
    const Params kept{&kMissingCodes, &kPersonal, &kCaps, &kLogarithms, &kScaling, &kWeighting};
    Params ofStudies = preparationParams();
    ofStudies.push_back(&kMinShare);
    for (const Param* param : ofStudies) {
        if (settings.isSet(*param) && std::ranges::count(kept, param) == 0)
            throw InputError(
                phrase("{} is a setting of a whole study, which this command does not make. Use `tessera run`.",
                       param->key),
                "usage");
    }
    return settings;
}

/// As other tools would take them, unless the settings ask for more.
PlainSpace spaceOf(const Invocation& call, const Settings& settings) {
    const EncodingOptions options = withOverrides({.capShare = 0, .logarithms = false, .balance = false}, settings);
    PlainSpace space = plainSpace(call.import(call.argument(0), settings).table, settings, options,
                                  settings.integer(kSeed), call.context);
    call.tell(space.notices);
    return space;
}

Solution solutionOf(const std::string& method, const std::string& name, const Labels& labels) {
    Solution solution{.method = method, .name = name, .sizes = clusterSizes(orderedBySize(labels))};
    solution.k = countOf(solution.sizes);
    return solution;
}

void clusterCommand(const Invocation& call) {
    const Clusterer& method = clusterer(call.required("method"));
    const Settings settings = clusteringSettings(call);
    const int k = call.has("k") ? toInt(call.count("k", 1, limits::kPoolLabels)) : 0;
    Outputs outputs = call.outputs();
    QFileDevice& file = outputs.open(call.required("o"));
    const PlainSpace space = spaceOf(call, settings);
    const Stopwatch stopwatch;
    const Clustering found =
        method.fitWithModels(space.data, {{k}, settings, static_cast<Seed>(settings.integer(kSeed))}, call.context)[0];
    const double seconds = stopwatch.seconds();
    const Labels& labels = found.labels;
    Solution solution = solutionOf(method.key, method.key, labels);
    solution.logLikelihood = found.logLikelihood;
    if (!found.idle.empty())
        solution.note =
            phrase("Set aside, since the classes do not differ in them: {}.", join(gather(space.encoded, found.idle)));
    solution.quality = centroidQuality(space.data.points, labels);
    if (method.key == "hdbscan" && std::ssize(labels) > kHdbscanRows)
        solution.note = phrase("Fitted on {} rows; the others follow their nearest.", grouped(kHdbscanRows));
    writeCsv(Table({labelColumn(method.key, gather(labels, inverted(space.rows)))}), file, call.context);
    outputs.commit();
    call.answer(
        {{"solutions", toJson(std::vector{solution})}, {"features", toJson(space.columns)}, {"seconds", seconds}},
        {solutionsGrid({solution}, false)});
}

void evaluateCommand(const Invocation& call) {
    const Settings settings = clusteringSettings(call);
    const PlainSpace space = spaceOf(call, settings);
    std::vector<Labels> labelings;
    std::vector<Solution> solutions;
    for (const Member& member : readLabels(call, call.required("labels"), Settings().parse(kImportHeader, "yes"))) {
        if (member.labels.size() != space.rows.size()) {
            throw InputError(
                phrase("The labels have {} rows and the data {}. Each row needs a label, or \"\" for none.",
                       member.labels.size(), space.rows.size()),
                "usage");
        }
        labelings.push_back(gather(member.labels, space.rows));
        solutions.push_back(solutionOf(member.name, member.name, member.labels));
    }
    const Stopwatch stopwatch;
    const Index rows = space.data.points.rows();
    const Index sampled = call.has("sample") ? std::min(rows, call.count("sample", 2, limits::kRows)) : rows;
    constexpr Index kSlowRows = 200'000;
    if (sampled > kSlowRows && !call.has("sample"))
        call.tell({{Notice::Level::Info, Notice::Topic::Result,
                    phrase("The exact silhouette compares every pair of {} rows. --sample 50000 estimates it at once.",
                           grouped(toReal(rows))),
                    "slow-silhouette"}});
    const auto scores = scoreLabelings(space.data.points, labelings, call.context,
                                       sampled < rows ? Random(settings.integer(kSeed)).sample(rows, sampled) : Rows());
    const double seconds = stopwatch.seconds();
    for (std::size_t i = 0; i < scores.size(); ++i) {
        solutions[i].quality = scores[i];
        if (sampled < rows) solutions[i].note = phrase("The silhouette is that of {} rows.", grouped(toReal(sampled)));
        if (solutions[i].k < 2)
            call.tell({{Notice::Level::Warning, Notice::Topic::Result,
                        phrase("\"{}\" has one cluster, which cannot be scored.", solutions[i].name), "one-cluster"}});
    }
    call.answer({{"solutions", toJson(solutions)}, {"features", toJson(space.columns)}, {"seconds", seconds}},
                {solutionsGrid(solutions, false)});
}

}  // namespace

std::vector<Command> clusterCommands() {
    return {{"cluster",
             {"DATA"},
             "Runs one base clusterer.",
             {{"method", QString::fromStdString(join(keysOf(clusterers())) + "."), "M"},
              {"k", "The number of clusters.", "K"},
              kColumnsOption,
              kScaleOption,
              labelsOutputOption(),
              kTableOption},
             clusterCommand},
            consensusCommand(),
            {"evaluate",
             {"DATA"},
             "Scores each column of a file of labels.",
             {{"labels", "The CSV file of labels.", "FILE"},
              {"sample", "Estimate the silhouette from so many rows.", "N"},
              kColumnsOption,
              kScaleOption,
              kTableOption},
             evaluateCommand}};
}

}  // namespace tessera
