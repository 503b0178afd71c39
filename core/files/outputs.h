#pragma once

#include <QSaveFile>
#include <memory>

#include "core/base/text.h"

namespace tessera {

/// Files that appear whole and together, or not at all. Every failure is an InputError that names the file.
class Outputs {
public:
    /// No output may replace one of the inputs, under whatever name or link.
    explicit Outputs(Names inputs = {}) : inputs_(std::move(inputs)) {}
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    /// Without a commit(), leaves nothing behind, not even the folders that open() made.
    ~Outputs();

    /// Makes the file's folder if need be. The device lives until commit().
    QFileDevice& open(const std::string& path);
    void write(const std::string& path, std::string_view content);
    void commit();

private:
    Names inputs_;
    std::vector<std::unique_ptr<QSaveFile>> files_;
    /// Innermost first.
    QStringList madeFolders_;
};

/// Throws InputError if not all of it is written.
void writeAll(QFileDevice& device, std::string_view content);

/// Throws InputError if it cannot be read or is larger than `limit`.
QByteArray readWhole(const std::string& path, qint64 limit);

}  // namespace tessera
