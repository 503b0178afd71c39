#pragma once

#include <QFile>
#include <QTemporaryDir>

#include "core/base/text.h"

namespace tessera::test {

inline std::string contentOf(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

/// Each line of a CSV text without its last `count` cells, which must hold no comma.
inline std::string withoutLastCells(const std::string& text, int count) {
    std::string rest;
    for (std::string line : split(text, '\n')) {
        for (int cell = 0; cell < count; ++cell) line.resize(line.rfind(','));
        rest += line + "\n";
    }
    return rest;
}

/// A folder that is gone after the test.
class Scratch {
public:
    std::string path(const std::string& name) const {
        return folder_.filePath(QString::fromStdString(name)).toStdString();
    }

    std::string write(const std::string& name, std::string_view content) const {
        QFile file(QString::fromStdString(path(name)));
        file.open(QIODevice::WriteOnly);
        file.write(QByteArrayView(content).toByteArray());
        return path(name);
    }

private:
    QTemporaryDir folder_;
};

}  // namespace tessera::test
