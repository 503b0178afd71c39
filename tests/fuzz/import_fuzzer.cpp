#include "core/import/import.h"
#include "core/schema/guess.h"
#include "tests/support/files.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const tessera::test::Scratch kScratch;
    const std::string_view content(bytes, size);
    // Other libraries read these two.
    if (content.starts_with("\xD0\xCF\x11\xE0") || content.starts_with("SQLite")) return -1;
    try {
        const tessera::Table table = tessera::importFile(kScratch.write("input", content), {}, {}).table;
        tessera::guessSchema(table, {}, {});
        for (const tessera::Column& column : table.columns()) {
            for (tessera::Index row = 0; row < table.rowCount(); ++row)
                std::ignore = column.text(row) + column.original(row);
        }
    } catch (const tessera::InputError&) {
        return 0;
    }
    return 0;
}
