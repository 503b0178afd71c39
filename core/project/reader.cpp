#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <ranges>

#include "core/files/zip_file.h"
#include "core/io/recipe_json.h"
#include "core/project/archive_format.h"
#include "core/project/checks.h"
#include "core/project/fields.h"
#include "core/project/migration.h"
#include "core/project/project.h"

namespace tessera {
namespace {

class ProjectReader {
public:
    /// `folders` are those of the project and of its data.
    ProjectReader(ZipReader& zip, QList<QDir> folders, Index mostCustomers, const RunContext& context)
        : zip_(zip), folders_(std::move(folders)), mostCustomers_(mostCustomers), context_(context) {}

    template <class Value>
    ProjectReader& operator()(const char* key, Value& value) {
        path_.emplace_back(key);
        read(open_.back().value(key), value);
        path_.pop_back();
        return *this;
    }

    template <class Value>
    ProjectReader& maybe(const char* key, Value& value) {
        return open_.back().contains(key) ? (*this)(key, value) : *this;
    }

    bool wantsCustomers(const std::vector<Ledger>& ledgers = {}) {
        if (!ledgers.empty()) withCustomers_ = ledgers.back().read.count <= mostCustomers_;
        return withCustomers_;
    }

    template <class Value>
    void read(const QJsonValue& json, Value& value) {
        if constexpr (std::is_same_v<Value, bool>) {
            require(json.isBool());
            value = json.toBool();
        } else if constexpr (std::is_same_v<Value, Seed>) {
            require(json.isString());
            value = json.toString().toULongLong(nullptr, 16);
        } else if constexpr (std::is_floating_point_v<Value>) {
            require(json.isDouble() || json == "nan" || json == "inf" || json == "-inf");
            value = static_cast<Value>(json.isDouble() ? json.toDouble() : json.toString().toDouble());
        } else if constexpr (std::is_enum_v<Value>) {
            readKey(json, value);
        } else if constexpr (std::is_integral_v<Value>) {
            require(json.isDouble() && std::abs(json.toDouble()) < 2e9);
            value = static_cast<Value>(json.toInteger());
        } else {
            require(json.isObject());
            open_.push_back(json.toObject());
            stored::fields(*this, value);
            open_.pop_back();
        }
    }

    void read(const QJsonValue& json, std::string& text) {
        require(json.isString());
        text = json.toString().toStdString();
    }

    void read(const QJsonValue& json, Settings& settings) {
        require(json.isObject());
        QJsonObject object = json.toObject();
        // The second table may have moved with the project, or with the data.
        const QString relative =
            object.take(kSecondTableRelativeKey).toString(object.value(kSecondTableKey).toString());
        for (const QDir& folder : std::as_const(folders_) | std::views::reverse) {
            if (const QFileInfo second(folder, relative); second.isFile())
                object[kSecondTableKey] = QDir::cleanPath(second.absoluteFilePath());
        }
        settings = settingsFromJson(object, allParams());
    }

    void read(const QJsonValue& json, Step& step) {
        readKey(json["step"], step);
        std::visit([&](auto& own) { read(json, own); }, step);
    }

    template <class Real>
    void read(const QJsonValue& json, Eigen::MatrixX<Real>& points) {
        std::vector<Real> values;
        read(json["by_column"], values);
        const int rows = json["rows"].toInt();
        require(rows > 0 ? countOf(values) % rows == 0 : rows == 0 && values.empty());
        points = Eigen::MatrixX<Real>::Map(values.data(), rows, countOf(values) / std::max(1, rows));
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
        require(labelsWithin(texts.codes, countOf(texts.levels)));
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
        require(json.isObject());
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
        require(json.isArray());
        for (const auto& item : json.toArray()) {
            path_.push_back(std::to_string(values.size()));
            read(item, values.emplace_back());
            path_.pop_back();
        }
    }

private:
    void require(bool holds) const {
        if (!holds) requireIntact(false, join(path_, "/"));
    }

    template <class Value>
    void readKey(const QJsonValue& json, Value& value) const {
        const auto keys = stored::keys(value);
        const auto found = std::ranges::find_if(keys, [&](const auto& entry) { return json == entry.second; });
        require(found != keys.end());
        value = found->first;
    }

    template <class Value>
    void unpack(const std::string& name, std::vector<Value>& values) {
        const auto bytes = zip_.read(name);
        require(bytes.has_value());
        if constexpr (std::is_same_v<Value, std::string>) {
            for (qsizetype begin = 0, end = 0; (end = bytes->indexOf('\xFF', begin)) >= 0; begin = end + 1)
                values.emplace_back(bytes->constData() + begin, end - begin);
        } else if (name.ends_with(arrayType<std::int8_t>())) {
            const auto* const first = reinterpret_cast<const std::int8_t*>(bytes->constData());
            values.assign(first, first + bytes->size());
        } else {
            require(name.ends_with(arrayType<Value>()));
            values.resize(bytes->size() / sizeof(Value));
            std::copy_n(bytes->constData(), values.size() * sizeof(Value), reinterpret_cast<char*>(values.data()));
        }
    }

    ZipReader& zip_;
    QList<QDir> folders_;
    Index mostCustomers_;
    const RunContext& context_;
    std::vector<QJsonObject> open_;
    /// The keys and places that lead to what is being read.
    Names path_;
    bool withCustomers_ = true;
};

}  // namespace

Project loadProject(const std::string& path, const RunContext& context, Index mostCustomers) {
    const QFileInfo file(QString::fromStdString(path));
    if (!file.isFile())
        throw InputError(phrase("There is no project \"{}\". Check its name and folder.", path), "no-file");
    // Whatever was saved must open, so only the memory limits it.
    ZipReader zip(path, kInfinity);
    const QJsonObject json = QJsonDocument::fromJson(zip.read("project.json").value_or(QByteArray())).object();
    requireIntact(json["format"] == kProjectFormat && json["version"].toInt() >= 1);
    if (json["version"].toDouble() > kProjectVersion) {
        throw InputError(
            phrase("The project was saved by a newer version of Tessera (format {}). Update Tessera to open it.",
                   json["version"].toDouble()),
            "newer-version");
    }
    const QFileInfo beside(file.absoluteDir(), json["data_relative"].toString());
    const QFileInfo data = beside.isFile() ? beside : QFileInfo(json["data"].toString());
    Project project;
    ProjectReader(zip, {file.absoluteDir(), data.absoluteDir()}, mostCustomers, context).read(migrated(json), project);
    checkProject(project);
    if (beside.isFile()) project.data = QDir::cleanPath(beside.absoluteFilePath()).toStdString();
    return project;
}

}  // namespace tessera
