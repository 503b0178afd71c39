#include <QStringDecoder>
#include <algorithm>
#include <bit>

#include "core/import/biff.h"
#include "core/import/compound_file.h"
#include "core/import/number_styles.h"
#include "core/import/workbook.h"

// The cells of Excel 97 to 2003 (BIFF8), and of Excel 5 and 95 (BIFF5), which differs here only in its texts.
// Records bear their names in Microsoft's specification, [MS-XLS].
namespace tessera {
namespace {

enum class XlsRecord : std::uint16_t {
    Formula = 0x0006,
    Eof = 0x000A,
    Date1904 = 0x0022,
    FilePass = 0x002F,
    CodePage = 0x0042,
    BoundSheet = 0x0085,
    Country = 0x008C,
    MulRk = 0x00BD,
    RString = 0x00D6,
    Xf = 0x00E0,
    MergeCells = 0x00E5,
    Sst = 0x00FC,
    LabelSst = 0x00FD,
    Number = 0x0203,
    Label = 0x0204,
    BoolErr = 0x0205,
    String = 0x0207,
    Rk = 0x027E,
    Format = 0x041E,
    Bof = 0x0809,
};

/// What a formula gave, where that is no number.
enum class XlsResult : std::uint8_t { Text, Boolean, Error, Blank };

constexpr std::uint16_t kBiff8Version = 0x0600;

[[noreturn]] void refuseLockedWorkbook() {
    throw InputError(phrase("The workbook is protected by a password. Save it again without one."), "password");
}

/// A number packed into 30 bits: a whole number or the top of a double, perhaps in hundredths.
double numberOfRk(std::uint32_t rk) {
    constexpr std::uint32_t kHundredths = 1;
    constexpr std::uint32_t kWhole = 2;
    const double value = (rk & kWhole) != 0 ? toReal(static_cast<std::int32_t>(rk) >> 2)
                                            : std::bit_cast<double>(std::uint64_t{rk & ~(kHundredths | kWhole)} << 32);
    return (rk & kHundredths) != 0 ? value / 100 : value;
}

std::string xlsBooleanOrError(std::uint8_t value, bool isError) {
    if (!isError) return value != 0 ? "TRUE" : "FALSE";
    static const std::map<int, std::string> kErrors{{0x00, "#NULL!"}, {0x07, "#DIV/0!"}, {0x0F, "#VALUE!"},
                                                    {0x17, "#REF!"},  {0x1D, "#NAME?"},  {0x24, "#NUM!"}};
    const auto error = kErrors.find(value);
    return error == kErrors.end() ? "#N/A" : error->second;
}

/// The first part of the stream, which holds what the sheets share.
class XlsGlobals {
public:
    struct ListedSheet {
        std::string name;
        std::size_t offset = 0;
        bool hidden = false;
    };

    explicit XlsGlobals(std::string_view stream) {
        BiffRecords records(stream, 0);
        if (XlsRecord{records.next()} != XlsRecord::Bof) refuseDamagedWorkbook();
        biff8_ = records.word() == kBiff8Version;
        for (XlsRecord type{}; (type = XlsRecord{records.next()}) != XlsRecord::Eof;) read(type, records);
    }

    QString text(BiffRecords& records, int length) {
        return biff8_ ? records.unicodeText(length) : QString(codePage_(records.bytes(length)));
    }

    std::vector<ListedSheet> sheets;
    Names strings;
    NumberStyles styles;
    /// Spreadsheets note their country. Libraries that write formulas without calculating them do not.
    bool savedBySpreadsheet = false;

private:
    void read(XlsRecord type, BiffRecords& records) {
        switch (type) {
            case XlsRecord::FilePass:
                refuseLockedWorkbook();
            case XlsRecord::CodePage:
                readCodePage(records.word());
                break;
            case XlsRecord::Country:
                savedBySpreadsheet = true;
                break;
            case XlsRecord::BoundSheet:
                readListedSheet(records);
                break;
            case XlsRecord::Sst:
                readStrings(records);
                break;
            case XlsRecord::Date1904:
                if (records.word() != 0) styles.countDaysFrom1904();
                break;
            case XlsRecord::Format: {
                const int id = records.word();
                styles.defineFormat(id, text(records, biff8_ ? records.word() : records.byte()));
                break;
            }
            case XlsRecord::Xf:
                records.skip(2);  // The font.
                styles.addStyle(records.word());
                break;
            default:
                break;
        }
    }

    void readCodePage(int number) {
        const bool macintosh = number == 10000 || number == 32768;
        QStringDecoder decoder(macintosh ? "macintosh" : fmt::format("cp{}", number).c_str());
        if (decoder.isValid()) codePage_ = std::move(decoder);
    }

    void readListedSheet(BiffRecords& records) {
        constexpr int kVisibilityBits = 0x03;
        const std::size_t offset = records.doubleWord();
        const bool hidden = (records.byte() & kVisibilityBits) != 0;
        // The others are charts and macros.
        const bool isWorksheet = records.byte() == 0;
        if (isWorksheet) sheets.push_back({text(records, records.byte()).toStdString(), offset, hidden});
    }

    void readStrings(BiffRecords& records) {
        records.skip(4);  // How often they are used.
        // Some writers overstate the count.
        for (auto count = records.doubleWord(); count > 0 && !records.atEndOfRecord(); --count)
            strings.push_back(records.unicodeText(records.word()).toStdString());
    }

    bool biff8_ = true;
    QStringDecoder codePage_{QStringDecoder::Latin1};
};

class XlsSheetReader {
public:
    XlsSheetReader(BiffRecords& records, XlsGlobals& globals, const RunContext& context)
        : records_(records), globals_(globals), context_(context) {}

    void readInto(Sheet& sheet) {
        if (XlsRecord{records_.next()} != XlsRecord::Bof) refuseDamagedWorkbook();
        // A chart lies within its sheet, between a start and an end of its own, and has cells of its own.
        for (int depth = 1; depth > 0;) {
            context_.checkStop();
            const XlsRecord type{records_.next()};
            if (type == XlsRecord::Bof) ++depth;
            if (type == XlsRecord::Eof) --depth;
            if (depth == 1) read(type);
        }
        addRowsTo(sheet);
        sheet.finish(std::move(merged_));
        if (!anyResult_ && !globals_.savedBySpreadsheet) sheet.uncalculated = blankResults_;
    }

private:
    struct Cell {
        int line = 0;
        int column = 0;
        std::string text;
        /// In place of `text`.
        const std::string* shared = nullptr;
    };

    void read(XlsRecord type) {
        switch (type) {
            case XlsRecord::Number:
                addNumber();
                break;
            case XlsRecord::Rk:
            case XlsRecord::MulRk:
                addPackedNumbers();
                break;
            case XlsRecord::LabelSst:
                addSharedText();
                break;
            case XlsRecord::Label:
            case XlsRecord::RString:
                startCell();
                readText();
                break;
            case XlsRecord::BoolErr: {
                startCell();
                const std::uint8_t value = records_.byte();
                cells_.back().text = xlsBooleanOrError(value, records_.byte() != 0);
                break;
            }
            case XlsRecord::Formula:
                addFormula();
                break;
            case XlsRecord::String:
                if (std::exchange(awaitsText_, false)) readText();
                break;
            case XlsRecord::MergeCells:
                for (int count = records_.word(); count > 0; --count)
                    merged_.push_back({records_.word(), records_.word(), records_.word(), records_.word()});
                break;
            default:
                break;
        }
    }

    /// Reads the fields that every cell starts with, and gives its style.
    std::size_t startCell() {
        cells_.push_back({records_.word(), records_.word()});
        awaitsText_ = false;
        return records_.word();
    }

    void readText() { cells_.back().text = globals_.text(records_, records_.word()).toStdString(); }
    void setNumber(double number, std::size_t style) { cells_.back().text = globals_.styles.spelt(number, style); }

    void addNumber() {
        const std::size_t style = startCell();
        setNumber(std::bit_cast<double>(records_.quadWord()), style);
    }

    void addPackedNumbers() {
        constexpr std::size_t kStyleAndNumberBytes = 6;
        for (std::size_t style = startCell();; style = records_.word()) {
            setNumber(numberOfRk(records_.doubleWord()), style);
            if (records_.left() < kStyleAndNumberBytes) return;
            cells_.push_back({cells_.back().line, cells_.back().column + 1});
        }
    }

    void addSharedText() {
        startCell();
        const std::size_t place = records_.doubleWord();
        if (place >= globals_.strings.size()) refuseDamagedWorkbook();
        cells_.back().shared = &globals_.strings[place];
    }

    /// The result is a double, unless its top is all ones: then the first byte is its kind and the third its value.
    void addFormula() {
        const std::size_t style = startCell();
        const std::uint64_t result = records_.quadWord();
        const XlsResult kind{static_cast<std::uint8_t>(result)};
        if (result >> 48 != 0xFFFF) {
            setNumber(std::bit_cast<double>(result), style);
        } else if (kind == XlsResult::Text) {
            awaitsText_ = true;
        } else if (kind == XlsResult::Boolean || kind == XlsResult::Error) {
            cells_.back().text = xlsBooleanOrError(static_cast<std::uint8_t>(result >> 16), kind == XlsResult::Error);
        } else {
            ++blankResults_[cells_.back().column];
            return;
        }
        anyResult_ = true;
    }

    /// Cells may be stored in any order.
    void addRowsTo(Sheet& sheet) {
        // The format has no more, and one stray cell beyond would widen every row.
        constexpr int kXlsColumns = 256;
        std::ranges::stable_sort(cells_, {}, &Cell::line);
        auto cell = cells_.begin();
        for (int line = 0; cell != cells_.end(); ++line) {
            context_.checkStop();
            Names row;
            for (; cell != cells_.end() && cell->line == line; ++cell) {
                if (cell->column >= kXlsColumns) refuseDamagedWorkbook();
                row.resize(std::max(countOf(row), cell->column + 1));
                row[cell->column] = cell->shared ? *cell->shared : cell->text;
            }
            for (const std::string& text : row) sheet.addCell(text);
            sheet.endRow(line);
        }
    }

    BiffRecords& records_;
    XlsGlobals& globals_;
    const RunContext& context_;
    std::vector<Cell> cells_;
    std::vector<CellRange> merged_;
    /// The last cell is a formula whose text is in a record of its own.
    bool awaitsText_ = false;
    std::map<int, int> blankResults_;
    bool anyResult_ = false;
};

std::string xlsStream(const std::string& path) {
    for (const char* name : {"Workbook", "Book", "WORKBOOK", "BOOK", "workbook", "book"}) {
        if (std::optional<std::string> stream = compoundStream(path, name)) return std::move(*stream);
    }
    // An xlsx with a password is wrapped in the older container.
    if (compoundStream(path, "EncryptedPackage")) refuseLockedWorkbook();
    refuseDamagedWorkbook();
}

}  // namespace

std::vector<Sheet> readXls(const std::string& path, const RunContext& context) {
    const std::string stream = xlsStream(path);
    XlsGlobals globals(stream);
    std::vector<Sheet> sheets;
    std::size_t bytesRead = 0;
    for (const XlsGlobals::ListedSheet& listed : globals.sheets) {
        Sheet& sheet = sheets.emplace_back();
        sheet.name = listed.name;
        sheet.hidden = listed.hidden;
        BiffRecords records(stream, listed.offset);
        XlsSheetReader(records, globals, context).readInto(sheet);
        // Sheets that overlap could make a small file take hours.
        bytesRead += stream.size() - listed.offset - records.bytesAfter();
        if (bytesRead > stream.size()) refuseDamagedWorkbook();
    }
    return sheets;
}

}  // namespace tessera
