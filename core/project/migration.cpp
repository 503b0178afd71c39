// Each migration speaks only of JSON, with its own names for things, so that no change to the program can change it.
#include "core/project/migration.h"

#include <QJsonArray>
#include <array>
#include <map>

#include "core/project/archive_format.h"

namespace tessera {
namespace {

/// Version 1 stored an enumeration as its place. These are its keys, by the name of the object and of the field.
QJsonValue withKeysForPlaces(const QJsonValue& value, const QString& owner) {
    static const QStringList kSolutionKinds{"base", "baseline", "consensus"};
    static const std::map<QString, QStringList> kKeys{
        {"notices.level", {"info", "warning"}},
        {"notices.topic", {"data", "prepare", "model", "result"}},
        {"inputs.kind", {"number", "category", "cyclic"}},
        {"solutions.kind", kSolutionKinds},
        {"shown.kind", kSolutionKinds},
        {"trust.verdict", {"natural", "reproducible", "arbitrary"}},
        {"traits.kind", {"number", "date", "share", "flag"}},
        {"rows.kind", {"price-only", "one-segment", "random", "ceiling", "base", "consensus"}}};
    if (value.isArray()) {
        QJsonArray items;
        for (const auto& item : value.toArray()) items.append(withKeysForPlaces(item, owner));
        return items;
    }
    if (!value.isObject()) return value;
    QJsonObject object = value.toObject();
    for (auto field = object.begin(); field != object.end(); ++field) {
        const auto keys = kKeys.find(owner + "." + field.key());
        *field = keys == kKeys.end() ? withKeysForPlaces(*field, field.key()) : keys->second.value(field->toInt(-1));
    }
    return object;
}

/// Version 1's fixed order of preparation, as steps that give what it gave.
class Version1Preparation {
public:
    explicit Version1Preparation(const QJsonObject& study)
        : study_(study),
          old_(study["preparation"].toObject()),
          recipe_(study["recipe"].toObject()),
          orders_(old_["orders"].toObject()) {}

    QJsonObject asVersion2() {
        if (orders_.isEmpty()) join();
        addEach("derive", old_["formulas"]);
        addEach("filter", old_["filters"]);
        if (!orders_.isEmpty()) {
            addUpOrders();
            join();
        }
        constexpr int kDropsIdentical = 0;
        constexpr int kKeepsAll = 2;
        if (const int policy = old_["duplicates"].toInt(); policy != kKeepsAll) {
            add("dedupe", {{"reason", policy == kDropsIdentical ? "repeats an earlier row" : "repeats an earlier id"},
                           {"key", QJsonArray{old_["id"]}},
                           {"whole_row", policy == kDropsIdentical}});
        }
        addEach("derive", old_["features"]);
        addEach("filter", old_["requirements"]);
        return {{"schema", schema()},
                {"steps", steps_},
                {"id", old_["id"]},
                {"inputs", old_["inputs"]},
                {"needs_every_input", old_["needs_every_input"]},
                {"described", study_["described"]},
                {"value", old_["value"]},
                {"remarks_on_fills", false}};
    }

private:
    void add(const char* kind, QJsonObject step) {
        step["step"] = kind;
        steps_.append(step);
    }

    void addEach(const char* kind, const QJsonValue& steps) {
        for (const auto& step : steps.toArray()) add(kind, step.toObject());
    }

    void join() {
        if (recipe_["join.file"].toString().isEmpty()) return;
        // Which of a customer table's columns came from the second was not recorded.
        QJsonObject columns;
        for (const auto& name : orders_.isEmpty() ? QJsonArray() : study_["features"].toArray()) {
            if (!QStringList{"R", "F", "M", "C"}.contains(name.toString())) columns[name.toString()] = name;
        }
        add("join", {{"id", old_["id"]},
                     {"second_id", recipe_["join.id"].toString(old_["id"].toString())},
                     {"columns", columns}});
    }

    void addUpOrders() {
        const auto measure = [](const char* name, const char* how, const QJsonValue& column, const char* where) {
            return QJsonObject{{"name", name}, {"how", how}, {"column", column}, {"where", where}};
        };
        QJsonArray measures{measure("R", "least", "(age)", "(purchase)"),
                            measure("F", "count", orders_["order"], "(purchase)"), measure("M", "sum", "(amount)", "")};
        if (!orders_["cost"].toString().isEmpty()) {
            add("derive", {{"name", "(cost)"}, {"formula", orders_["cost"]}});
            measures.append(measure("C", "sum", "(cost)", ""));
        }
        add("derive", {{"name", "(amount)"}, {"formula", orders_["amount"]}});
        add("derive", {{"name", "(purchase)"}, {"formula", "[(amount)] >= 0"}});
        add("identify", {{"reason", "no customer id"}, {"column", orders_["customer"]}});
        add("filter", {{"reason", "no date"},
                       {"formula", "not missing([" + orders_["date"].toString().replace("]", "]]") + "])"}});
        add("filter", {{"reason", "no amount"}, {"formula", "not missing([(amount)])"}});
        // Where the bulk of the orders lay was not recorded, so only a far shorter file is asked about.
        constexpr double kBulkShare = 0.4;
        add("period", {{"date", orders_["date"]},
                       {"days", orders_["window_days"]},
                       {"bulk_days", kBulkShare * orders_["window_days"].toDouble()},
                       {"ages_earlier_lines", false}});
        add("aggregate", {{"id", orders_["customer"]},
                          {"measures", measures},
                          {"line_unit", "order lines"},
                          {"unit", "customers"},
                          {"value", "(amount)"},
                          {"presence", ""},
                          {"absence", "no orders in the period"}});
        add("filter", {{"reason", "only returned goods"}, {"formula", "not missing(R)"}});
    }

    QJsonArray schema() const {
        constexpr int kNumber = 0;
        const QJsonObject types = study_["source_columns"].toObject();
        const QJsonObject told = recipe_["import.types"].toObject();
        QJsonArray columns;
        for (auto column = types.begin(); column != types.end(); ++column) {
            const QString asked = told[column.key()].toString();
            const bool settled = asked.contains('-');
            QJsonObject entry{
                {"name", column.key()},
                {"format", QJsonObject{{"cells", settled ? asked
                                                         : QStringList{"decimal-point", "day-first", "text"}.value(
                                                               column->toInt(-1))},
                                       {"settled", settled}}},
                {"identifies", column.key() == old_["id"].toString() || column.key() == orders_["order"].toString()}};
            // Among numbered customers a word was nobody, which any one such word brings about.
            if (column.key() == orders_["customer"].toString() && column->toInt() == kNumber)
                entry["missing_words"] = QJsonArray{"guest"};
            columns.append(entry);
        }
        return columns;
    }

    const QJsonObject study_;
    const QJsonObject old_;
    const QJsonObject recipe_;
    const QJsonObject orders_;
    QJsonArray steps_;
};

QJsonObject stageAsVersion2(QJsonObject stage) {
    const QJsonObject model = stage.value("model").toObject();
    const QString parent = model["parent"].toString();
    QJsonArray codes;
    while (codes.size() < model["codes"].toArray().size())
        codes.append((parent.isEmpty() ? "" : parent + ".") + QString::number(codes.size() + 1));
    stage["cluster_codes"] = codes;
    stage["diagnostics"] = QJsonObject{{"fit", stage.take("fit")}, {"adoption", stage.take("adoption")}};
    return stage;
}

/// Version 1 took no goal, and its recipes should go on giving the segments that they gave.
QJsonObject recipeAsVersion2(const QJsonValue& old) {
    QJsonObject recipe = old.toObject();
    recipe["goal"] = "none";
    return recipe;
}

QJsonObject fromVersion1(const QJsonObject& old) {
    QJsonObject project = withKeysForPlaces(old, {}).toObject();
    QJsonArray runs;
    for (const auto& entry : project.value("runs").toArray()) {
        QJsonObject run = entry.toObject();
        QJsonObject study = run.value("study").toObject();
        QJsonArray stages;
        for (const auto& stage : study.value("stages").toArray()) stages.append(stageAsVersion2(stage.toObject()));
        study.insert("preparation", Version1Preparation(study).asVersion2());
        study.insert("preset", study.value("recipe")["preset"].toString("auto"));
        study.insert("recipe", recipeAsVersion2(study.value("recipe")));
        study.insert("stages", stages);
        run.insert("study", study);
        runs.append(run);
    }
    project.insert("recipe", recipeAsVersion2(project.value("recipe")));
    project.insert("runs", runs);
    return project;
}

/// The first leads from version 1 to 2, and so on.
constexpr std::array kMigrations{fromVersion1};
static_assert(kMigrations.size() + 1 == kProjectVersion);

}  // namespace

QJsonObject migrated(QJsonObject project) {
    for (int version = project.value("version").toInt(kProjectVersion); version < kProjectVersion; ++version)
        project = kMigrations.at(version - 1)(project);
    return project;
}

}  // namespace tessera
