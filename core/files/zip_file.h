#pragma once

#include <QByteArray>
#include <memory>

#include "core/base/context.h"
#include "core/base/limits.h"

struct zip;

namespace tessera {

using ZipEntries = std::vector<std::pair<std::string, QByteArray>>;

/// The same entries always give the same bytes.
std::string zipBytes(const ZipEntries& entries, const RunContext& context);

class ZipReader {
public:
    /// Refuses to unpack more than `mostBytes` in all.
    explicit ZipReader(const std::string& path, double mostBytes = limits::kUnpackedBytes);

    bool has(const std::string& name) const;
    /// Nothing if the archive or the entry is missing or fails its checksum.
    std::optional<QByteArray> read(const std::string& name);

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    double mostBytes_;
    double unpacked_ = 0;
};

}  // namespace tessera
