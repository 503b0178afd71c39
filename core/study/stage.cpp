#include "core/study/stage.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/cluster/clusterer.h"
#include "core/evaluate/agreement.h"
#include "core/goal/pursue.h"
#include "core/numeric/dense.h"
#include "core/recipe/recipe.h"
#include "core/segment/fit_classifier.h"
#include "core/segment/recombine.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

constexpr Index kFewestRows = 10;
constexpr Index kExactRows = 50'000;
constexpr Index kEstimatedRows = 15'000;
constexpr Index kRowsOfAllSilhouettes = 5'000;
constexpr double kUsualShare = 0.025;

Member columnMember(const Table& customers, const std::string& column, const std::string& name, const Rows& sample) {
    Member member{"column", name, compacted(gather(customers.at(column).categories().codes, sample))};
    requireClustering(column, member.labels);
    return member;
}

/// All the rows of a stage of up to kExactRows customers. Beyond that the scores would be estimates anyway, and fewer
/// rows do; as they must where many columns make the pairs of rows too costly.
Index scoredRows(const StageFit& fit, const Points& points) {
    constexpr double kExactColumns = 64;
    const bool costly = std::pow(toReal(points.rows()) / kExactRows, 2) * toReal(points.cols()) > kExactColumns;
    return std::min(points.rows(), fit.rows > kExactRows || costly ? kEstimatedRows : kExactRows);
}

std::vector<Quality> scoreOnSample(const StageFit& fit, const Points& points, std::vector<Labels> labelings,
                                   const RunContext& context) {
    const Index rows = scoredRows(fit, points);
    for (Labels& labels : labelings) labels.resize(rows);
    return scoreLabelings(withoutFlatAxes(points.topRows(rows)), labelings, context);
}

/// Every solution gets the linear indices. The silhouette, which is quadratic, goes to those that stand in the
/// comparison; silhouettesOf() gives any other its own.
void scoreSolutions(StageFit& fit, const Points& points, const RunContext& context) {
    Finding& finding = fit.finding;
    auto& solutions = finding.solutions;
    const Pool pool = poolOf(finding, context);
    const Points scored = points.topRows(scoredRows(fit, points));
    parallelFor(std::ssize(solutions), context, [&](Index i) {
        Solution& solution = solutions[i];
        solution.sizes = clusterSizes(solution.labels);
        solution.agreement = pool.agreementOfRows(solution.labels);
        if (std::isnan(solution.quality.silhouette))
            solution.quality =
                centroidQuality(scored, {solution.labels.begin(), solution.labels.begin() + scored.rows()});
    });
    Rows compared = allRows(std::ssize(solutions));
    std::erase_if(compared, [&, k = solutions[finding.chosen].k](int i) {
        const Solution& solution = solutions[i];
        const bool leading = solution.bestForK && solution.method == "pareto";
        const bool shown = i == finding.chosen || i == finding.runnerUp || leading || solution.knee ||
                           (solution.askedK == k && !solution.onFront) || solution.isColumn() ||
                           (solution.kind == Solution::Kind::Base && !finding.sweep.groups.empty());
        const bool bystander = !solution.heldOut.empty() && i != finding.chosen;
        return !std::isnan(solution.quality.silhouette) || bystander ||
               (!shown && points.rows() > kRowsOfAllSilhouettes);
    });
    std::vector<Labels> labelings;
    for (const auto i : compared) labelings.push_back(solutions[i].labels);
    const auto scores = scoreOnSample(fit, points, std::move(labelings), context);
    for (std::size_t i = 0; i < compared.size(); ++i) solutions[compared[i]].quality = scores[i];
}

std::vector<double> valueSharesOf(const Solution& solution, const std::vector<double>& values) {
    std::vector<double> shares;
    for (const Rows& rows : rowsByCluster(solution.labels, solution.k)) shares.push_back(sumOf(gather(values, rows)));
    const double total = sumOf(shares);
    for (double& share : shares) share /= total;
    return shares;
}

/// In a small file, the usual smallest share would be too few customers to say anything of.
Settings withShownShare(Settings recipe, Index rows) {
    constexpr double kLargestShare = 0.25;
    const double share = std::min(kLargestShare, limits::kFewestShown / toReal(rows));
    return share > kUsualShare && !recipe.isSet(kMinShare) ? recipe.set(kMinShare, share) : recipe;
}

/// With a fixed number of segments, the methods may find none that keeps the smallest share too.
void requireAskedShare(const Solution& shown, const StageRequest& request) {
    const double smallest = toReal(std::ranges::min(shown.sizes)) / toReal(shown.labels.size());
    if (!request.recipe.isSet(kMinShare) || smallest >= request.recipe.real(kMinShare)) return;
    throw InputError(
        phrase("No {} segments were found that each hold at least {} of the customers: the smallest holds {}.",
               request.plan.k, percent(request.recipe.real(kMinShare)), percent(smallest)),
        "segment-too-small",
        {{phrase("Let Tessera choose their number"), kSegmentCount.key, "0"},
         {phrase("Allow smaller segments"), kMinShare.key}});
}

void compareWithKMeans(Adoption& adoption, const Finding& finding) {
    const Solution& shown = adoption.shown;
    const auto plain = std::ranges::find_if(finding.solutions, [&](const Solution& s) {
        return s.name == translated(clusterer("kmeans").label) && s.k == shown.k;
    });
    if (plain == finding.solutions.end() || shown.goal.onFront || adoption.classifier.mixture ||
        !finding.basis.themes.empty() || finding.solutions.size() <= 2 || !std::isfinite(plain->quality.silhouette))
        return;
    const double agreement = adjustedRand(plain->labels, shown.labels);
    // The silhouette favours round groups, so it cannot judge a shape that k-means is blind to.
    if (shown.quality.silhouette > plain->quality.silhouette + 0.005 ||
        (adoption.trust.verdict == Verdict::Natural && agreement < 0.9))
        return;
    adoption.notices.push_back(
        {Notice::Level::Info, Notice::Topic::Result,
         agreement > 0.95
             ? phrase("The ensemble did not beat plain k-means here, which finds much the same segments.")
             : phrase("The ensemble did not beat plain k-means here: its silhouette is {:.3f}, against {:.3f}.",
                      shown.quality.silhouette, plain->quality.silhouette),
         "no-better-than-kmeans"});
}

FindRequest findRequestFor(const StageRequest& request, Index rows) {
    return {withShownShare(request.recipe, rows),
            request.plan.k,
            static_cast<Seed>(request.recipe.integer(kSeed)),
            request.plan.asPrinted,
            {},
            request.onFront,
            request.plan.range};
}

Classifier classifierFor(const Finding& finding, const Solution& found, bool recommended, const Dataset& data,
                         const StageRequest& request, const RunContext& context) {
    context.report(phrase("Building the scoring model"));
    if (found.k < 2)
        throw InputError(phrase("{} puts everyone in one segment. Choose another solution.", found.name),
                         "method-failed");
    const bool keepSmall = request.plan.asPrinted || request.plan.k > 0 || !recommended;
    // The model's borders are not quite the solution's, which the usual share allows for.
    const double smallestKept =
        request.recipe.isSet(kMinShare)
            ? request.recipe.real(kMinShare)
            : std::max(0.9 * request.recipe.real(kMinShare), limits::kFewestShown / toReal(data.points.rows()));
    return fitClassifier(data, found.labels, finding,
                         {finding.compact && recommended, keepSmall ? 0 : smallestKept,
                          static_cast<Seed>(request.recipe.integer(kSeed))},
                         context);
}

/// Where the recommended solution's model departs from it, the model's segments are what the user gets. They then
/// stand in the comparison as a solution of their own, so that no figure depends on which is in use.
void recommendWhatIsScored(StageFit& fit, const Dataset& data, const StageRequest& request, const RunContext& context) {
    Finding& finding = fit.finding;
    Solution& found = finding.solutions[finding.chosen];
    if (found.model) return;
    const auto model = std::make_shared<Classifier>(classifierFor(finding, found, true, data, request, context));
    Labels labels = model->assign(data, context);
    if (model->k() == found.k && shareReproduced(found.labels, labels) >= kFaithful) {
        found.model = model;
        return;
    }
    Solution scored{.method = found.method,
                    .name = model->kind() == Classifier::Kind::Centroids ? phrase("{}, by its centres", found.name)
                                                                         : phrase("{}, as scored", found.name),
                    .kind = found.kind == Solution::Kind::Consensus ? found.kind : Solution::Kind::Baseline,
                    .labels = std::move(labels),
                    .k = model->k(),
                    .askedK = found.askedK,
                    .modelOf = finding.chosen,
                    .model = model};
    finding.chosen = countOf(finding.solutions);
    finding.solutions.push_back(std::move(scored));
}

void addGoalSolutions(StageFit& fit, const Dataset& data, const StageRequest& request, const RunContext& context) {
    const Customers& customers = request.customers;
    std::vector<std::vector<double>> parts;
    for (const auto& results : std::span(customers.outcomes).first(request.goal.size()))
        parts.push_back(gather(results, fit.sample));

    const double sampled = toReal(fit.sample.size());
    double minShare = withShownShare(request.recipe, std::ssize(fit.sample))
                          .over(Settings().set(kMinShare, kUsualShare))
                          .real(kMinShare);
    // The share must hold among all the customers too.
    constexpr double kErrorsToSpare = 3;
    if (std::ssize(fit.sample) < fit.rows) minShare += kErrorsToSpare * std::sqrt(minShare / sampled);
    pursueGoal(fit.finding,
               {fit.encoder, customers.table.select(fit.encoder.columns()).rows(fit.sample), data.points,
                Targets::of(parts, request.goal[0].isRate,
                            customers.people.empty() ? Labels() : gather(customers.people, fit.sample)),
                request.goal[0].label, findRequestFor(request, fit.rows).counts(kCountsForGoal),
                std::max(minShare, limits::kFewestShown / sampled), static_cast<Seed>(request.recipe.integer(kSeed))},
               context);
}

/// Rows with equal inputs may differ in their outcomes, and then those, and not the file's order, say which comes
/// first.
Rows precedenceOf(const StageRequest& request) {
    const Customers& customers = request.customers;
    if (customers.outcomes.empty()) return {};
    std::vector<std::pair<Seed, std::int32_t>> keyed;
    keyed.reserve(request.rows.size());
    for (const auto row : request.rows) {
        Seed key = 0;
        for (const auto& results : customers.outcomes)
            key = deriveSeed(key, std::isnan(results[row]) ? 1 : std::bit_cast<Seed>(results[row] + 0.0));
        keyed.emplace_back(key, countOf(keyed));
    }
    std::ranges::stable_sort(keyed, {}, [](const auto& entry) { return entry.first; });
    const auto places = keyed | std::views::values;
    return {places.begin(), places.end()};
}

/// Adds the baselines, and every figure by which the solutions are compared.
void completeFit(StageFit& fit, const Dataset& data, const StageRequest& request, const RunContext& context) {
    for (const auto& [column, name] : request.baselines)
        addMembers(fit.finding, {columnMember(request.customers.table, column, name, fit.sample)},
                   Solution::Kind::Baseline);
    recommendWhatIsScored(fit, data, request, context);
    if (!request.goal.empty()) addGoalSolutions(fit, data, request, context);
    scoreSolutions(fit, withoutFlatAxes(data.points), context);
    fit.valueShares.clear();
    if (request.customers.values.empty()) return;
    const auto values = gather(request.customers.values, fit.sample);
    for (const Solution& solution : fit.finding.solutions) fit.valueShares.push_back(valueSharesOf(solution, values));
}

}  // namespace

Rows Breakdown::ranked() const {
    const bool byGoal = !outcomes.empty() && outcomes[0].isGoal;
    Rows places = orderBy(std::ssize(segments), [&](int s) {
        return std::pair(std::fmin(kInfinity, byGoal ? -outcomes[0].segments[s].mean.value : -segments[s].value),
                         -segments[s].size);
    });
    std::erase_if(places, [&](int s) { return segments[s].size == 0; });
    return places;
}

Rows StageFit::membersOff() const {
    Rows off = allRows(std::ssize(finding.solutions));
    std::erase_if(off, [&](int place) { return !finding.solutions[place].off; });
    return off;
}

std::vector<double> silhouettesOf(const StageFit& fit, const Rows& places, const Table& customers,
                                  const RunContext& context) {
    std::vector<Labels> labelings;
    for (const auto place : places) labelings.push_back(fit.finding.solutions[place].labels);
    std::vector<double> silhouettes;
    for (const Quality& quality :
         scoreOnSample(fit, sampleOf(fit, customers, context).points, std::move(labelings), context))
        silhouettes.push_back(quality.silhouette);
    return silhouettes;
}

Seed stageKey(const StageRequest& request) {
    Seed key = hashOf(join(request.plan.inputs));
    for (const auto row : request.rows) key = deriveSeed(key, row);
    return key;
}

Dataset sampleOf(const StageFit& fit, const Table& customers, const RunContext& context) {
    return fit.encoder.dataset(customers.select(fit.encoder.columns()).rows(fit.sample), context);
}

StageFit fitStage(const StageRequest& request, const RunContext& context) {
    const Settings& recipe = request.recipe;
    const Table& customers = request.customers.table;
    StageFit fit{.key = stageKey(request), .rows = std::ssize(request.rows)};
    if (fit.rows < kFewestRows)
        throw InputError(phrase("Too few rows: segments need at least {}, and {} are usable.", kFewestRows, fit.rows),
                         "too-few-rows");
    Names columns = request.plan.inputs;
    if (request.plan.anyOrder) std::ranges::sort(columns, {}, lowerCase);
    Table inputs = customers.select(columns);
    if (fit.rows < inputs.rowCount()) inputs = inputs.rows(request.rows);
    const auto seed = static_cast<Seed>(recipe.integer(kSeed));
    const auto draw = recipe.text(kSampleMethod) == "stratified" ? stratifiedSample : shuffledSample;
    const Rows drawn = draw(inputs, recipe.integer(kSampleSize), seed, context, precedenceOf(request));
    fit.sample = gather(request.rows, drawn);
    Notices notices;
    const Labels& people = request.customers.people;
    const StudiedRows studied{request.schema, people.empty() ? Labels() : gather(people, fit.sample)};
    fit.encoder = fitEncoder(inputs.rows(drawn), inputs, request.plan.encoding, recipe, notices, context, &studied);
    const Dataset data = sampleOf(fit, customers, context);
    requireDistinctRows(data.points, std::max(2, request.plan.k));

    FindRequest find = findRequestFor(request, data.points.rows());
    for (const std::string& column : recipe.names(kPoolColumns))
        find.given.push_back(columnMember(customers, column, column, fit.sample));
    fit.finding = strategy(request.plan.strategy).find(data, find, context);
    fit.finding.notices.insert(fit.finding.notices.begin(), notices.begin(), notices.end());
    completeFit(fit, data, request, context);
    if (std::ssize(drawn) < fit.rows) fit.sampleFit = compareSample(inputs, drawn, context);
    return fit;
}

StageFit withoutMembers(std::shared_ptr<const StageFit> whole, const Rows& off, const StageRequest& request,
                        const RunContext& context) {
    StageFit fit = *whole;
    const Dataset data = sampleOf(fit, request.customers.table, context);
    fit.finding = recombined(whole->finding, off, strategy(request.plan.strategy), data,
                             findRequestFor(request, data.points.rows()), context);
    fit.whole = std::move(whole);
    completeFit(fit, data, request, context);
    return fit;
}

Adoption adoptSolution(const StageFit& fit, int solution, const StageRequest& request, const RunContext& context) {
    const Finding& finding = fit.finding;
    const Solution& listed = finding.solutions[solution];
    const Solution& found = listed.modelOf < 0 ? listed : finding.solutions[listed.modelOf];
    const Dataset data = sampleOf(fit, request.customers.table, context);
    const auto seed = static_cast<Seed>(request.recipe.integer(kSeed));
    Rows labelled = allRows(data.points.rows());
    std::erase_if(labelled, [&](int row) { return found.labels[row] == kNoLabel; });
    const bool recommended = solution == finding.chosen;

    Adoption adoption{.solution = solution,
                      .classifier = listed.model ? finding.modelOf(listed)
                                                 : classifierFor(finding, found, recommended, data, request, context),
                      .shown = listed};
    Solution& shown = adoption.shown;
    shown.model = nullptr;
    shown.labels = adoption.classifier.assign(data, context);
    shown.k = adoption.classifier.k();
    shown.sizes = clusterSizes(shown.labels);
    shown.sizes.resize(shown.k);
    if (request.plan.k > 0 && recommended && !request.plan.asPrinted && request.plan.archetypes.size() == 0)
        requireAskedShare(shown, request);
    adoption.reproduced = shareReproduced(found.labels, shown.labels);
    const Pool pool = poolOf(finding, context);
    shown.agreement = pool.agreementOfRows(shown.labels);
    parallelRun(
        context,
        {[&] { adoption.trust = assessTrust(data, shown.labels, found, finding, request.recipe, seed, context); },
         [&] {
             adoption.mapping =
                 compareMappings(pickRows(data.points, labelled), gather(found.labels, labelled), context);
         },
         [&] {
             adoption.bands = coAssociationBands(pool, shown.labels, toInt(std::min<Index>(60, data.points.rows())));
         },
         [&] {
             if (shareReproduced(listed.labels, shown.labels) < 1 || std::isnan(shown.quality.silhouette))
                 shown.quality = scoreOnSample(fit, data.points, {shown.labels}, context.quiet())[0];
         }});
    compareWithKMeans(adoption, finding);
    return adoption;
}

}  // namespace tessera
