#include "core/import/unpack.h"

#include <zlib.h>

#include <QScopeGuard>
#include <QTemporaryFile>
#include <map>
#include <mutex>

namespace tessera {
namespace {

constexpr int kCopyPieceBytes = 1 << 18;

class CopyWriter {
public:
    explicit CopyWriter(const RunContext& context) : context_(context) {
        if (!file_->open()) refuse();
    }

    void write(QByteArrayView piece) {
        context_.checkStop();
        if (file_->write(piece.data(), piece.size()) != piece.size()) refuse();
    }

    Index bytes() const { return file_->pos(); }

    TemporaryCopy finish() {
        if (!file_->flush()) refuse();
        return file_;
    }

private:
    [[noreturn]] void refuse() const {
        throw InputError(phrase("The data cannot be copied into the folder for temporary files: {}.",
                                file_->errorString().toStdString()),
                         "no-temporary-file");
    }

    std::shared_ptr<QTemporaryFile> file_ = std::make_shared<QTemporaryFile>();
    const RunContext& context_;
};

[[noreturn]] void refuseDamagedPacking() {
    throw InputError(phrase("The file cannot be unpacked: it is damaged or cut short. Fetch it again."),
                     "damaged-archive");
}

TemporaryCopy drainPipe(const std::string& path, const RunContext& context) {
    CopyWriter copy(context);
    const std::error_code error = readPipe(path, context, [&](std::string_view piece) {
        copy.write(piece);
        if (copy.bytes() > limits::kUnpackedBytes)
            throw InputError(phrase("The pipe gives more than the limit of 2 GB. Save the data as a file."),
                             "pipe-too-large");
    });
    if (error) refuseUnreadable(path, QString::fromStdString(error.message()));
    return copy.finish();
}

}  // namespace

void refuseUnreadable(const std::string& path, const QString& cause) {
    throw InputError(phrase("\"{}\" cannot be read: {}.", path, cause.toStdString()), "unreadable-file");
}

TemporaryCopy copyOfPipe(const std::string& path, const RunContext& context) {
    static std::mutex mutex;
    static std::map<std::string, TemporaryCopy> copies;
    const std::scoped_lock lock(mutex);
    const auto [place, isNew] = copies.try_emplace(path);
    if (isNew) place->second = drainPipe(path, context);
    // What is left in the pipe would pass for the whole table.
    if (!place->second)
        refuseUnreadable(path, QString::fromStdString(phrase("an earlier reading of the pipe broke off")));
    return place->second;
}

TemporaryCopy gunzipped(const std::string& path, const RunContext& context, Index mostBytes) {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
    if (!file) refuseUnreadable(path, qt_error_string(errno));
    CopyWriter copy(context);
    QByteArray piece(kCopyPieceBytes, Qt::Uninitialized);
    for (int count = 0; (count = gzread(file.get(), piece.data(), kCopyPieceBytes)) > 0;) {
        copy.write({piece.constData(), count});
        if (copy.bytes() > mostBytes) refuseOversizeArchive();
    }
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status != Z_OK) refuseDamagedPacking();
    return copy.finish();
}

TemporaryCopy unzipped(ZipReader& zip, const ZipReader::Entry& entry, const RunContext& context) {
    if (entry.encrypted) throw InputError(phrase("The zip file has a password. Unpack it first."), "password");
    CopyWriter copy(context);
    if (!zip.stream(entry.name, [&](QByteArrayView piece) { copy.write(piece); })) {
        throw InputError(
            phrase("\"{}\" in the zip file is damaged, or packed in a way that Tessera cannot open. Unpack it first.",
                   entry.name),
            "damaged-archive");
    }
    return copy.finish();
}

}  // namespace tessera
