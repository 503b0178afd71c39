#include <QRegularExpression>

#include "core/files/zip_file.h"
#include "core/io/result_json.h"
#include "core/project/project.h"
#include "core/report/html.h"
#include "core/score/lookup.h"
#include "core/sql/export.h"
#include "core/views/report.h"
#include "tests/support/files.h"

namespace {

using namespace tessera;

ZipEntries validEntries() {
    ZipReader zip(TESSERA_SOURCE_DIR "/tests/commands/version-1/project.tessera");
    ZipEntries entries{{"project.json", *zip.read("project.json")}};
    for (const auto& match : QRegularExpression(R"(arrays/\d+\.\w+)").globalMatch(entries[0].second)) {
        const std::string name = match.captured().toStdString();
        entries.emplace_back(name, *zip.read(name));
    }
    return entries;
}

}  // namespace

// Random bytes would never pass the checksums, so each four of them change one value in a valid project instead.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const test::Scratch kScratch;
    static const ZipEntries kValid = validEntries();
    static const QRegularExpression kValue(R"((?<=[:,\[])(-?[\d.e+-]+|"[^"]*"(?!:)|true|false|null|\[[^\[\]{]*\]))");
    static const QByteArrayList kStrange{
        "0",    "-1",    "1",       "7",  "1999999999", "1e308", "\"nan\"", "\"-inf\"",
        "\"\"", "\"4\"", "\"4.1\"", "[]", "[0]",        "null",  "{}",      "\"arrays/1.i32\""};
    ZipEntries entries = kValid;
    for (std::size_t at = 0; at + 4 <= std::min<std::size_t>(size, 16); at += 4) {
        QByteArray& content = entries[bytes[at] < 224 ? 0 : bytes[at] % entries.size()].second;
        const qsizetype place = (256 * bytes[at + 1] + bytes[at + 2]) * content.size() / 65536;
        const auto value = kValue.match(QString::fromLatin1(content), place);
        if (bytes[at] < 224 && value.hasMatch())
            content.replace(value.capturedStart(), value.capturedLength(), kStrange[bytes[at + 3] % kStrange.size()]);
        if (bytes[at] >= 224) content[place] = static_cast<char>(bytes[at + 3]);
    }
    try {
        const Project project = loadProject(kScratch.write("input.tessera", zipBytes(entries, {})), {});
        const Study& study = project.requireStudy();
        std::ignore = toHtml(buildReport(&study, nullptr, {})) + jsonText(toJson(study)) + exportSql(study, {}).select;
        NameMap typed;
        for (const auto& [name, type] : lookupFields(study))
            typed[name] = type == ColumnType::Date ? "2024-01-01" : "5";
        lookUpCustomer(study, typed, {});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
