#pragma once

#include <QByteArray>
#include <functional>
#include <memory>
#include <optional>

#include "core/base/context.h"
#include "core/base/limits.h"

struct zip;

namespace tessera {

using ZipEntries = std::vector<std::pair<std::string, QByteArray>>;

/// The same entries always give the same bytes.
std::string zipBytes(const ZipEntries& entries, const RunContext& context);

/// For input that unpacks to more than limits::kUnpackedBytes.
[[noreturn]] void refuseOversizeArchive();

class ZipReader {
public:
    /// Refuses to unpack more than `mostBytes` in all.
    explicit ZipReader(const std::string& path, double mostBytes = limits::kUnpackedBytes);

    struct Entry {
        std::string name;
        double bytes = 0;
        bool encrypted = false;
    };

    /// Empty if the archive is missing or damaged.
    std::vector<Entry> entries() const;
    bool has(const std::string& name) const;
    /// Nothing if the archive or the entry is missing or fails its checksum.
    std::optional<QByteArray> read(const std::string& name);
    /// Hands over an entry piece by piece. False where `read` would give nothing.
    bool stream(const std::string& name, const std::function<void(QByteArrayView)>& take);

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    double mostBytes_;
    double unpacked_ = 0;
};

}  // namespace tessera
