#include "app/commands/consensus_command.h"

#include "app/commands/label_files.h"
#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/ensemble/canonical_order.h"
#include "core/io/csv_writer.h"
#include "core/io/result_json.h"
#include "core/recipe/recipe.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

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
    if (request.minK > request.maxK)
        throw InputError(phrase("The range of k must run upwards, as in 2..8."), "bad-range");
    return request;
}

void combinePool(const Invocation& call) {
    const std::string asked = call.has("method") ? call.required("method") : "pareto";
    const Names methods = lowerCase(asked) == "all" ? keysOf(consensusMethods()) : split(asked, ',');
    for (const std::string& method : methods) consensusMethod(method);
    const ConsensusRequest request = consensusRequest(call);
    std::vector<Member> members = readLabels(call, call.argument(0), request.settings);
    const Rows order = canonicalOrder(members, call.context);
    const Rows placeOfRow = inverted(order);
    for (Member& member : members) member.labels = gather(member.labels, order);
    const Pool pool(std::exchange(members, {}), call.context);
    const auto results = combineAll(pool, methods, request, call.context);

    std::vector<Solution> solutions;
    std::vector<Column> columns;
    QJsonArray front;
    Notices notices;
    for (const MethodAnswers& result : results) {
        if (!result.failure.empty())
            notices.push_back(
                {Notice::Level::Warning, Notice::Topic::Model, result.method + ": " + result.failure, "method-failed"});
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
            if (call.has("o"))
                columns.push_back(labelColumn(solution.name, gather(pool.expand(answer.labels), placeOfRow)));
            if (!answer.note.empty() && &answer == result.answers.data())
                notices.push_back(
                    {Notice::Level::Info, Notice::Topic::Model, result.method + ": " + answer.note, "method-note"});
            solutions.push_back(std::move(solution));
        }
    }
    if (solutions.empty())
        throw InputError(results.empty() ? phrase("Name a consensus method with --method.") : results[0].failure,
                         "no-consensus");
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

Command consensusCommand() {
    return {"consensus",
            {"POOL"},
            "Combines a file with one clustering in each column.",
            {{"method", QString::fromStdString("all, or some of " + join(keysOf(consensusMethods())) + "."), "M,M"},
             {"k", "A number of clusters, or a range.", "K|LO..HI"},
             {"min-share", "The Pareto searches' smallest cluster; none by default.", "SHARE"},
             {"front", "Give every point of the front as a solution."},
             kColumnsOption,
             labelsOutputOption()},
            combinePool};
}

}  // namespace tessera
