#pragma once

#include <QJsonObject>

#include "core/base/settings.h"

namespace tessera {

/// The values that differ from their defaults, by key.
QJsonObject settingsToJson(const Settings& settings);

/// A dotted key may also be written as nested objects. Throws InputError for an unknown key or a bad value.
Settings settingsFromJson(const QJsonObject& json, const Params& params);

std::string recipeFile(const Settings& recipe);
Settings parseRecipe(const QByteArray& text);

}  // namespace tessera
