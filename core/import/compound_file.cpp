#include "core/import/compound_file.h"

#include <gsf/gsf.h>

#include <memory>
#include <mutex>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace tessera {
namespace {

template <class Object>
auto ownedGObject(Object* object) {
    return std::unique_ptr<Object, void (*)(gpointer)>(object, g_object_unref);
}

/// libgsf would print its own account of a damaged file beside ours.
void silenceLibgsf() {
    const GLogFunc ignore = [](const gchar*, GLogLevelFlags, const gchar*, gpointer) {};
    for (const char* domain : {"libgsf", "libgsf:msole", ""})
        g_log_set_handler(domain, G_LOG_LEVEL_MASK, ignore, nullptr);
}

}  // namespace

std::optional<std::string> compoundStream(const std::string& path, const char* name) {
    static std::once_flag silenced;
    std::call_once(silenced, silenceLibgsf);
    const auto file = ownedGObject(gsf_input_stdio_new(path.c_str(), nullptr));
    const auto container = ownedGObject(file ? gsf_infile_msole_new(file.get(), nullptr) : nullptr);
    const auto stream = ownedGObject(container ? gsf_infile_child_by_name(container.get(), name) : nullptr);
    if (!stream) return std::nullopt;
    const gsf_off_t size = gsf_input_size(stream.get());
    if (size <= 0 || size > gsf_input_size(file.get())) return std::nullopt;
    limits::requireMemory(toReal(size), phrase("Reading the workbook"));
    std::string bytes(size, 0);
    if (!gsf_input_read(stream.get(), bytes.size(), reinterpret_cast<guint8*>(bytes.data()))) return std::nullopt;
    return bytes;
}

}  // namespace tessera
