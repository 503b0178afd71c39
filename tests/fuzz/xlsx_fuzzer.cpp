#include "core/files/zip_file.h"
#include "tests/fuzz/read_whole.h"

// Random bytes would never pass a zip's checksums, so they become the sheet, the strings and the styles of a sound one.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    const QByteArray part(bytes, static_cast<qsizetype>(size));
    tessera::test::readWhole(tessera::zipBytes(
        {{"xl/workbook.xml", R"(<workbook><calcPr fullCalcOnLoad="1"/><sheet name="A" id="a"/></workbook>)"},
         {"xl/_rels/workbook.xml.rels", R"(<Relationships><Relationship Id="a" Target="sheet.xml"/></Relationships>)"},
         {"xl/sheet.xml", part},
         {"xl/sharedStrings.xml", part},
         {"xl/styles.xml", part}},
        {}));
    return 0;
}
