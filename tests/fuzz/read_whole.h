#pragma once

#include "core/import/import.h"
#include "core/schema/guess.h"
#include "tests/support/files.h"

namespace tessera::test {

/// Imports the bytes and reads every cell. A refusal is no fault.
inline void readWhole(std::string_view content) try {
    static const Scratch kScratch;
    const Table table = importFile(kScratch.write("input", content), {}, {}).table;
    guessSchema(table, {}, {});
    for (const Column& column : table.columns()) {
        for (Index row = 0; row < table.rowCount(); ++row) std::ignore = column.text(row) + column.original(row);
    }
} catch (const InputError&) {
    return;
}

}  // namespace tessera::test
