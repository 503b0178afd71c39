#include "core/files/zip_file.h"

#include <zip.h>

#include "core/base/limits.h"

namespace tessera {

std::string zipBytes(const ZipEntries& entries, const RunContext& context) {
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_source_keep(buffer.get());
    zip_t* archive = zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr);
    if (!archive) throw std::bad_alloc();
    bool complete = true;
    for (const auto& [name, bytes] : entries) {
        const zip_int64_t index =
            zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.constData(), bytes.size(), 0), 0);
        // Measurements hardly shrink, and squeezing them is slow.
        complete = complete && index >= 0 &&
                   zip_set_file_compression(
                       archive, index, name.ends_with(".f64") || name.ends_with(".f32") ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                       1) == 0;
        zip_file_set_dostime(archive, index, 0, 0x21, 0);
    }
    std::stop_token stop = context.stop;
    zip_register_cancel_callback_with_state(
        archive, [](zip_t*, void* token) { return toInt(static_cast<std::stop_token*>(token)->stop_requested()); },
        nullptr, &stop);
    if (!complete || zip_close(archive) != 0) {
        zip_discard(archive);
        context.checkStop();
        throw std::bad_alloc();
    }
    zip_stat_t stat{};
    zip_source_stat(buffer.get(), &stat);
    std::string bytes(stat.size, 0);
    zip_source_open(buffer.get());
    zip_source_read(buffer.get(), bytes.data(), bytes.size());
    zip_source_close(buffer.get());
    return bytes;
}

ZipReader::ZipReader(const std::string& path, double mostBytes)
    : archive_(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard), mostBytes_(mostBytes) {}

bool ZipReader::has(const std::string& name) const {
    return archive_ && zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::optional<QByteArray> ZipReader::read(const std::string& name) {
    zip_stat_t stat{};
    if (!archive_ || zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &stat) != 0) return std::nullopt;
    unpacked_ += toReal(stat.size);
    if (unpacked_ > mostBytes_) throw InputError(phrase("The file unpacks to more than the limit of 2 GB."));
    if (stat.size > 1 << 20) limits::requireMemory(4 * toReal(stat.size), phrase("Unpacking the file"));
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), stat.index, 0),
                                                                 zip_fclose);
    // Asking for a byte more reaches the end, where the checksum is tested.
    QByteArray bytes(static_cast<qsizetype>(stat.size), Qt::Uninitialized);
    char beyond = 0;
    if (!file || zip_fread(file.get(), bytes.data(), stat.size) != bytes.size() ||
        zip_fread(file.get(), &beyond, 1) != 0)
        return std::nullopt;
    return bytes;
}

}  // namespace tessera
