#include "core/files/outputs.h"

#include <zlib.h>

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QTemporaryFile>
#include <filesystem>
#include <ostream>

#include "core/base/error.h"
#include "core/files/zip_file.h"

namespace tessera {
namespace {

[[noreturn]] void refuseWriting(const QFileDevice& file) {
    // Qt keeps no error for a write that ends short, as on a full disk.
    QString reason = file.error() == QFileDevice::NoError ? qt_error_string() : file.errorString();
    if (reason.endsWith('.')) reason.chop(1);
    // Windows lets nobody replace a file that is open, as the last export often is.
    const std::string advice = file.error() == QFileDevice::RenameError
                                   ? phrase("Close it if it is open in another program, or choose another name.")
                                   : phrase("Choose another place, or make room.");
    throw InputError(
        phrase("\"{}\" cannot be written: {}. {}", file.fileName().toStdString(), reason.toStdString(), advice),
        "cannot-write");
}

constexpr qint64 kCopiedBytes = 1 << 20;

bool wantsGzip(const QString& path) { return path.endsWith(".gz", Qt::CaseInsensitive); }

void gzipInto(QFileDevice& target, QFileDevice& source) {
    constexpr int kGzipWindow = 16 + MAX_WBITS;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, deflateEnd);
    std::string packed(kCopiedBytes, 0);
    QByteArray plain;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        if (stream.avail_in == 0) {
            plain = source.read(kCopiedBytes);
            stream.next_in = reinterpret_cast<Bytef*>(plain.data());
            stream.avail_in = static_cast<uInt>(plain.size());
        }
        stream.next_out = reinterpret_cast<Bytef*>(packed.data());
        stream.avail_out = kCopiedBytes;
        status = deflate(&stream, plain.isEmpty() ? Z_FINISH : Z_NO_FLUSH);
        writeAll(target, {packed.data(), packed.size() - stream.avail_out});
    }
}

std::unique_ptr<QFileDevice> draftFile() {
    auto draft = std::make_unique<QTemporaryFile>();
    if (!draft->open()) refuseWriting(*draft);
    return draft;
}

}  // namespace

Outputs::~Outputs() {
    outputs_.clear();
    for (const QString& folder : std::as_const(madeFolders_)) QDir().rmdir(folder);
}

QFileDevice& Outputs::open(const std::string& path) {
    if (path == "-" && standard_) return *outputs_.emplace_back(Output{nullptr, draftFile()}).draft;
    if (QFileInfo(QString::fromStdString(path)).isFile() && ZipReader(path).has("project.json"))
        throw InputError(phrase("\"{}\" is a project, and will not be overwritten. Choose another name.", path),
                         "would-overwrite");
    return openProject(path);
}

QFileDevice& Outputs::openProject(const std::string& path) {
    const QFileInfo target(QString::fromStdString(path));
    for (const std::string& input : inputs_) {
        std::error_code absent;
        if (std::filesystem::equivalent(target.filesystemFilePath(),
                                        QFileInfo(QString::fromStdString(input)).filesystemFilePath(), absent)) {
            throw InputError(
                phrase("\"{}\" is an input, and will not be overwritten. Choose another name or folder.", path),
                "would-overwrite");
        }
    }
    QStringList missing;
    for (QString folder = target.absolutePath(); !QFileInfo::exists(folder) && missing.size() < 100;
         folder = QFileInfo(folder).absolutePath())
        missing.append(folder);
    madeFolders_ = missing + madeFolders_;
    QDir().mkpath(target.absolutePath());
    // A pipe or a device cannot be replaced, only written to.
    const bool streams = target.exists() && !target.isFile() && !target.isDir();
    Output& output = outputs_.emplace_back();
    if (streams) {
        output.target = std::make_unique<QFile>(target.filePath());
    } else {
        output.target = std::make_unique<QSaveFile>(target.filePath());
    }
    if (!output.target->open(QIODevice::WriteOnly)) refuseWriting(*output.target);
    if (streams || wantsGzip(target.filePath())) output.draft = draftFile();
    return output.draft ? *output.draft : *output.target;
}

void Outputs::deliver(Output& output) {
    QFileDevice& draft = *output.draft;
    if (!draft.flush() || !draft.seek(0)) refuseWriting(draft);
    if (output.target && wantsGzip(output.target->fileName())) gzipInto(*output.target, draft);
    for (QByteArray bytes; !(bytes = draft.read(kCopiedBytes)).isEmpty();) {
        if (output.target) writeAll(*output.target, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
        if (!output.target) standard_->write(bytes.constData(), bytes.size());
    }
}

void Outputs::write(const std::string& path, std::string_view content) { writeAll(open(path), content); }

void Outputs::commit() {
    // A full disk shows itself here, before any file is replaced.
    for (Output& output : outputs_) {
        if (output.draft) deliver(output);
        if (output.target && (output.target->error() != QFileDevice::NoError || !output.target->flush()))
            refuseWriting(*output.target);
    }
    for (const Output& output : outputs_) {
        if (auto* file = qobject_cast<QSaveFile*>(output.target.get()); file && !file->commit()) refuseWriting(*file);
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
        throw InputError(phrase("\"{}\" cannot be read: {}.", path, file.errorString().toStdString()), "no-file");
    if (file.size() > limit)
        throw InputError(phrase("\"{}\" is larger than the limit of {} MB.", path, limit >> 20), "limit");
    return file.read(file.isSequential() ? limit : file.size());
}

}  // namespace tessera
