#include "core/io/recipe_json.h"

#include <QJsonArray>
#include <QJsonDocument>

#include "core/base/error.h"
#include "core/import/database.h"
#include "core/recipe/recipe.h"

namespace tessera {
namespace {

constexpr int kRecipeVersion = 2;

std::string scalarText(const QJsonValue& value, const std::string& key) {
    if (value.isArray() || value.isObject())
        throw InputError(phrase("{} holds a list or an object where one value is needed.", key), "bad-recipe");
    return value.isDouble() ? fmt::format("{}", value.toDouble()) : value.toVariant().toString().toStdString();
}

void readInto(Settings& settings, const std::string& key, const QJsonValue& value, const Params& params) {
    const auto param = std::ranges::find(params, key, &Param::key);
    if (value.isObject()) {
        const QJsonObject object = value.toObject();
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            const std::string name = entry.key().toStdString();
            if (param != params.end() && (*param)->kind == ParamKind::Map) {
                settings.setEntry(**param, name, scalarText(entry.value(), key));
            } else {
                readInto(settings, key.empty() ? name : fmt::format("{}.{}", key, name), entry.value(), params);
            }
        }
    } else if (value.isArray() && param != params.end()) {
        Names names;
        for (const auto& item : value.toArray()) names.push_back(scalarText(item, key));
        settings.set(**param, names);
    } else if (param != params.end()) {
        if (!value.isNull()) settings.parse(**param, scalarText(value, key));
    } else {
        applyAssignment(settings, params, key + "=" + (value.isArray() ? "" : scalarText(value, key)));
    }
}

/// Throws InputError, saying that `what` is not valid JSON and where.
QJsonObject parseJsonObject(const QByteArray& text, const std::string& what) {
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (document.isObject()) return document.object();
    throw InputError(phrase("{} is not a valid JSON object: {}, on line {}.", what,
                            document.isArray() ? phrase("it is a list") : error.errorString().toStdString(),
                            text.left(error.offset).count('\n') + 1),
                     "bad-recipe");
}

}  // namespace

QJsonObject settingsToJson(const Settings& settings) {
    struct Converter {
        QJsonValue operator()(bool flag) const { return flag; }
        QJsonValue operator()(double number) const { return number; }
        QJsonValue operator()(const std::string& text) const { return QString::fromStdString(text); }
        QJsonValue operator()(const Names& names) const {
            QJsonArray array;
            for (const std::string& name : names) array.append((*this)(name));
            return array;
        }
        QJsonValue operator()(const NameMap& map) const {
            QJsonObject object;
            for (const auto& [name, text] : map) object[QString::fromStdString(name)] = (*this)(text);
            return object;
        }
    };
    QJsonObject json;
    for (const auto& [key, value] : settings.changed())
        json[QString::fromStdString(key)] = std::visit(Converter(), value);
    if (const std::string second = settings.text(kJoinFile); !second.empty())
        json[QString::fromStdString(kJoinFile.key)] = Converter()(withoutPassword(second));
    return json;
}

Settings settingsFromJson(const QJsonObject& json, const Params& params) {
    Settings settings;
    readInto(settings, {}, json, params);
    return settings;
}

std::string recipeFile(const Settings& recipe) {
    QJsonObject json = settingsToJson(recipe);
    json["version"] = kRecipeVersion;
    json["preset"] = QString::fromStdString(recipe.text(presetParam()));
    json["seed"] = recipe.integer(kSeed);
    return QJsonDocument(json).toJson().toStdString();
}

Settings parseRecipe(const QByteArray& text) {
    QJsonObject json = parseJsonObject(text, phrase("The recipe"));
    const double version = json.take("version").toDouble();
    // Version 1 took no goal, and its recipes go on giving the segments that they gave.
    if (version == 1 && !json.contains("goal")) json["goal"] = QString::fromStdString(kNoGoal);
    if (version > kRecipeVersion)
        throw InputError(phrase("The recipe is from a newer version of Tessera. Update Tessera to use it."),
                         "bad-recipe");
    return settingsFromJson(json, recipeParams());
}

}  // namespace tessera
