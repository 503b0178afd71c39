#include "core/io/order_json.h"

#include "core/base/labels.h"
#include "core/io/result_json.h"

namespace tessera {
namespace {

QJsonObject forecastJson(const Forecast& forecast) {
    const auto keyOf = [](Forecast::Way way) { return std::array{"pareto-nbd", "bg-nbd", "own-pace"}[toInt(way)]; };
    QJsonArray trials;
    for (const Forecast::Trial& trial : forecast.trials)
        trials.append(
            QJsonObject{{"way", keyOf(trial.way)}, {"error", toJson(trial.error)}, {"total", toJson(trial.total)}});
    const auto& [pareto, bg, spend, days] = forecast.models;
    return {
        {"horizon", forecast.horizon},
        {"way", keyOf(forecast.way)},
        {"pareto_nbd", QJsonObject{{"r", pareto.r}, {"alpha", pareto.alpha}, {"s", pareto.s}, {"beta", pareto.beta}}},
        {"bg_nbd", QJsonObject{{"r", bg.r}, {"alpha", bg.alpha}, {"a", bg.a}, {"b", bg.b}}},
        {"gamma_gamma", QJsonObject{{"p", spend.p}, {"q", spend.q}, {"gamma", spend.gamma}}},
        {"back_test", QJsonObject{{"days", forecast.testedDays},
                                  {"actual_total", toJson(forecast.actualTotal)},
                                  {"ways", trials},
                                  {"predicted_by_tenth", toJson(forecast.predictedByTenth)},
                                  {"actual_by_tenth", toJson(forecast.actualByTenth)}}}};
}

QJsonArray entriesJson(const std::vector<Assortment::Entry>& entries) {
    QJsonArray array;
    for (const Assortment::Entry& entry : entries) {
        array.append(QJsonObject{{"level", toJson(entry.level)},
                                 {"spend_share", entry.spend},
                                 {"buyer_share", entry.buyers},
                                 {"spend_index", entry.spendIndex},
                                 {"buyer_index", entry.buyerIndex}});
    }
    return array;
}

}  // namespace

void addOrdersJson(QJsonObject& json, const Study& study) {
    if (study.preparation.forecast) json["forecast"] = forecastJson(*study.preparation.forecast);
    if (!study.orders) return;
    const Timeline& timeline = study.orders->timeline;
    QJsonArray segments;
    for (const auto& entry : json.value("segments").toArray()) {
        const auto s = segments.size();
        QJsonObject segment = entry.toObject();
        QJsonArray buys;
        for (const Assortment& assortment : study.orders->assortments) {
            buys.append(QJsonObject{{"column", toJson(assortment.column)},
                                    {"top", entriesJson(assortment.segments[s].top)},
                                    {"stands_out", entriesJson(assortment.segments[s].marked)}});
        }
        segment["buys"] = buys;
        segment["about_to_lapse"] = study.orders->late[s];
        if (!timeline.growth.empty())
            segment["growth_test"] = QJsonObject{{"days", timeline.growthDays},
                                                 {"before", toJson(timeline.growth[s].before)},
                                                 {"after", toJson(timeline.growth[s].after)}};
        segments.append(segment);
    }
    QJsonArray moments;
    for (const Timeline::Moment& moment : timeline.moments) {
        auto sizes = clusterSizes(moment.segments);
        sizes.resize(moment.spend.size());
        moments.append(QJsonObject{
            {"date", toJson(isoDate(moment.day))}, {"sizes", toJson(sizes)}, {"spend", toJson(moment.spend)}});
    }
    json["segments"] = segments;
    json["timeline"] = moments;
}

}  // namespace tessera
