#pragma once

#include "core/project/project.h"

// What a project stores of each type, listed once for both writing and reading. The names are the file format. A new
// field is `maybe`: a file that lacks it gets its default. Any other change needs a new version and a migration.
namespace tessera::stored {

void fields(auto& io, Remedy& x) { io("label", x.label)("key", x.key)("value", x.value); }
void fields(auto& io, Notice& x) {
    io("level", x.level)("topic", x.topic)("text", x.text).maybe("code", x.code).maybe("remedies", x.remedies);
}
void fields(auto& io, Categories& x) { io("codes", x.codes)("levels", x.levels); }
void fields(auto& io, Ledger::Entry& x) { io("reason", x.reason)("count", x.count)("value", x.value); }
void fields(auto& io, Ledger& x) { io("unit", x.unit)("read", x.read)("excluded", x.excluded)("used", x.used); }
void fields(auto& io, Encoder& x) { io("inputs", x.inputs); }
void fields(auto& io, Prototypes& x) { io("points", x.points)("segments", x.segments); }
void fields(auto& io, Agreement& x) { io("mean", x.mean)("deviation", x.deviation); }
void fields(auto& io, CountScore& x) { io("k", x.k)("score", x.score).maybe("solution", x.solution); }
void fields(auto& io, Trust& x) {
    io("verdict", x.verdict)("stability", x.stability)("method", x.method).maybe("by_segment", x.bySegment);
}
void fields(auto& io, MappingAccuracy& x) { io("centroid", x.nearestCentroid)("neighbours", x.nearestNeighbours); }
void fields(auto& io, Wording& x) {
    io("name", x.name)("description", x.description)("action", x.action)
        .maybe("other_names", x.otherNames)
        .maybe("sets_apart", x.setsApart);
}
void fields(auto& io, RuleSegment& x) { io("code", x.code)("formula", x.formula); }
void fields(auto& io, Rule& x) { io("text", x.text)("precision", x.precision)("coverage", x.coverage); }
void fields(auto& io, Trait::Figures& x) {
    io("mean", x.mean)("median", x.median)("effect", x.effect).maybe("could_be_chance", x.couldBeChance);
}
void fields(auto& io, Breakdown& x) { io("segments", x.segments)("traits", x.traits).maybe("outcomes", x.outcomes); }
void fields(auto& io, Movement& x) { io("customers", x.customers)("value", x.value); }
void fields(auto& io, ScoreSummary& x) {
    io("rows", x.rows)("sizes", x.sizes)("values", x.values)("excluded", x.excluded)("flagged", x.flagged)(
        "distributions", x.distributions);
    io("movement", x.movement)("ledgers", x.ledgers)("first_day", x.coverage.firstDay)("as_of", x.coverage.asOf)(
        "notices", x.notices);
}
void fields(auto& io, Scoring& x) { io("file", x.file)("codes", x.codes)("model", x.model)("summary", x.summary); }
void fields(auto& io, Run& x) { io("number", x.number)("study", x.study).maybe("scoring", x.scoring); }
void fields(auto& io, Estimate& x) { io("value", x.value)("low", x.low)("high", x.high); }
void fields(auto& io, Quality& x) {
    io("silhouette", x.silhouette)("calinski_harabasz", x.calinskiHarabasz)("davies_bouldin", x.daviesBouldin);
}
void fields(auto& io, Sweep& x) {
    io("thresholds", x.thresholds)("groups", x.groups)("k", x.k)("from_plateau", x.fromPlateau);
}
void fields(auto& io, Voter& x) { io("columns", x.columns)("centres", x.centres)("penalties", x.penalties); }
void fields(auto& io, Tree::Split& x) {
    io("leaf", x.leaf)("column", x.column)("threshold", x.threshold)("spoken", x.spoken);
}
void fields(auto& io, Tree& x) { io("splits", x.splits); }
void fields(auto& io, Predictor& x) { io("trees", x.trees)("values", x.values)("gives_rates", x.givesRates); }
void fields(auto& io, Guide& x) {
    io("predictor", x.predictor)("weight", x.weight)("estimates", x.estimates)("handicaps", x.handicaps);
}
void fields(auto& io, LeafRules& x) { io("tree", x.tree)("segments", x.segments); }
void fields(auto& io, Banding::Cut& x) { io("column", x.column)("threshold", x.threshold)("step", x.step); }
void fields(auto& io, Banding& x) { io("input", x.input)("lowest", x.lowest)("cuts", x.cuts); }
void fields(auto& io, Mixture::Input& x) { io("banding", x.banding)("log_odds", x.logOdds)("pulls", x.pulls); }
void fields(auto& io, Mixture& x) { io("shares", x.shares)("inputs", x.inputs); }
void fields(auto& io, Theme& x) { io("columns", x.columns)("signs", x.signs)("level", x.level)("mix", x.mix); }
void fields(auto& io, Classifier& x) {
    io("prototypes", x.prototypes).maybe("voters", x.vote.voters).maybe("guide", x.guide).maybe("rules", x.rules);
    io.maybe("mixture", x.mixture).maybe("themes", x.basis.themes);
}

void fields(auto& io, Outcome& x) {
    io("source", x.source)("formula", x.formula)("label", x.label)("level", x.level)("is_rate", x.isRate)("aim", x.aim);
}
void fields(auto& io, OutcomeDriver& x) {
    io("condition", x.condition)("share", x.share)("with", x.with)("without", x.without);
}
void fields(auto& io, OutcomeProfile::Figures& x) { io("mean", x.mean)("stake", x.stake)("drivers", x.drivers); }
void fields(auto& io, OutcomeProfile& x) {
    io("outcome", x.outcome)("is_goal", x.isGoal)("base", x.base)("segments", x.segments);
}
void fields(auto& io, GoalScore& x) {
    io("likeness", x.likeness)("explained", x.explained)("means", x.means)("on_front", x.onFront);
}
void fields(auto& io, GoalFinding& x) {
    io("real", x.real)("explained", x.explained)("ceiling", x.ceiling)("blind", x.blind)("predictor", x.predictor);
}

void fields(auto& io, StageModel& x) {
    io("parent", x.parent)("encoder", x.encoder)("codes", x.codes);
    fields(io, x.classifier);
}

/// How a stage was found. Scores and SQL rest on none of it.
struct Diagnostics {
    std::shared_ptr<const StageFit>& fit;
    std::shared_ptr<const Adoption>& adoption;
};
void fields(auto& io, Diagnostics& x) { io("fit", x.fit)("adoption", x.adoption); }

void fields(auto& io, Stage& x) {
    Diagnostics diagnostics{x.fit, x.adoption};
    io("title", x.title)("cluster_codes", x.clusterCodes)("model", x.model)("breakdown", x.breakdown)("diagnostics",
                                                                                                      diagnostics);
}
void fields(auto& io, Distribution& x) {
    io("column", x.column)("tops", x.tops)("levels", x.levels)("counts", x.counts)("sum", x.sum);
}
void fields(auto& io, SampleFit& x) {
    io("column", x.column)("distance", x.distance)("bins", x.bins)("whole", x.wholeShares)("sample", x.sampleShares);
}

void fields(auto& io, ColumnFormat& x) {
    io("cells", x.cells)("settled", x.settled).maybe("last_short_year", x.lastShortYear);
}
void fields(auto& io, State& x) { io("word", x.word)("place", x.place); }

void fields(auto& io, ColumnSchema& x) {
    io("name", x.name)("format", x.format)
        .maybe("missing_codes", x.missingCodes)
        .maybe("missing_words", x.missingWords);
    io.maybe("states", x.states)
        .maybe("no_and_yes", x.noAndYes)
        .maybe("tolerant", x.tolerant)
        .maybe("optional", x.optional);
    io.maybe("derived", x.derived).maybe("identifies", x.identifies).maybe("ignores_case", x.ignoresCase);
    io.maybe("personal", x.personal).maybe("kind", x.kind).maybe("role", x.role);
    io.maybe("label", x.label).maybe("unit", x.unit).maybe("reason", x.reason);
}

void fields(auto& io, Derive& x) { io("name", x.name)("formula", x.formula); }
void fields(auto& io, Filter& x) { io("reason", x.reason)("formula", x.formula).maybe("tolerated", x.tolerated); }
void fields(auto& io, Dedupe& x) { io("reason", x.reason)("key", x.key)("whole_row", x.wholeRow); }
void fields(auto& io, Spread& x) { io("name", x.name)("column", x.column)("how", x.how)("key", x.key); }
void fields(auto& io, Identify& x) { io("reason", x.reason)("column", x.column); }
void fields(auto& io, Measure& x) {
    io("name", x.name)("how", x.how)("column", x.column)("where", x.where)
        .maybe("level", x.level)
        .maybe("days", x.days);
}
void fields(auto& io, Period& x) {
    io("date", x.date)("days", x.days)("bulk_days", x.bulkDays)("ages_earlier_lines", x.agesEarlierLines)
        .maybe("held_back", x.heldBack);
}
void fields(auto& io, Join& x) {
    io("id", x.id)("second_id", x.secondId)("columns", x.columns).maybe("fingerprint", x.fingerprint);
}
void fields(auto& io, Aggregate& x) {
    io("id", x.id)("measures", x.measures)("line_unit", x.lineUnit)("unit", x.unit);
    io("value", x.value)("presence", x.presence)("absence", x.absence);
}

void fields(auto& io, ParetoNbd& x) { io("r", x.r)("alpha", x.alpha)("s", x.s)("beta", x.beta); }
void fields(auto& io, BgNbd& x) { io("r", x.r)("alpha", x.alpha)("a", x.a)("b", x.b); }
void fields(auto& io, GammaGamma& x) { io("p", x.p)("q", x.q)("gamma", x.gamma); }
void fields(auto& io, Forecast::Models& x) {
    io("pareto_nbd", x.pareto)("bg_nbd", x.bg)("gamma_gamma", x.spend)("days", x.days);
}
void fields(auto& io, Forecast::Trial& x) { io("way", x.way)("error", x.error)("total", x.total); }
void fields(auto& io, Forecast& x) {
    io("horizon", x.horizon)("models", x.models)("way", x.way)("tested_days", x.testedDays)("tested_customers",
                                                                                            x.testedCustomers);
    io("actual_total", x.actualTotal)("trials", x.trials)("predicted_by_tenth", x.predictedByTenth)("actual_by_tenth",
                                                                                                    x.actualByTenth);
}

void fields(auto& io, Assortment::Entry& x) {
    io("level", x.level)("spend", x.spend)("buyers", x.buyers)("spend_index", x.spendIndex)("buyer_index",
                                                                                            x.buyerIndex);
}
void fields(auto& io, Assortment::Ranking& x) { io("top", x.top)("marked", x.marked); }
void fields(auto& io, Assortment& x) { io("column", x.column)("segments", x.segments); }
void fields(auto& io, Timeline::Moment& x) { io("day", x.day)("segments", x.segments)("spend", x.spend); }
void fields(auto& io, Timeline::Growth& x) {
    io("customers", x.customers)("before", x.before)("after", x.after)("change", x.change);
}
void fields(auto& io, Timeline::Cohort& x) {
    io("first_day", x.firstDay)("customers", x.customers)("buying", x.buying);
}
void fields(auto& io, Timeline& x) {
    io("rows", x.rows)("moments", x.moments)("months_per_step", x.monthsPerStep)("cohorts", x.cohorts)(
        "growth_days", x.growthDays)("growth", x.growth);
}
void fields(auto& io, RfmGrid& x) { io("customers", x.customers)("spend", x.spend); }
void fields(auto& io, OrderInsights& x) {
    io("assortments", x.assortments)("timeline", x.timeline)("rfm_grid", x.rfmGrid)("late", x.late)("late_spend",
                                                                                                    x.lateSpend);
}

void fields(auto& io, Preparation& x) {
    io("schema", x.schema.columns)("steps", x.steps)("id", x.id)("inputs", x.inputs)("described", x.described);
    io("needs_every_input", x.needsEveryInput)("value", x.value)("remarks_on_fills", x.remarksOnFills);
    io.maybe("reading", x.reading)
        .maybe("outcomes", x.outcomes)
        .maybe("goal_parts", x.goalParts)
        .maybe("set_aside", x.setAside);
    io.maybe("forecast", x.forecast).maybe("assortments", x.assortments);
}

void fields(auto& io, Encoding& x) {
    io("column", x.column)("kind", x.kind)("fill", x.fill)("low", x.low)("high", x.high)("knee", x.knee)(
        "centre", x.centre)("scale", x.scale);
    io("weight", x.weight)("levels", x.levels)("rare_levels", x.rareLevels)("period", x.period)("seen_min", x.seenMin)(
        "seen_max", x.seenMax);
    io.maybe("state_column", x.stateColumn).maybe("state_fill", x.stateFill).maybe("ranks", x.ranks);
}

void fields(auto& io, Solution& x) {
    io("method", x.method)("name", x.name)("kind", x.kind)("labels", x.labels)("weight", x.weight)("k", x.k)(
        "asked_k", x.askedK)("sizes", x.sizes);
    io("quality", x.quality)("agreement", x.agreement)("on_front", x.onFront)("knee", x.knee)("best_for_k", x.bestForK)(
        "note", x.note);
    io.maybe("features", x.features).maybe("off", x.off).maybe("model_of", x.modelOf);
    io.maybe("model", x.model)
        .maybe("goal", x.goal)
        .maybe("held_out", x.heldOut)
        .maybe("log_likelihood", x.logLikelihood);
}

void fields(auto& io, Finding& x) {
    io("solutions", x.solutions)("chosen", x.chosen)("runner_up", x.runnerUp)("reason", x.reason)("compact", x.compact)(
        "fitted_rows", x.fittedRows);
    io("bic", x.bic)("sweep", x.sweep)("counts", x.counts)("count_measure", x.countMeasure)("notices", x.notices);
    io.maybe("goal", x.goal).maybe("overlapping", x.overlapping).maybe("themes", x.basis.themes).maybe("idle", x.idle);
}

void fields(auto& io, StageFit& x) {
    io("key", x.key)("rows", x.rows)("encoder", x.encoder)("sample", x.sample)("finding", x.finding)(
        "value_shares", x.valueShares)("sample_fit", x.sampleFit);
}

void fields(auto& io, Adoption& x) {
    fields(io, x.classifier);
    io("solution", x.solution)("shown", x.shown)("reproduced", x.reproduced)("trust", x.trust)("mapping", x.mapping);
    io("bands", x.bands)("notices", x.notices);
}

void fields(auto& io, Segment& x) {
    io("code", x.code)("wording", x.wording)("colour", x.colour)("size", x.size)("value", x.value)(
        "stability", x.stability)("rule", x.rule)("typical", x.typical);
    io.maybe("verdict", x.verdict);
}

void fields(auto& io, Trait& x) {
    io("column", x.column)("label", x.label)("level", x.level)("kind", x.kind)("input", x.input)("base", x.base)(
        "segments", x.segments)
        .maybe("deviation", x.deviation)
        .maybe("unit", x.unit);
}

void fields(auto& io, Customers& x) {
    io("ledgers", x.ledgers)("first_day", x.coverage.firstDay)("as_of", x.coverage.asOf);
    if (io.wantsCustomers(x.ledgers)) io("ids", x.ids)("reasons", x.exclusions.reasons)("values", x.values);
}

void fields(auto& io, Placement& x) {
    io("codes", x.codes);
    if (io.wantsCustomers()) io("segment", x.segment)("second", x.second)("confidence", x.confidence);
}

void fields(auto& io, Study& x) {
    io("recipe", x.recipe)("fingerprint", x.fingerprint)("preparation", x.preparation)("labels", x.labels)(
        "features", x.features)("described", x.described);
    io("stages", x.stages)("breakdown", x.breakdown)("customers", x.customers)("placement", x.placement)(
        "distributions", x.distributions);
    io("preset", x.preset)("notices", x.notices).maybe("orders", x.orders);
    io.maybe("planned_labels", x.plannedLabels).maybe("currency", x.currency).maybe("rules", x.rules);
}

void fields(auto& io, UpliftRow& x) {
    io("kind", x.kind)("method", x.method)("name", x.name)("k", x.k)("uplift", x.uplift)("gain", x.gain)(
        "real", x.real)("covered", x.covered);
    io("sizes", x.sizes)("weights", x.weights)("segment_names", x.segmentNames)("segment_rules", x.segmentRules);
}

void fields(auto& io, TasteShift& x) { io("column", x.column)("likelihood_ratio", x.likelihoodRatio); }

void fields(auto& io, Uplift& x) {
    io.maybe("shifts", x.shifts).maybe("other_counts", x.otherCounts);
    io("settings", x.settings)("criteria", x.criteria)("dropped", x.dropped)("coefficients", x.coefficients)(
        "standard_errors", x.standardErrors);
    io("log_likelihood", x.logLikelihood)("in_sample_uplift", x.inSampleUplift)("top", x.top)("classes", x.classes)(
        "segmented_by", x.segmentedBy);
    io("ledger", x.ledger)("rows", x.rows)("recommended", x.recommended)("conclusion", x.conclusion)("notices",
                                                                                                     x.notices);
}

void fields(auto& io, Project& x) {
    io("data", x.data)("recipe", x.recipe)("runs", x.runs)("current", x.current)("uplift", x.uplift);
}

// What stands in the file for each value of an enumeration, and for each kind of step.
template <class Value>
using Keys = std::vector<std::pair<Value, const char*>>;

inline Keys<Notice::Level> keys(Notice::Level /*tag*/) {
    return {{Notice::Level::Info, "info"}, {Notice::Level::Warning, "warning"}};
}
inline Keys<Notice::Topic> keys(Notice::Topic /*tag*/) {
    using enum Notice::Topic;
    return {{Data, "data"}, {Prepare, "prepare"}, {Model, "model"}, {Result, "result"}};
}
inline Keys<CellFormat> keys(CellFormat /*tag*/) {
    using enum CellFormat;
    return {{Text, "text"},
            {DecimalPoint, "decimal-point"},
            {DecimalComma, "decimal-comma"},
            {DayFirst, "day-first"},
            {MonthFirst, "month-first"}};
}
inline Keys<State::Place> keys(State::Place /*tag*/) {
    using enum State::Place;
    return {{Middle, "middle"}, {Lowest, "lowest"}, {Highest, "highest"}};
}
inline Keys<Role> keys(Role /*tag*/) {
    using enum Role;
    return {{Id, "id"}, {Input, "input"}, {Describe, "describe"}, {Value, "value"}, {Ignore, "ignore"}};
}
inline Keys<InputKind> keys(InputKind /*tag*/) {
    using enum InputKind;
    return {{Number, "number"}, {Category, "category"}, {Weekday, "weekday"}, {Month, "month"}, {Hour, "hour"}};
}
inline Keys<Spread::How> keys(Spread::How /*tag*/) {
    using enum Spread::How;
    return {{FillBlanks, "fill-blanks"}, {Sum, "sum"}};
}
inline Keys<Measure::How> keys(Measure::How /*tag*/) {
    using enum Measure::How;
    return {{Sum, "sum"},     {Mean, "mean"},   {Least, "least"},  {Most, "most"},
            {Later, "later"}, {Count, "count"}, {Shared, "shared"}};
}
inline Keys<Encoding::Kind> keys(Encoding::Kind /*tag*/) {
    using enum Encoding::Kind;
    return {{Number, "number"}, {Category, "category"}, {Cyclic, "cyclic"}};
}
inline Keys<Solution::Kind> keys(Solution::Kind /*tag*/) {
    using enum Solution::Kind;
    return {{Base, "base"}, {Baseline, "baseline"}, {Consensus, "consensus"}, {ForGoal, "goal"}};
}
inline Keys<Forecast::Way> keys(Forecast::Way /*tag*/) {
    return {{Forecast::Way::ParetoNbd, "pareto-nbd"},
            {Forecast::Way::BgNbd, "bg-nbd"},
            {Forecast::Way::OwnPace, "own-pace"}};
}
inline Keys<Outcome::Aim> keys(Outcome::Aim /*tag*/) {
    using enum Outcome::Aim;
    return {{Unknown, "unknown"}, {Raise, "raise"}, {Lower, "lower"}};
}
inline Keys<Verdict> keys(Verdict /*tag*/) {
    using enum Verdict;
    return {
        {Natural, "natural"}, {Overlapping, "overlapping"}, {Reproducible, "reproducible"}, {Arbitrary, "arbitrary"}};
}
inline Keys<Trait::Kind> keys(Trait::Kind /*tag*/) {
    using enum Trait::Kind;
    return {{Number, "number"}, {Date, "date"}, {Share, "share"}, {Flag, "flag"}};
}
inline Keys<UpliftRow::Kind> keys(UpliftRow::Kind /*tag*/) {
    using enum UpliftRow::Kind;
    return {{PriceOnly, "price-only"},
            {OneSegment, "one-segment"},
            {Random, "random"},
            {Ceiling, "ceiling"},
            {Base, "base"},
            {Consensus, "consensus"}};
}
inline Keys<Step> keys(const Step& /*tag*/) {
    return {{Derive(), "derive"},     {Filter(), "filter"}, {Dedupe(), "dedupe"},       {Spread(), "spread"},
            {Identify(), "identify"}, {Period(), "period"}, {Aggregate(), "aggregate"}, {Join(), "join"}};
}

}  // namespace tessera::stored
