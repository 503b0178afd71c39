#include "core/io/project.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include "core/import/database.h"
#include "core/import/zip_file.h"
#include "core/io/project_checks.h"
#include "core/io/project_fields.h"
#include "core/io/recipe_json.h"
#include "core/study/recipe.h"

namespace tessera {
namespace {

constexpr int kProjectVersion = 1;
constexpr const char* kProjectFormat = "tessera-project";
static_assert(std::endian::native == std::endian::little, "Arrays are stored as they lie in memory.");

template <class Value>
constexpr bool kPacks = std::is_same_v<Value, std::int32_t> || std::is_floating_point_v<Value>;

template <class Value>
constexpr const char* arrayType() {
    return sizeof(Value) == 1 ? ".i8" : std::is_integral_v<Value> ? ".i32" : sizeof(Value) == 4 ? ".f32" : ".f64";
}

class ProjectWriter {
public:
    explicit ProjectWriter(const RunContext& context) : context_(context) {}

    template <class Value>
    ProjectWriter& operator()(const char* key, const Value& value) {
        const QJsonValue json = write(value);
        open_.back()[key] = json;
        return *this;
    }
    static bool wantsCustomers(const std::vector<Ledger>& /*ledgers*/ = {}) { return true; }

    template <class Value>
    QJsonValue write(const Value& value) {
        if constexpr (std::is_same_v<Value, bool>) {
            return value;
        } else if constexpr (std::is_same_v<Value, Seed>) {
            return QString::number(value, 16);
        } else if constexpr (std::is_floating_point_v<Value>) {
            return std::isfinite(value) ? QJsonValue(value) : QJsonValue(QString::number(value));
        } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            return static_cast<qint64>(value);
        } else {
            open_.emplace_back();
            stored::fields(*this, const_cast<Value&>(value));  // Only read here.
            QJsonValue object = open_.back();
            open_.pop_back();
            return object;
        }
    }

    QJsonValue write(const std::string& text) { return QString::fromStdString(text); }
    QJsonValue write(const Settings& settings) { return settingsToJson(settings); }
    QJsonValue write(const Points& points) {
        return QJsonObject{{"rows", toInt(points.rows())},
                           {"by_column", write(std::vector(points.data(), points.data() + points.size()))}};
    }
    QJsonValue write(const Column& ids) {
        if (ids.type() == ColumnType::Text) return write(ids.categories());
        return QJsonObject{{"numbers", write(std::vector(ids.numbers().begin(), ids.numbers().end()))}};
    }
    template <class Value>
    QJsonValue write(const std::optional<Value>& value) {
        return value ? write(*value) : QJsonValue();
    }

    /// Runs that differ only in their edits share most of their bulk.
    template <class Value>
    QJsonValue write(const std::shared_ptr<const Value>& value) {
        if (value && !shared_.contains(value.get())) shared_[value.get()] = write(*value);
        return value ? shared_[value.get()] : QJsonValue();
    }

    template <class Value>
    QJsonValue write(const std::map<std::string, Value>& map) {
        QJsonObject object;
        for (const auto& [key, value] : map) object[QString::fromStdString(key)] = write(value);
        return object;
    }

    template <class Value>
    QJsonValue write(const std::vector<Value>& values) {
        context_.checkStop();
        if constexpr (kPacks<Value>) {
            const bool small =
                std::is_integral_v<Value> && std::ranges::all_of(values, [](Value v) { return v >= -1 && v < 128; });
            if (values.size() > 64)
                return small ? pack(std::vector<std::int8_t>(values.begin(), values.end())) : pack(values);
        } else if constexpr (std::is_same_v<Value, std::string>) {
            if (values.size() > 1000) return packTexts(values);
        }
        QJsonArray array;
        for (const Value& value : values) array.append(write(value));
        return array;
    }

    ZipEntries entries{{"project.json", {}}};

private:
    QJsonValue addEntry(const char* type, QByteArray bytes) {
        entries.emplace_back(fmt::format("arrays/{}{}", entries.size(), type), std::move(bytes));
        return write(entries.back().first);
    }

    template <class Value>
    QJsonValue pack(const std::vector<Value>& values) {
        return addEntry(arrayType<Value>(), {reinterpret_cast<const char*>(values.data()),
                                             static_cast<qsizetype>(values.size() * sizeof(Value))});
    }

    QJsonValue packTexts(const Names& texts) {
        QByteArray bytes;
        // No UTF-8 text holds this byte.
        for (const std::string& text : texts)
            bytes.append(QByteArray::fromStdString(text).replace('\xFF', '?')).append('\xFF');
        return addEntry(".txt", bytes);
    }

    const RunContext& context_;
    std::vector<QJsonObject> open_;
    std::map<const void*, QJsonValue> shared_;
};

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
        std::vector<double> numbers;
        Categories texts;
        json["numbers"].isUndefined() ? read(json, texts) : read(json["numbers"], numbers);
        requireIntact(labelsWithin(texts.codes, countOf(texts.levels)));
        ids = json["numbers"].isUndefined() ? Column::ofCategories("id", std::move(texts))
                                            : Column::ofNumbers("id", std::move(numbers));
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

const Study& Project::requireStudy() const {
    if (!study()) throw InputError(phrase("The project holds no segments yet. Open it, press Run and save it."));
    return *study();
}

std::string Project::dataName() const {
    return isDatabaseUrl(data) ? withoutPassword(data)
                               : QFileInfo(QString::fromStdString(data)).fileName().toStdString();
}

bool isProjectPath(const std::string& path) { return lowerCase(path).ends_with(".tessera"); }

std::string projectBytes(const Project& project, const std::string& path, const RunContext& context) {
    ProjectWriter writer(context);
    QJsonObject json = writer.write(project).toObject();
    const QString data = QString::fromStdString(withoutPassword(project.data));
    const bool file = !isDatabaseUrl(project.data) && !data.isEmpty();
    json["data"] = file ? QFileInfo(data).absoluteFilePath() : data;
    if (file)
        json["data_relative"] =
            QFileInfo(QString::fromStdString(path)).absoluteDir().relativeFilePath(QFileInfo(data).absoluteFilePath());
    json["format"] = kProjectFormat;
    json["version"] = kProjectVersion;
    writer.entries[0].second = QJsonDocument(json).toJson(QJsonDocument::Compact);
    return zipBytes(writer.entries, context);
}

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
