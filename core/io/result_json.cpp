#include "core/io/result_json.h"
#include "core/base/labels.h"

#include <QJsonDocument>
#include <ranges>

#include "core/import/import_params.h"
#include "core/io/goal_json.h"
#include "core/io/order_json.h"
#include "core/io/recipe_json.h"
#include "core/recipe/recipe.h"
#include "core/views/findings.h"
#include "core/views/front_views.h"
#include "core/views/method_views.h"
#include "core/views/record_views.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

/// Leaves out the numbers that do not apply.
QJsonObject withoutNulls(QJsonObject json) {
    for (auto entry = json.begin(); entry != json.end();) entry = entry->isNull() ? json.erase(entry) : entry + 1;
    return json;
}

QJsonValue moneyJson(double value) { return toJson(std::abs(value) < 1e12 ? std::round(value * 1e4) / 1e4 : value); }

QJsonObject ledgerJson(const Ledger& ledger) {
    QJsonArray excluded;
    for (const Ledger::Entry& entry : ledger.excluded)
        excluded.append(withoutNulls(
            {{"reason", toJson(entry.reason)}, {"count", toJson(entry.count)}, {"value", moneyJson(entry.value)}}));
    return withoutNulls({{"unit", toJson(ledger.unit)},
                         {"read", toJson(ledger.read.count)},
                         {"used", toJson(ledger.used.count)},
                         {"excluded", excluded},
                         {"value_read", moneyJson(ledger.read.value)},
                         {"value_used", moneyJson(ledger.used.value)}});
}

QJsonArray segmentsJson(const Study& study, const Breakdown& breakdown, bool withProfile) {
    QJsonArray array;
    const Ledger::Entry& all = study.ledger().used;
    for (const Segment& segment : study.edited(breakdown)) {
        const int place = countOf(array);
        QJsonObject json = withoutNulls({{"segment", toJson(segment.code)},
                                         {"name", toJson(segment.wording.name)},
                                         {"description", toJson(segment.wording.description)},
                                         {"colour", toJson(hexColour(segment.colour))},
                                         {"size", toJson(segment.size)},
                                         {"share", toJson(toReal(segment.size) / toReal(all.count))},
                                         {"value", moneyJson(segment.value)},
                                         {"value_share", toJson(segment.value / all.value)},
                                         {"stability", toJson(segment.stability)}});
        if (segment.verdict) json["verdict"] = toJson(verdictKey(*segment.verdict));
        if (!segment.wording.action.empty()) json["action"] = toJson(segment.wording.action);
        if (const Rule& rule = segment.rule; !rule.text.empty())
            json["rule"] =
                QJsonObject{{"text", toJson(rule.text)}, {"precision", rule.precision}, {"coverage", rule.coverage}};
        addOutcomesJson(json, breakdown, place);

        QJsonArray profile;
        for (const Trait& trait : breakdown.traits) {
            const Trait::Figures& own = trait.segments[place];
            profile.append(withoutNulls({{"column", toJson(trait.column)},
                                         {"level", trait.level.empty() ? QJsonValue() : toJson(trait.level)},
                                         {"input", trait.input},
                                         {"mean", toJson(own.mean)},
                                         {"median", toJson(own.median)},
                                         {"index", toJson(trait.index(place))},
                                         {"effect", toJson(own.effect)}}));
        }
        json["sets_apart"] = toJson(segment.wording.setsApart);
        json["other_names"] = toJson(segment.wording.otherNames);
        if (withProfile) json["profile"] = profile;
        Names typical;
        for (const auto row : segment.typical) typical.push_back(study.customers->ids.text(row));
        if (withProfile && study.recipe.flag(kReportCustomers)) json["typical_members"] = toJson(typical);
        array.append(json);
    }
    return array;
}

QJsonObject stageJson(const Study& study, const Stage& stage) {
    const StageFit& fit = *stage.fit;
    const Adoption& adoption = *stage.adoption;
    QJsonObject weights;
    for (const Encoding& input : fit.encoder.inputs) weights[QString::fromStdString(input.column)] = input.weight;
    Names features = fit.encoder.columns();
    // In the file's order, where they were fitted in another.
    if (std::ranges::is_permutation(features, study.preparation.inputs)) features = study.preparation.inputs;
    QJsonArray solutions;
    for (const Solution& solution : fit.finding.solutions) {
        QJsonObject own = toJson(solution);
        if (!solution.features.empty()) own["features"] = toJson(gather(fit.encoder.columns(), solution.features));
        solutions.append(own);
    }
    QJsonArray front;
    for (const auto i : frontOf(stage)) {
        QJsonObject point = frontPointJson(fit.finding.solutions[i]);
        point["place"] = i + 1;
        front.append(point);
    }
    // The model's sizes are known for every row, also where the solutions saw a sample.
    QJsonObject chosen = toJson(adoption.shown);
    std::vector<Index> sizes;
    sizes.reserve(stage.breakdown.segments.size());
    for (const Segment& segment : stage.breakdown.segments) sizes.push_back(segment.size);
    std::ranges::sort(sizes, std::greater());
    chosen["sizes"] = toJson(sizes);
    chosen["k"] = countOf(sizes);
    chosen["place"] = adoption.solution + 1;
    QJsonObject json{{"title", toJson(stage.title)},
                     {"parent", toJson(stage.model.parent)},
                     {"rows", toJson(fit.rows)},
                     {"features", toJson(features)},
                     {"weights", weights},
                     {"chosen", chosen},
                     {"reason", toJson(methodParagraphs(stage)[0].text)},
                     {"verdict", toJson(verdictKey(adoption.trust.verdict))},
                     {"verdict_text", toJson(verdictOf(stage))},
                     {"solutions", solutions},
                     {"front", front},
                     {"segments", segmentsJson(study, stage.breakdown, false)},
                     {"model", withoutNulls({{"kind", toJson(adoption.classifier.kindKey())},
                                             {"prototypes", toJson(adoption.classifier.prototypes.points.rows())},
                                             {"agreement", adoption.reproduced},
                                             {"held_out_centroid", toJson(adoption.mapping.nearestCentroid)},
                                             {"held_out_neighbours", toJson(adoption.mapping.nearestNeighbours)}})}};
    addGoalJson(json, study, stage);
    if (!fit.finding.idle.empty()) json["idle"] = toJson(gather(fit.encoder.columns(), fit.finding.idle));
    if (fit.finding.runnerUp >= 0) json["runner_up"] = toJson(stage.solution(fit.finding.runnerUp));
    if (!fit.finding.bic.empty()) json["bic"] = toJson(fit.finding.bic);
    if (fit.finding.sweep.k > 0) json["sweep_k"] = fit.finding.sweep.k;
    if (fit.finding.fittedRows > 0) json["pool_rows"] = toJson(fit.finding.fittedRows);
    if (std::ssize(fit.sample) < fit.rows) json["sampled_rows"] = toJson(std::ssize(fit.sample));
    if (!fit.sampleFit.empty()) json["sample"] = toJson(fit.sampleFit);
    return json;
}

QJsonArray matrixJson(const Eigen::MatrixXd& matrix) {
    QJsonArray rows;
    for (const auto& row : matrix.rowwise()) rows.append(toJson(std::vector<double>(row.begin(), row.end())));
    return rows;
}

}  // namespace

QJsonValue toJson(const std::string& text) { return QString::fromStdString(text); }
QJsonValue toJson(double number) { return std::isfinite(number) ? QJsonValue(number) : QJsonValue(); }
QJsonValue toJson(Index count) { return static_cast<qint64>(count); }
QJsonObject toJson(const Notice& notice) {
    QJsonArray remedies;
    for (const Remedy& remedy : notice.remedies)
        remedies.append(
            QJsonObject{{"label", toJson(remedy.label)}, {"key", toJson(remedy.key)}, {"value", toJson(remedy.value)}});
    return {{"level", notice.level == Notice::Level::Warning ? "warning" : "info"},
            {"code", toJson(notice.code)},
            {"text", toJson(notice.text)},
            {"remedies", remedies}};
}
QJsonObject toJson(const SampleFit& fit) { return {{"column", toJson(fit.column)}, {"distance", fit.distance}}; }
std::string jsonText(const QJsonObject& json) { return QJsonDocument(json).toJson().toStdString(); }

QJsonObject frontPointJson(const Solution& solution) {
    return {{"k", solution.k},
            {"mean_ari", solution.agreement.mean},
            {"ari_sd", solution.agreement.deviation},
            {"knee", solution.knee}};
}

QJsonObject toJson(const Solution& solution) {
    QJsonObject json =
        withoutNulls({{"method", toJson(solution.method)},
                      {"name", toJson(solution.name)},
                      {"k", solution.k},
                      {"sizes", toJson(solution.sizes)},
                      {"role", std::array{"base", "baseline", "consensus", "goal"}[toInt(solution.kind)]},
                      {"silhouette", toJson(solution.quality.silhouette)},
                      {"calinski_harabasz", toJson(solution.quality.calinskiHarabasz)},
                      {"davies_bouldin", toJson(solution.quality.daviesBouldin)},
                      {"mean_ari", toJson(solution.agreement.mean)},
                      {"ari_sd", toJson(solution.agreement.deviation)},
                      {"log_likelihood", toJson(solution.logLikelihood)},
                      {"likeness", toJson(solution.goal.likeness)},
                      {"goal_explained", toJson(solution.goal.explained.value)}});
    for (const auto& [key, flag] : {std::pair("on_front", solution.onFront),
                                    {"knee", solution.knee},
                                    {"best_for_k", solution.bestForK},
                                    {"off", solution.off}}) {
        if (flag) json[key] = true;
    }
    if (solution.modelOf >= 0) json["model_of"] = solution.modelOf + 1;
    if (solution.weight != 1) json["weight"] = solution.weight;
    if (!solution.note.empty()) json["note"] = toJson(solution.note);
    return json;
}

QJsonObject toJson(const Import& import) {
    QJsonArray columns;
    for (const Column& column : import.table.columns()) {
        QJsonArray bad;
        for (const auto row : column.spelling().badRows | std::views::take(1000))
            bad.append(QJsonObject{{"line", import.lines[row]}, {"text", toJson(column.original(row))}});
        QJsonObject json{{"name", toJson(column.name())},
                         {"type", std::array{"number", "date", "text"}[toInt(column.type())]},
                         {"format", toJson(import.resolved.entry(kImportTypes, column.name()))},
                         {"missing", toJson(column.missingCount())},
                         {"bad", toJson(std::ssize(column.spelling().badRows))},
                         {"bad_cells", bad}};
        if (!column.spelling().ambiguity.empty()) json["ambiguous"] = toJson(column.spelling().ambiguity);
        columns.append(json);
    }
    return {{"rows", toJson(import.table.rowCount())},
            {"columns", columns},
            {"sheets", toJson(import.sheets)},
            {"settings", settingsToJson(without(import.resolved, {&kImportTypes}))},
            {"notices", toJson(import.notices)}};
}

QJsonObject toJson(const Study& study) {
    QJsonArray stages;
    QJsonArray ledgers;
    for (const Stage& stage : study.stages) stages.append(stageJson(study, stage));
    for (const Ledger& ledger : study.customers->ledgers) ledgers.append(ledgerJson(ledger));
    QJsonObject json{{"preset", toJson(study.preset)},
                     {"reading", toJson(readingParagraph(study).text)},
                     {"rows", ledgers.first()},
                     {"ledger", ledgers},
                     {"notices", toJson(study.notices)},
                     {"stages", stages},
                     {"segments", segmentsJson(study, study.breakdown, true)}};
    addOrdersJson(json, study);
    QJsonArray findings;
    for (const Paragraph& finding : findingsOf(study))
        findings.append(QJsonObject{{"headline", toJson(finding.lead)}, {"detail", toJson(finding.text)}});
    json["findings"] = findings;
    if (!study.preparation.value.empty()) json["value"] = toJson(valueInWords(study));
    if (const double asOf = study.customers->coverage.asOf; std::isfinite(asOf)) json["as_of"] = toJson(isoDate(asOf));
    if (const QJsonValue sampled = stages.first().toObject().value("sampled_rows"); sampled.isDouble())
        json["sampled_rows"] = sampled;
    return json;
}

QJsonObject toJson(const Study& study, const ScoreSummary& summary) {
    QJsonArray segments;
    for (const Segment& segment : study.segments()) {
        segments.append(withoutNulls({{"segment", toJson(segment.code)},
                                      {"name", toJson(segment.wording.name)},
                                      {"size", toJson(summary.sizes[segments.size()])},
                                      {"value", moneyJson(summary.values[segments.size()])}}));
    }
    QJsonArray drift;
    for (const Distribution& now : summary.distributions) {
        const Distribution& then = study.distributions[drift.size()];
        drift.append(withoutNulls({{"column", toJson(now.column)},
                                   {"psi", toJson(populationShift(then, now))},
                                   {"mean_before", toJson(then.mean())},
                                   {"mean", toJson(now.mean())}}));
    }
    QJsonObject json{
        {"rows", toJson(summary.rows)}, {"segments", segments}, {"drift", drift}, {"notices", toJson(summary.notices)}};
    for (const auto& [key, counts] : {std::pair("excluded", &summary.excluded), {"flagged", &summary.flagged}}) {
        QJsonArray entries;
        for (const auto& [reason, count] : *counts)
            entries.append(QJsonObject{{"reason", toJson(reason)}, {"count", toJson(count)}});
        json[key] = entries;
    }
    QJsonArray ledgers;
    for (const Ledger& ledger : summary.ledgers) ledgers.append(ledgerJson(ledger));
    if (!ledgers.isEmpty()) json["ledger"] = ledgers;
    if (const auto* period = study.preparation.find<Period>()) {
        json["as_of"] = toJson(isoDate(summary.coverage.asOf));
        json["window"] = QJsonObject{{"from", toJson(isoDate(summary.coverage.asOf + 1 - period->days))},
                                     {"to", json.value("as_of")},
                                     {"days", period->days}};
    }
    if (const auto& movement = summary.movement) {
        json["movement"] = QJsonObject{{"customers", matrixJson(movement->customers)},
                                       {"value", matrixJson(movement->value)},
                                       {"new", movement->customers.bottomRows(1).sum()},
                                       {"lost", movement->customers.rightCols(1).sum()}};
    }
    return json;
}

QJsonObject toJson(const Uplift& uplift) {
    const auto byCriterion = [&](const std::vector<double>& values) {
        QJsonObject json;
        for (std::size_t c = 0; c < values.size(); ++c)
            json[QString::fromStdString(uplift.criteria[c])] = toJson(values[c]);
        return json;
    };
    QJsonArray shifts;
    for (const TasteShift& shift : uplift.shifts)
        shifts.append(
            QJsonObject{{"column", toJson(shift.column)}, {"likelihood_ratio", toJson(shift.likelihoodRatio)}});
    QJsonArray otherCounts;
    for (const UpliftRow& row : uplift.otherCounts)
        otherCounts.append(
            QJsonObject{{"method", toJson(row.method)}, {"k", row.k}, {"uplift", toJson(row.uplift.value)}});
    QJsonArray rows;
    for (const UpliftRow& row : uplift.rows) {
        QJsonArray weights;
        for (const auto& own : row.weights) weights.append(byCriterion(own));
        rows.append(QJsonObject{{"method", toJson(row.method)},
                                {"name", toJson(row.name)},
                                {"control", row.kind < UpliftRow::Kind::Base},
                                {"k", row.k},
                                {"sizes", toJson(row.sizes)},
                                {"uplift", toJson(row.uplift.value)},
                                {"interval", toJson(std::vector{row.uplift.low, row.uplift.high})},
                                {"gain", toJson(row.gain.value)},
                                {"gain_interval", toJson(std::vector{row.gain.low, row.gain.high})},
                                {"real", row.real},
                                {"bookings_covered", row.covered},
                                {"weights", weights}});
    }
    return {{"model", QJsonObject{{"log_likelihood", toJson(uplift.logLikelihood)},
                                  {"coefficients", byCriterion(uplift.coefficients)},
                                  {"standard_errors", byCriterion(uplift.standardErrors)},
                                  {"dropped", toJson(uplift.dropped)},
                                  {"in_sample_uplift", toJson(uplift.inSampleUplift)},
                                  {"classes", uplift.classes},
                                  {"shifts", shifts},
                                  {"seconds", uplift.logitSeconds}}},
            {"top", uplift.top},
            {"segmented_by", toJson(uplift.segmentedBy)},
            {"searches", ledgerJson(uplift.ledger)},
            {"uplift", rows},
            {"other_counts", otherCounts},
            {"recommended", toJson(uplift.rows[uplift.recommended].name)},
            {"conclusion", toJson(uplift.conclusion)},
            {"notices", toJson(uplift.notices)}};
}

}  // namespace tessera
