#pragma once

#include <QDir>

#include "core/base/random.h"
#include "tests/support/suite.h"
#include "tests/support/terminal.h"

namespace tessera::test {

/// A terminal that runs studies, each into a fresh folder `out`.
class Studies : public Terminal {
public:
    /// `file` is one of the faults' own, or a path.
    static std::string quoted(const std::string& file) {
        return "\"" + (QDir::isAbsolutePath(file.c_str()) ? file : faultFile(file)) + "\"";
    }

    QJsonObject study(const std::string& file, const std::string& options = {}) { return json(fresh(file, options)); }
    bool asks(const std::string& file, const std::string& options, std::string_view words) {
        return refuses(fresh(file, options), words);
    }
    QJsonObject score(const std::string& file, const std::string& options = {}) { return json(scoring(file, options)); }
    static std::string scoring(const std::string& file, const std::string& options = {}) {
        return fmt::format("score @out/project.tessera {} -o @scored.csv {}", quoted(file), options);
    }

    /// Each id's entry in a column of a result.
    std::map<std::string, std::string> byId(const std::string& name, const std::string& column = "segment") const {
        const Table result = table(name);
        std::map<std::string, std::string> found;
        for (Index row = 0; row < result.rowCount(); ++row)
            found[result.at("id").original(row)] = result.at(column).original(row);
        return found;
    }

private:
    std::string fresh(const std::string& file, const std::string& options) const {
        QDir(QString::fromStdString(path("out"))).removeRecursively();
        return fmt::format("run {} -o @out {}", quoted(file), options);
    }
};

/// "reason count; ..." of the first ledger.
inline QString exclusionsIn(const QJsonObject& summary) {
    QStringList parts;
    for (const auto& entry : summary["ledger"][0]["excluded"].toArray())
        parts.append(QString("%1 %2")
                         .arg(entry.toObject().value("reason").toString())
                         .arg(entry.toObject().value("count").toInt()));
    return parts.join("; ");
}

inline QString inputsIn(const QJsonObject& summary) {
    return summary["stages"][0]["features"].toVariant().toStringList().join(",");
}

inline bool hasNotice(const QJsonObject& result, const char* code) {
    const QJsonArray notices = result["notices"].toArray();
    return std::ranges::any_of(notices, [&](const QJsonValue& notice) { return notice["code"] == code; });
}

/// A synthetic table: the header, and the lines that `row` gives for 0 to `rows` - 1.
inline std::string tableText(const std::string& header, int rows, const std::function<std::string(int, Random&)>& row) {
    Random random(7);
    std::string text = header + "\n";
    for (int i = 0; i < rows; ++i) text += row(i, random) + "\n";
    return text;
}

}  // namespace tessera::test
