#include "core/import/file_kind.h"

#include <QRegularExpression>
#include <array>

#include "core/base/error.h"

namespace tessera {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view format;
    std::string_view bytes;
    std::size_t offset = 0;

    bool marks(std::string_view head) const { return head.size() >= offset && head.substr(offset).starts_with(bytes); }
};

constexpr std::array kOtherPackings{
    Signature{"bzip2", "1AY&SY", 4},
    Signature{"xz", "\xFD\x37zXZ\0"sv},
    Signature{"Zstandard", "\x28\xB5\x2F\xFD"},
    Signature{"LZ4", "\x04\x22\x4D\x18"},
    Signature{"7-Zip", "7z\xBC\xAF\x27\x1C"},
    Signature{"RAR", "Rar!\x1A\x07"},
    Signature{"compress (.Z)", "\x1F\x9D"},
    Signature{"tar", "ustar\0"sv, 257},
    Signature{"tar", "ustar  \0"sv, 257},
};

constexpr std::array kOtherFormats{
    Signature{"PDF", "%PDF"},
    Signature{"Parquet", "PAR1\x15"},
    Signature{"Arrow", "ARROW1\0"sv},
    Signature{"Stata", "<stata_dta>"},
    Signature{"SAS", "\xC2\xEA\x81\x60\xB3\x14\x11\xCF", 12},
    Signature{"Excel 2", "\x09\x00\x04\x00"sv},
    Signature{"Excel 3", "\x09\x02\x06\x00"sv},
    Signature{"Excel 4", "\x09\x04\x06\x00"sv},
};

}  // namespace

void refuseFormat(const std::string& format) {
    throw InputError(phrase("The file is {}, which Tessera does not read. Open it in a spreadsheet, or in the program "
                            "that made it, and save it as xlsx or CSV.",
                            format),
                     "unsupported-format");
}

FileKind kindOfFile(std::string_view head) {
    if (head.starts_with("SQLite format 3")) return FileKind::Sqlite;
    if (head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06")) return FileKind::Zip;
    if (head.starts_with("\xD0\xCF\x11\xE0")) return FileKind::CompoundFile;
    if (head.starts_with("\x1F\x8B")) return FileKind::Gzip;
    if (head.starts_with("$FL2") || head.starts_with("$FL3")) return FileKind::Spss;
    for (const Signature& packing : kOtherPackings) {
        if (!packing.marks(head)) continue;
        throw InputError(
            phrase("The file is packed with {}. Unpack it first: Tessera opens only gzip and zip.", packing.format),
            "unsupported-compression");
    }
    for (const Signature& other : kOtherFormats) {
        if (other.marks(head)) refuseFormat(phrase("in the {} format", other.format));
    }
    return FileKind::Text;
}

void refuseForeignText(std::string_view head) {
    if (head.find('\0') != std::string_view::npos) {
        throw InputError(
            phrase("The file is not a table. Tessera reads CSV and other text tables, xlsx, xls and SPSS files."),
            "not-a-table");
    }
    // Columns may be named <DATE> or [id], but then a separator follows, and no tag is ever closed.
    static const QRegularExpression kMarkup(R"(\A(\s*<[^>]*>(?![,;|\t])|MIME-Version:)[\s\S]*?(</|/>))");
    static const QRegularExpression kJson(R"(\A[\s\[]*\{\s*"[^"]*"\s*:|\A\s*\[\s*\[\s*["\d])");
    const QString text = QString::fromUtf8(QByteArrayView(head));
    if (text.contains(kJson)) refuseFormat(phrase("JSON"));
    if (!text.contains(kMarkup)) return;
    if (text.contains("<Workbook")) refuseFormat(phrase("an XML spreadsheet of Excel 2003 (SpreadsheetML)"));
    static const QRegularExpression kHtml(R"(<(html|body|t[rdh])[\s>])", QRegularExpression::CaseInsensitiveOption);
    refuseFormat(text.contains(kHtml) ? phrase("a web page (HTML)") : phrase("XML"));
}

}  // namespace tessera
