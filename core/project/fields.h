#pragma once

#include "core/project/project.h"

// What a project stores of each type, listed once for both writing and reading. The names are the file format: a
// change here needs a new version and a migration.
namespace tessera::stored {

void fields(auto& io, Notice& x) { io("level", x.level)("topic", x.topic)("text", x.text); }
void fields(auto& io, Derived& x) { io("name", x.name)("formula", x.formula); }
void fields(auto& io, Requirement& x) { io("reason", x.reason)("formula", x.formula); }
void fields(auto& io, Categories& x) { io("codes", x.codes)("levels", x.levels); }
void fields(auto& io, Ledger::Entry& x) { io("reason", x.reason)("count", x.count)("value", x.value); }
void fields(auto& io, Ledger& x) { io("unit", x.unit)("read", x.read)("excluded", x.excluded)("used", x.used); }
void fields(auto& io, Encoder& x) { io("inputs", x.inputs); }
void fields(auto& io, Prototypes& x) { io("points", x.points)("segments", x.segments); }
void fields(auto& io, Agreement& x) { io("mean", x.mean)("deviation", x.deviation); }
void fields(auto& io, CountScore& x) { io("k", x.k)("score", x.score); }
void fields(auto& io, Trust& x) { io("verdict", x.verdict)("stability", x.stability)("method", x.method); }
void fields(auto& io, MappingAccuracy& x) { io("centroid", x.nearestCentroid)("neighbours", x.nearestNeighbours); }
void fields(auto& io, Wording& x) { io("name", x.name)("description", x.description)("action", x.action); }
void fields(auto& io, Rule& x) { io("text", x.text)("precision", x.precision)("coverage", x.coverage); }
void fields(auto& io, Trait::Figures& x) { io("mean", x.mean)("median", x.median)("effect", x.effect); }
void fields(auto& io, Breakdown& x) { io("segments", x.segments)("traits", x.traits); }
void fields(auto& io, Run& x) { io("number", x.number)("study", x.study); }
void fields(auto& io, UpliftRow::Interval& x) { io("value", x.value)("low", x.low)("high", x.high); }
void fields(auto& io, Quality& x) {
    io("silhouette", x.silhouette)("calinski_harabasz", x.calinskiHarabasz)("davies_bouldin", x.daviesBouldin);
}
void fields(auto& io, Sweep& x) {
    io("thresholds", x.thresholds)("groups", x.groups)("k", x.k)("from_plateau", x.fromPlateau);
}
void fields(auto& io, StageModel& x) {
    io("parent", x.parent)("encoder", x.encoder)("prototypes", x.prototypes)("codes", x.codes);
}
void fields(auto& io, Stage& x) {
    io("title", x.title)("fit", x.fit)("adoption", x.adoption)("model", x.model)("breakdown", x.breakdown);
}
void fields(auto& io, Distribution& x) {
    io("column", x.column)("tops", x.tops)("levels", x.levels)("counts", x.counts)("sum", x.sum);
}
void fields(auto& io, SampleFit& x) {
    io("column", x.column)("distance", x.distance)("bins", x.bins)("whole", x.wholeShares)("sample", x.sampleShares);
}

void fields(auto& io, OrderLines& x) {
    io("customer", x.customer)("order", x.order)("date", x.date)("amount", x.amount)("cost", x.cost)("as_of", x.asOf)(
        "window_days", x.windowDays);
}

void fields(auto& io, Preparation& x) {
    io("id", x.id)("formulas", x.formulas)("filters", x.filters)("orders", x.orders)("duplicates", x.duplicates)(
        "features", x.features);
    io("requirements", x.requirements)("inputs", x.inputs)("needs_every_input", x.needsEveryInput)("value", x.value);
}

void fields(auto& io, Encoding& x) {
    io("column", x.column)("kind", x.kind)("fill", x.fill)("low", x.low)("high", x.high)("knee", x.knee)(
        "centre", x.centre)("scale", x.scale);
    io("weight", x.weight)("levels", x.levels)("rare_levels", x.rareLevels)("period", x.period)("seen_min", x.seenMin)(
        "seen_max", x.seenMax);
}

void fields(auto& io, Solution& x) {
    io("method", x.method)("name", x.name)("kind", x.kind)("labels", x.labels)("weight", x.weight)("k", x.k)(
        "asked_k", x.askedK)("sizes", x.sizes);
    io("quality", x.quality)("agreement", x.agreement)("on_front", x.onFront)("knee", x.knee)("best_for_k", x.bestForK)(
        "note", x.note);
}

void fields(auto& io, Finding& x) {
    io("solutions", x.solutions)("chosen", x.chosen)("runner_up", x.runnerUp)("reason", x.reason)("compact", x.compact)(
        "fitted_rows", x.fittedRows);
    io("bic", x.bic)("sweep", x.sweep)("counts", x.counts)("count_measure", x.countMeasure)("notices", x.notices);
}

void fields(auto& io, StageFit& x) {
    io("key", x.key)("rows", x.rows)("encoder", x.encoder)("sample", x.sample)("finding", x.finding)(
        "value_shares", x.valueShares)("sample_fit", x.sampleFit);
}

void fields(auto& io, Adoption& x) {
    io("solution", x.solution)("prototypes", x.prototypes)("shown", x.shown)("reproduced", x.reproduced)(
        "trust", x.trust)("mapping", x.mapping);
    io("bands", x.bands)("notices", x.notices);
}

void fields(auto& io, Segment& x) {
    io("code", x.code)("wording", x.wording)("colour", x.colour)("size", x.size)("value", x.value)(
        "stability", x.stability)("rule", x.rule)("typical", x.typical);
}

void fields(auto& io, Trait& x) {
    io("column", x.column)("label", x.label)("level", x.level)("kind", x.kind)("input", x.input)("base", x.base)(
        "segments", x.segments);
}

void fields(auto& io, Customers& x) {
    io("ledgers", x.ledgers)("first_day", x.firstDay)("as_of", x.asOf);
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
    io("source_columns", x.sourceColumns)("notices", x.notices);
}

void fields(auto& io, UpliftRow& x) {
    io("kind", x.kind)("method", x.method)("name", x.name)("k", x.k)("uplift", x.uplift)("gain", x.gain)(
        "real", x.real)("covered", x.covered);
    io("sizes", x.sizes)("weights", x.weights)("segment_names", x.segmentNames)("segment_rules", x.segmentRules);
}

void fields(auto& io, Uplift& x) {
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

/// The highest value of each enumeration, beyond which a file is damaged.
constexpr auto last(Notice::Level /*tag*/) { return Notice::Level::Warning; }
constexpr auto last(Notice::Topic /*tag*/) { return Notice::Topic::Result; }
constexpr auto last(Duplicates /*tag*/) { return Duplicates::KeepAll; }
constexpr auto last(Encoding::Kind /*tag*/) { return Encoding::Kind::Cyclic; }
constexpr auto last(Solution::Kind /*tag*/) { return Solution::Kind::Consensus; }
constexpr auto last(Verdict /*tag*/) { return Verdict::Arbitrary; }
constexpr auto last(Trait::Kind /*tag*/) { return Trait::Kind::Flag; }
constexpr auto last(ColumnType /*tag*/) { return ColumnType::Text; }
constexpr auto last(UpliftRow::Kind /*tag*/) { return UpliftRow::Kind::Consensus; }

}  // namespace tessera::stored
