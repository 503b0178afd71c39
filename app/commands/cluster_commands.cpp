#include "core/base/parallel.h"

#include "app/commands/command.h"
#include "core/base/labels.h"
#include "core/base/registry.h"
#include "core/cluster/clusterer.h"
#include "core/cluster/hdbscan.h"
#include "core/import/import_params.h"
#include "core/io/csv_writer.h"
#include "core/io/result_json.h"
#include "core/prepare/plain_space.h"
#include "core/recipe/recipe.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

const QCommandLineOption kScaleOption("scale", "z (default) or none.", "S");

Settings clusteringSettings(const Invocation& call) {
    return call.settings(recipeParams(), {{"columns", &kInputs}, {"scale", &kScaling}, {"table", &kImportSheet}});
}

PlainSpace spaceOf(const Invocation& call, const Settings& settings) {
    const auto scaling = static_cast<EncodingOptions::Scaling>(placeOfChoice(kScaling, settings.text(kScaling)));
    PlainSpace space = plainSpace(call.import(call.argument(0), settings).table, settings, scaling,
                                  settings.integer(kSeed), call.context);
    call.tell(space.notices);
    return space;
}

/// A clustering for each column; a blank is a row without a label.
std::vector<Member> readLabels(const Invocation& call, const std::string& path, Settings settings) {
    settings.set(kImportKeepFooter, true);
    Import import = importFile(path, settings, call.context, {.keepEmptyRows = true});
    // Text labels can repeat their column's name.
    if (import.resolved.text(kImportHeader) == "no" && settings.text(kImportHeader) == "auto" &&
        import.table.columns()[0].type() == ColumnType::Text) {
        import = importFile(path, settings.parse(kImportHeader, "yes"), call.context, {.keepEmptyRows = true});
    }
    const Table table = settings.names(kInputs).empty() ? import.table : import.table.select(settings.names(kInputs));
    return parallelMap(std::ssize(table.columns()), call.context, [&](Index i) {
        const Column& column = table.columns()[i];
        Member member{"column", column.name(), column.asIds().categories().codes};
        requireClustering(member.name, member.labels);
        return member;
    });
}

Solution solutionOf(const std::string& method, const std::string& name, const Labels& labels) {
    Solution solution{.method = method, .name = name, .sizes = clusterSizes(orderedBySize(labels))};
    solution.k = countOf(solution.sizes);
    return solution;
}

Column labelColumn(const std::string& name, Labels labels) {
    Names levels;
    for (int label = clusterCount(labels); countOf(levels) < label;)
        levels.push_back(std::to_string(levels.size() + 1));
    return Column::ofCategories(name, {std::move(labels), std::move(levels)});
}

Grid solutionsGrid(const std::vector<Solution>& solutions, bool agreement) {
    Grid grid{{}, {}, {{phrase("Solution")}, {"k"}}};
    for (const char* name : agreement ? std::vector{"Mean ARI", "Deviation"}
                                      : std::vector{"Silhouette", "Calinski-Harabasz", "Davies-Bouldin"})
        grid.headers.push_back({name});
    for (const Solution& s : solutions) {
        auto& cells = grid.rows.emplace_back(Grid::Row{{Cell::words(s.name), Cell::number(s.k)}}).cells;
        for (const double value :
             agreement ? std::vector{s.agreement.mean, s.agreement.deviation}
                       : std::vector{s.quality.silhouette, s.quality.calinskiHarabasz, s.quality.daviesBouldin}) {
            cells.push_back(Cell::number(value, Cell::Format::Score));
        }
    }
    return grid;
}

void clusterCommand(const Invocation& call) {
    const Clusterer& method = clusterer(call.required("method"));
    const Settings settings = clusteringSettings(call);
    const int k = call.has("k") ? toInt(call.count("k", 1, limits::kPoolLabels)) : 0;
    Outputs outputs = call.outputs();
    QFileDevice& file = outputs.open(call.required("o"));
    const PlainSpace space = spaceOf(call, settings);
    const Stopwatch stopwatch;
    const Labels labels =
        method.fit(space.data, {{k}, settings, static_cast<Seed>(settings.integer(kSeed))}, call.context)[0];
    const double seconds = stopwatch.seconds();
    Solution solution = solutionOf(method.key, method.key, labels);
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
    const PlainSpace space = spaceOf(call, clusteringSettings(call));
    std::vector<Labels> labelings;
    std::vector<Solution> solutions;
    for (const Member& member : readLabels(call, call.required("labels"), Settings().parse(kImportHeader, "yes"))) {
        if (member.labels.size() != space.rows.size()) {
            throw InputError(
                phrase("The labels have {} rows and the data {}. Each row needs a label, or \"\" for none.",
                       member.labels.size(), space.rows.size()));
        }
        labelings.push_back(gather(member.labels, space.rows));
        solutions.push_back(solutionOf(member.name, member.name, member.labels));
    }
    const Stopwatch stopwatch;
    const auto scores = scoreLabelings(space.data.points, labelings, call.context);
    const double seconds = stopwatch.seconds();
    for (std::size_t i = 0; i < scores.size(); ++i) {
        solutions[i].quality = scores[i];
        if (solutions[i].k < 2)
            call.tell({{Notice::Level::Warning, Notice::Topic::Result,
                        phrase("\"{}\" has one cluster, which cannot be scored.", solutions[i].name)}});
    }
    call.answer({{"solutions", toJson(solutions)}, {"features", toJson(space.columns)}, {"seconds", seconds}},
                {solutionsGrid(solutions, false)});
}

ConsensusRequest consensusRequest(const Invocation& call) {
    const Settings settings = call.settings(recipeParams(), {{"columns", &kInputs}, {"min-share", &kMinShare}},
                                            Settings().set(kMinShare, 0.0));
    ConsensusRequest request{
        .minShare = settings.real(kMinShare), .settings = settings, .seed = static_cast<Seed>(settings.integer(kSeed))};
    if (!call.has("k")) return request;
    const Param count{.key = "k", .kind = ParamKind::Integer, .fallback = "0", .min = 2, .max = limits::kPoolLabels};
    const std::string range = call.option("k");
    const std::size_t dots = range.find("..");
    request.minK = Settings().parse(count, range.substr(0, dots)).integer(count);
    request.maxK =
        dots == std::string::npos ? request.minK : Settings().parse(count, range.substr(dots + 2)).integer(count);
    if (request.minK > request.maxK) throw InputError(phrase("The range of k must run upwards, as in 2..8."));
    return request;
}

void consensusCommand(const Invocation& call) {
    const std::string asked = call.has("method") ? call.required("method") : "pareto";
    const Names methods = lowerCase(asked) == "all" ? keysOf(consensusMethods()) : split(asked, ',');
    for (const std::string& method : methods) consensusMethod(method);
    const ConsensusRequest request = consensusRequest(call);
    const Pool pool(readLabels(call, call.argument(0), request.settings), call.context);
    const auto results = combineAll(pool, methods, request, call.context);

    std::vector<Solution> solutions;
    std::vector<Column> columns;
    QJsonArray front;
    Notices notices;
    for (const MethodAnswers& result : results) {
        if (!result.failure.empty())
            notices.push_back({Notice::Level::Warning, Notice::Topic::Model, result.method + ": " + result.failure});
        for (const Consensus& answer : result.answers) {
            Solution solution = solutionFrom(result.method, answer);
            if (answer.onFront && (result.method == "pareto" || std::ranges::count(methods, "pareto") == 0))
                front.append(frontPointJson(solution));
            if (answer.onFront && !answer.bestForK && !answer.knee && !call.has("front")) continue;
            solution.name = fmt::format("{}_k{}", result.method, solution.askedK);
            if (std::ranges::count(solutions, solution.name, &Solution::name) > 0)
                solution.name += fmt::format("_{}", solutions.size() + 1);
            solution.sizes.resize(solution.k);
            for (std::size_t s = 0; s < answer.labels.size(); ++s)
                solution.sizes[answer.labels[s]] += static_cast<Index>(pool.signatures().weights()[s]);
            if (call.has("o")) columns.push_back(labelColumn(solution.name, pool.expand(answer.labels)));
            if (!answer.note.empty() && &answer == result.answers.data())
                notices.push_back({Notice::Level::Info, Notice::Topic::Model, result.method + ": " + answer.note});
            solutions.push_back(std::move(solution));
        }
    }
    if (solutions.empty())
        throw InputError(results.empty() ? phrase("Name a consensus method with --method.") : results[0].failure);
    Outputs outputs = call.outputs();
    if (call.has("o")) writeCsv(Table(std::move(columns)), outputs.open(call.option("o")), call.context);
    outputs.commit();
    call.tell(notices);
    const Signatures& signatures = pool.signatures();
    const auto bases = parallelMap(signatures.memberCount(), call.context,
                                   [&](Index m) { return signatures.agreementOf(signatures.labelsOf(toInt(m))).mean; });
    call.answer({{"solutions", toJson(solutions)},
                 {"front", front},
                 {"best_base_mean_ari", std::ranges::max(bases)},
                 {"signatures", signatures.count()},
                 {"notices", toJson(notices)}},
                {solutionsGrid(solutions, true)});
}

}  // namespace

std::vector<Command> clusterCommands() {
    const QCommandLineOption labels = outputOption("The CSV file of labels.", "FILE");
    return {{"cluster",
             {"DATA"},
             "Runs one base clusterer.",
             {{"method", QString::fromStdString(join(keysOf(clusterers())) + "."), "M"},
              {"k", "The number of clusters.", "K"},
              kColumnsOption,
              kScaleOption,
              labels,
              kTableOption},
             clusterCommand},
            {"consensus",
             {"POOL"},
             "Combines a file with one clustering in each column.",
             {{"method", QString::fromStdString("all, or some of " + join(keysOf(consensusMethods())) + "."), "M,M"},
              {"k", "A number of clusters, or a range.", "K|LO..HI"},
              {"min-share", "The Pareto searches' smallest cluster; none by default.", "SHARE"},
              {"front", "Give every point of the front as a solution."},
              kColumnsOption,
              labels},
             consensusCommand},
            {"evaluate",
             {"DATA"},
             "Scores each column of a file of labels.",
             {{"labels", "The CSV file of labels.", "FILE"}, kColumnsOption, kScaleOption, kTableOption},
             evaluateCommand}};
}

}  // namespace tessera
