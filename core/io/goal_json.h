#pragma once

#include <QJsonObject>

#include "core/study/study.h"

namespace tessera {

/// Adds `goal` and `goal_front` to a stage that has a goal.
void addGoalJson(QJsonObject& json, const Study& study, const Stage& stage);
/// Adds `goal` and `outcomes` to a segment, as far as it has them.
void addOutcomesJson(QJsonObject& json, const Breakdown& breakdown, int segment);

}  // namespace tessera
