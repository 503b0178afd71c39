#include "core/files/outputs.h"

#include <QDir>
#include <QFileInfo>
#include <filesystem>

#include "core/base/error.h"

namespace tessera {
namespace {

[[noreturn]] void refuseWriting(const QFileDevice& file) {
    // Qt keeps no error for a write that ends short, as on a full disk.
    const QString reason = file.error() == QFileDevice::NoError ? qt_error_string() : file.errorString();
    throw InputError(phrase("\"{}\" cannot be written: {}. Choose another place, or make room.",
                            file.fileName().toStdString(), reason.toStdString()));
}

}  // namespace

Outputs::~Outputs() {
    files_.clear();
    for (const QString& folder : std::as_const(madeFolders_)) QDir().rmdir(folder);
}

QFileDevice& Outputs::open(const std::string& path) {
    const QFileInfo target(QString::fromStdString(path));
    for (const std::string& input : inputs_) {
        std::error_code absent;
        if (std::filesystem::equivalent(target.filesystemFilePath(),
                                        QFileInfo(QString::fromStdString(input)).filesystemFilePath(), absent)) {
            throw InputError(
                phrase("\"{}\" is an input, and will not be overwritten. Choose another name or folder.", path));
        }
    }
    QStringList missing;
    for (QString folder = target.absolutePath(); !QFileInfo::exists(folder) && missing.size() < 100;
         folder = QFileInfo(folder).absolutePath())
        missing.append(folder);
    madeFolders_ = missing + madeFolders_;
    QDir().mkpath(target.absolutePath());
    QSaveFile& file = *files_.emplace_back(std::make_unique<QSaveFile>(target.filePath()));
    if (!file.open(QIODevice::WriteOnly)) refuseWriting(file);
    return file;
}

void Outputs::write(const std::string& path, std::string_view content) { writeAll(open(path), content); }

void Outputs::commit() {
    // A full disk shows itself here, before any file is replaced.
    for (const auto& file : files_) {
        if (file->error() != QFileDevice::NoError || !file->flush()) refuseWriting(*file);
    }
    for (const auto& file : files_) {
        if (!file->commit()) refuseWriting(*file);
    }
    madeFolders_.clear();
}

void writeAll(QFileDevice& device, std::string_view content) {
    const auto size = static_cast<qint64>(content.size());
    if (device.write(std::data(content), size) != size) refuseWriting(device);
}

QByteArray readWhole(const std::string& path, qint64 limit) {
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(phrase("\"{}\" cannot be read: {}.", path, file.errorString().toStdString()));
    if (file.size() > limit) throw InputError(phrase("\"{}\" is larger than the limit of {} MB.", path, limit >> 20));
    return file.read(file.isSequential() ? limit : file.size());
}

}  // namespace tessera
