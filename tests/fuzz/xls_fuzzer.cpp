#include "tests/fuzz/read_whole.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    const std::string_view content(bytes, size);
    if (!content.starts_with("\xD0\xCF\x11\xE0")) return -1;
    tessera::test::readWhole(content);
    return 0;
}
