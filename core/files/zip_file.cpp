#include "core/files/zip_file.h"

#include <zip.h>

#include <utility>

#include "core/base/limits.h"

namespace tessera {
namespace {

constexpr qsizetype kZipPieceBytes = 1 << 18;

std::optional<zip_stat_t> statOfEntry(zip_t* archive, const std::string& name) {
    zip_stat_t stat{};
    // Two entries may differ in case alone.
    const bool found = archive != nullptr && (zip_stat(archive, name.c_str(), 0, &stat) == 0 ||
                                              zip_stat(archive, name.c_str(), ZIP_FL_NOCASE, &stat) == 0);
    return found ? std::optional(stat) : std::nullopt;
}

}  // namespace

void refuseOversizeArchive() {
    throw InputError(phrase("The file unpacks to more than the limit of 2 GB."), "unpacks-too-large");
}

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

std::vector<ZipReader::Entry> ZipReader::entries() const {
    std::vector<Entry> all;
    const zip_int64_t count = archive_ ? zip_get_num_entries(archive_.get(), 0) : 0;
    for (zip_int64_t index = 0; index < count; ++index) {
        zip_stat_t stat{};
        if (zip_stat_index(archive_.get(), index, 0, &stat) == 0)
            all.push_back({stat.name, toReal(stat.size), stat.encryption_method != ZIP_EM_NONE});
    }
    return all;
}

std::optional<QByteArray> ZipReader::read(const std::string& name) {
    const std::optional<zip_stat_t> stat = statOfEntry(archive_.get(), name);
    if (!stat) return std::nullopt;
    QByteArray bytes;
    const bool whole = stream(name, [&](QByteArrayView piece) {
        // Only now is the size known to be within the limit.
        if (bytes.isEmpty()) {
            if (stat->size > 1 << 20) limits::requireMemory(4 * toReal(stat->size), phrase("Unpacking the file"));
            bytes.reserve(static_cast<qsizetype>(stat->size));
        }
        bytes.append(piece);
    });
    return whole ? std::optional(std::move(bytes)) : std::nullopt;
}

bool ZipReader::stream(const std::string& name, const std::function<void(QByteArrayView)>& take) {
    const std::optional<zip_stat_t> stat = statOfEntry(archive_.get(), name);
    if (!stat) return false;
    unpacked_ += toReal(stat->size);
    if (unpacked_ > mostBytes_) refuseOversizeArchive();
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), stat->index, 0),
                                                                 zip_fclose);
    if (!file) return false;
    QByteArray piece(kZipPieceBytes, Qt::Uninitialized);
    for (zip_uint64_t left = stat->size;;) {
        // The checksum is tested by the read that finds the end.
        const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size());
        if (count <= 0 || std::cmp_greater(count, left)) return count == 0 && left == 0;
        left -= count;
        take({piece.constData(), count});
    }
}

}  // namespace tessera
