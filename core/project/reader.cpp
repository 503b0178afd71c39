#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include "core/files/zip_file.h"
#include "core/io/recipe_json.h"
#include "core/project/archive_format.h"
#include "core/project/checks.h"
#include "core/project/fields.h"
#include "core/project/project.h"

namespace tessera {
namespace {

class ProjectReader {
public:
    ProjectReader(ZipReader& zip, Index mostCustomers, const RunContext& context)
        : zip_(zip), mostCustomers_(mostCustomers), context_(context) {}

    template <class Value>
    ProjectReader& operator()(const char* key, Value& value) {
        read(open_.back().value(key), value);
        return *this;
    }

    bool wantsCustomers(const std::vector<Ledger>& ledgers = {}) {
        if (!ledgers.empty()) withCustomers_ = ledgers.back().read.count <= mostCustomers_;
        return withCustomers_;
    }

    template <class Value>
    void read(const QJsonValue& json, Value& value) {
        if constexpr (std::is_same_v<Value, bool>) {
            requireIntact(json.isBool());
            value = json.toBool();
        } else if constexpr (std::is_same_v<Value, Seed>) {
            value = json.toString().toULongLong(nullptr, 16);
        } else if constexpr (std::is_floating_point_v<Value>) {
            requireIntact(json.isDouble() || json.isString());
            value = static_cast<Value>(json.isDouble() ? json.toDouble() : json.toString().toDouble());
        } else if constexpr (std::is_enum_v<Value>) {
            requireIntact(json.toInt(-1) >= 0 && json.toInt() <= toInt(stored::last(value)));
            value = static_cast<Value>(json.toInt());
        } else if constexpr (std::is_integral_v<Value>) {
            requireIntact(json.isDouble() && std::abs(json.toDouble()) < 2e9);
            value = static_cast<Value>(json.toInteger());
        } else {
            requireIntact(json.isObject());
            open_.push_back(json.toObject());
            stored::fields(*this, value);
            open_.pop_back();
        }
    }

    void read(const QJsonValue& json, std::string& text) {
        requireIntact(json.isString());
        text = json.toString().toStdString();
    }

    void read(const QJsonValue& json, Settings& settings) { settings = settingsFromJson(json.toObject(), allParams()); }

    void read(const QJsonValue& json, Points& points) {
        std::vector<float> values;
        read(json["by_column"], values);
        const int rows = json["rows"].toInt();
        requireIntact(rows > 0 && countOf(values) % rows == 0);
        points = Points::Map(values.data(), rows, countOf(values) / rows);
    }

    void read(const QJsonValue& json, Column& ids) {
        if (!json["numbers"].isUndefined()) {
            std::vector<double> numbers;
            read(json["numbers"], numbers);
            ids = Column::ofNumbers("id", std::move(numbers));
            return;
        }
        Categories texts;
        read(json, texts);
        requireIntact(labelsWithin(texts.codes, countOf(texts.levels)));
        ids = Column::ofCategories("id", std::move(texts));
    }

    template <class Value>
    void read(const QJsonValue& json, std::optional<Value>& value) {
        if (!json.isNull()) read(json, value.emplace());
    }

    template <class Value>
    void read(const QJsonValue& json, std::shared_ptr<const Value>& value) {
        if (json.isNull()) return;
        auto made = std::make_shared<Value>();
        read(json, *made);
        value = std::move(made);
    }

    template <class Value>
    void read(const QJsonValue& json, std::map<std::string, Value>& map) {
        for (const QString& key : json.toObject().keys()) read(json[key], map[key.toStdString()]);
    }

    template <class Value>
    void read(const QJsonValue& json, std::vector<Value>& values) {
        context_.checkStop();
        values.clear();
        if constexpr (kPacks<Value> || std::is_same_v<Value, std::string>) {
            if (json.isString()) {
                unpack(json.toString().toStdString(), values);
                return;
            }
        }
        requireIntact(json.isArray());
        for (const auto& item : json.toArray()) read(item, values.emplace_back());
    }

private:
    template <class Value>
    void unpack(const std::string& name, std::vector<Value>& values) {
        const auto bytes = zip_.read(name);
        requireIntact(bytes.has_value());
        if constexpr (std::is_same_v<Value, std::string>) {
            for (qsizetype begin = 0, end = 0; (end = bytes->indexOf('\xFF', begin)) >= 0; begin = end + 1)
                values.emplace_back(bytes->constData() + begin, end - begin);
        } else if (name.ends_with(arrayType<std::int8_t>())) {
            const auto* const first = reinterpret_cast<const std::int8_t*>(bytes->constData());
            values.assign(first, first + bytes->size());
        } else {
            requireIntact(name.ends_with(arrayType<Value>()));
            values.resize(bytes->size() / sizeof(Value));
            std::copy_n(bytes->constData(), values.size() * sizeof(Value), reinterpret_cast<char*>(values.data()));
        }
    }

    ZipReader& zip_;
    Index mostCustomers_;
    const RunContext& context_;
    std::vector<QJsonObject> open_;
    bool withCustomers_ = true;
};

}  // namespace

Project loadProject(const std::string& path, const RunContext& context, Index mostCustomers) {
    const QFileInfo file(QString::fromStdString(path));
    if (!file.isFile()) throw InputError(phrase("There is no project \"{}\". Check its name and folder.", path));
    ZipReader zip(path);
    const QJsonObject json = QJsonDocument::fromJson(zip.read("project.json").value_or(QByteArray())).object();
    requireIntact(json["format"] == kProjectFormat && json["version"].toDouble() >= 1);
    if (json["version"].toDouble() > kProjectVersion) {
        throw InputError(
            phrase("The project was saved by a newer version of Tessera (format {}). Update Tessera to open it.",
                   json["version"].toDouble()));
    }
    Project project;
    ProjectReader(zip, mostCustomers, context).read(json, project);
    checkProject(project);
    const QFileInfo beside(file.absoluteDir(), json["data_relative"].toString());
    if (beside.isFile()) project.data = QDir::cleanPath(beside.absoluteFilePath()).toStdString();
    return project;
}

}  // namespace tessera
