#pragma once

#include "core/recipe/preset.h"

// The long-tail paper's first stage: four value groups by recency, frequency, money and cost (RFMC).
namespace tessera {

/// `airline` keys the fields by the paper's column names, and finds them by those alone.
std::vector<PresetField> valueFields(bool airline);

StagePlan valueGroupsStage(bool asPrinted);

/// Adds the cleaning and the four features, and makes them the first stage's inputs. An airline study needs every
/// field but the earlier year's revenue; any other needs only recency, frequency and revenue.
void addValueFeatures(Plan& plan, Fitting& fitting, const PlanRequest& request, bool airline);

/// The paper's R, which peaks when the usual interval has just passed.
std::string dueFormula(const std::string& days, const std::string& interval);

}  // namespace tessera
