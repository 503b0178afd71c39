#include "core/base/limits.h"

#include "core/base/error.h"
#include "core/base/platform.h"

namespace tessera::limits {

void requireMemory(double bytes, const std::string& work) {
    constexpr double kMegabyte = 1 << 20;
    const double available = availableMemory();
    if (bytes <= available) return;
    throw InputError(phrase("{} needs about {} MB of memory, and only {} MB is free. Use fewer rows or columns.", work,
                            grouped(bytes / kMegabyte), grouped(available / kMegabyte)),
                     "memory");
}

}  // namespace tessera::limits
