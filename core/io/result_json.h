#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include "core/choice/uplift.h"
#include "core/import/import.h"
#include "core/score/scorer.h"

// Results as the command line gives them. docs/command-line.md describes the keys.
namespace tessera {

QJsonValue toJson(const std::string& text);
QJsonValue toJson(double number);
QJsonValue toJson(Index count);
QJsonObject toJson(const Notice& notice);
QJsonObject toJson(const Solution& solution);
QJsonObject toJson(const SampleFit& fit);
QJsonObject toJson(const Import& import);
QJsonObject toJson(const Study& study);
QJsonObject toJson(const Uplift& uplift);
QJsonObject toJson(const Study& study, const ScoreSummary& summary);
QJsonObject frontPointJson(const Solution& solution);

template <class Item>
QJsonArray toJson(const std::vector<Item>& items) {
    QJsonArray array;
    for (const Item& item : items) array.append(toJson(item));
    return array;
}

std::string jsonText(const QJsonObject& json);

}  // namespace tessera
