#pragma once

#include <QFile>
#include <memory>

#include "core/base/context.h"
#include "core/base/limits.h"
#include "core/base/platform.h"
#include "core/files/zip_file.h"

// Pipes and packed files become temporary files, since the readers of every format need to seek.
namespace tessera {

/// Only its owner can read it, and it is deleted with the last pointer.
using TemporaryCopy = std::shared_ptr<const QFile>;

/// A pipe gives its bytes only once, so the copy serves every later call until the program ends.
TemporaryCopy copyOfPipe(const std::string& path, const RunContext& context);

TemporaryCopy gunzipped(const std::string& path, const RunContext& context, Index mostBytes = limits::kUnpackedBytes);
TemporaryCopy unzipped(ZipReader& zip, const ZipReader::Entry& entry, const RunContext& context);

[[noreturn]] void refuseUnreadable(const std::string& path, const QString& cause);

}  // namespace tessera
