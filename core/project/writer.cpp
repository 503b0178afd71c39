#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

#include "core/files/zip_file.h"
#include "core/import/database.h"
#include "core/io/recipe_json.h"
#include "core/project/archive_format.h"
#include "core/project/fields.h"
#include "core/project/project.h"

namespace tessera {
namespace {

class ProjectWriter {
public:
    ProjectWriter(const QDir& folder, const RunContext& context) : folder_(folder), context_(context) {}

    template <class Value>
    ProjectWriter& operator()(const char* key, const Value& value) {
        const QJsonValue json = write(value);
        open_.back()[key] = json;
        return *this;
    }
    template <class Value>
    ProjectWriter& maybe(const char* key, const Value& value) {
        return (*this)(key, value);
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
        } else if constexpr (std::is_enum_v<Value>) {
            const auto keys = stored::keys(value);
            return std::ranges::find(keys, value, [](const auto& entry) { return entry.first; })->second;
        } else if constexpr (std::is_integral_v<Value>) {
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
    QJsonValue write(const Settings& settings) {
        QJsonObject json = settingsToJson(settings);
        if (const QString second = json.value(kSecondTableKey).toString(); !second.isEmpty()) {
            json[kSecondTableKey] = QFileInfo(second).absoluteFilePath();
            json[kSecondTableRelativeKey] = folder_.relativeFilePath(QFileInfo(second).absoluteFilePath());
        }
        return json;
    }
    QJsonValue write(const Step& step) {
        QJsonObject json = std::visit([&](const auto& own) { return write(own).toObject(); }, step);
        const auto keys = stored::keys(step);
        json["step"] =
            std::ranges::find(keys, step.index(), [](const auto& entry) { return entry.first.index(); })->second;
        return json;
    }
    template <class Real>
    QJsonValue write(const Eigen::MatrixX<Real>& points) {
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
        // Every run of one file has the same ids and values.
        const auto same = std::ranges::find_if(
            entries, [&](const auto& entry) { return entry.second == bytes && entry.first.ends_with(type); });
        if (same != entries.end()) return write(same->first);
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

    QDir folder_;
    const RunContext& context_;
    std::vector<QJsonObject> open_;
    std::map<const void*, QJsonValue> shared_;
};

}  // namespace

std::string projectBytes(const Project& project, const std::string& path, const RunContext& context) {
    const QDir folder = QFileInfo(QString::fromStdString(path)).absoluteDir();
    ProjectWriter writer(folder, context);
    QJsonObject json = writer.write(project).toObject();
    const QString data = QString::fromStdString(withoutPassword(project.data));
    const bool file = !isDatabaseUrl(project.data) && !data.isEmpty() && data != "-";
    json["data"] = file ? QFileInfo(data).absoluteFilePath() : data;
    if (file) json["data_relative"] = folder.relativeFilePath(QFileInfo(data).absoluteFilePath());
    json["format"] = kProjectFormat;
    json["version"] = kProjectVersion;
    writer.entries[0].second = QJsonDocument(json).toJson(QJsonDocument::Compact);
    return zipBytes(writer.entries, context);
}

}  // namespace tessera
