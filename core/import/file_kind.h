#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What a file is, by its first bytes. Kinds that are known but not read are refused by name, with the way out.
namespace tessera {

enum class FileKind : std::uint8_t { Text, Gzip, Zip, CompoundFile, Sqlite, Spss };

/// As many as `kindOfFile` looks at.
inline constexpr int kSignatureBytes = 512;

FileKind kindOfFile(std::string_view head);

/// Throws InputError if the start of a decoded text is a web page, XML, JSON or no text at all.
void refuseForeignText(std::string_view head);

/// `format` completes "The file is".
[[noreturn]] void refuseFormat(const std::string& format);

}  // namespace tessera
