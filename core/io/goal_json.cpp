#include "core/io/goal_json.h"

#include "core/io/result_json.h"
#include "core/views/goal_views.h"

namespace tessera {
namespace {

QJsonArray intervalJson(const Estimate& estimate) { return {toJson(estimate.low), toJson(estimate.high)}; }

QJsonObject outcomeJson(const OutcomeProfile& profile, int segment) {
    const OutcomeProfile::Figures& own = profile.segments[segment];
    QJsonArray drivers;
    for (const OutcomeDriver& driver : own.drivers) {
        drivers.append(QJsonObject{{"condition", toJson(driver.condition)},
                                   {"share", driver.share},
                                   {"mean", toJson(driver.with.value)},
                                   {"interval", intervalJson(driver.with)},
                                   {"mean_without", toJson(driver.without.value)},
                                   {"interval_without", intervalJson(driver.without)}});
    }
    QJsonObject json{{"outcome", toJson(profile.outcome.source)},
                     {"label", toJson(profile.outcome.label)},
                     {"mean", toJson(own.mean.value)},
                     {"interval", intervalJson(own.mean)},
                     {"lift", toJson(profile.lift(segment))},
                     {"drivers", drivers}};
    if (!profile.outcome.level.empty()) json["level"] = toJson(profile.outcome.level);
    if (std::isnan(own.stake.value)) return json;
    json["at_stake"] = toJson(own.stake.value);
    json["at_stake_interval"] = intervalJson(own.stake);
    return json;
}

}  // namespace

void addGoalJson(QJsonObject& json, const Study& study, const Stage& stage) {
    const Finding& finding = stage.fit->finding;
    if (!finding.goal) return;
    QJsonArray front;
    for (const auto place : goalFrontOf(stage)) {
        const Solution& solution = stage.solution(place);
        front.append(QJsonObject{{"place", place + 1},
                                 {"k", solution.k},
                                 {"method", toJson(solution.method)},
                                 {"likeness", toJson(solution.goal.likeness)},
                                 {"goal_explained", toJson(solution.goal.explained.value)},
                                 {"interval", intervalJson(solution.goal.explained)},
                                 {"sizes", toJson(solution.sizes)},
                                 {"means", toJson(solution.goal.means)}});
    }
    const OutcomeProfile& lead = stage.breakdown.outcomes[0];
    json["goal_front"] = front;
    json["goal"] = QJsonObject{{"goal", toJson(lead.outcome.source)},
                               {"label", toJson(lead.outcome.label)},
                               {"mean", toJson(lead.base.value)},
                               {"real", finding.goal->real},
                               {"place", finding.chosen + 1},
                               {"likeness", toJson(stage.solution(finding.chosen).goal.likeness)},
                               {"explained", toJson(finding.goal->explained.value)},
                               {"interval", intervalJson(finding.goal->explained)},
                               {"ceiling", toJson(finding.goal->ceiling.value)},
                               {"set_aside", toJson(study.preparation.setAside)}};
}

void addOutcomesJson(QJsonObject& json, const Breakdown& breakdown, int segment) {
    QJsonArray outcomes;
    for (const OutcomeProfile& profile : breakdown.outcomes) outcomes.append(outcomeJson(profile, segment));
    if (outcomes.isEmpty()) return;
    json["outcomes"] = outcomes;
    if (breakdown.outcomes[0].isGoal) json["goal"] = outcomes.first();
}

}  // namespace tessera
