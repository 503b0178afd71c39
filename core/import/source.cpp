#include "core/import/source.h"

#include <unicode/ucsdet.h>

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include "core/import/database.h"
#include "core/import/import_params.h"
#include "core/import/split.h"
#include "core/import/workbook.h"

namespace tessera {
namespace {

constexpr qint64 kChunkBytes = 1 << 19;

bool isTelling(char c) { return static_cast<signed char>(c) <= 0; }

bool isPlainAscii(std::string_view bytes) {
    unsigned char bits = 0;
    for (const char c : bytes) bits |= static_cast<unsigned char>(c | (c - 1));
    return bits < 0x80;
}

/// From `start` on, up to 64 kB of the lines that are not plain ASCII, which alone say anything about the encoding.
QByteArray tellingLines(const QString& path, qint64 start, const RunContext& context) {
    QFile file(path);
    QByteArray sample;
    for (file.open(QIODevice::ReadOnly), file.seek(start); sample.size() < 65536 && !file.atEnd();) {
        context.checkStop();
        QByteArray block = file.read(kChunkBytes);
        block += file.readLine(4096);
        for (const QByteArray& line :
             isPlainAscii({block.begin(), block.end()}) ? QByteArrayList() : block.split('\n')) {
            if (sample.size() < 65536 && std::ranges::any_of(line, isTelling)) sample += line + '\n';
        }
    }
    return sample;
}

std::string detectEncoding(const QByteArray& sample) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.constData(), toInt(sample.size()), &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    return match ? ucsdet_getName(match, &status) : "windows-1252";
}

class TextSource : public Source {
public:
    TextSource(std::unique_ptr<QFile> file, const Settings& settings, RunContext context)
        : file_(std::move(file)), context_(std::move(context)) {
        resolved = settings;
        resolved.set(kImportEncoding, std::string("UTF-8"));
        if (const std::string asked = settings.text(kImportEncoding); !asked.empty()) decodeAs(asked);
        fill();
        if (pending_.starts_with("\uFEFF")) pending_.erase(0, 3);
        const std::string_view head = std::string_view(pending_).substr(0, 1 << 16);
        if (head.find('\0') != std::string_view::npos || head.starts_with("%PDF")) {
            throw InputError(phrase("The file is not a table. Tessera reads CSV and other text tables, xlsx and xls."));
        }
        separator_ = settings.text(kImportSeparator);
        if (separator_ == "auto") separator_ = guessSeparator(head.substr(0, endOfLines(head, 100)));
        resolved.set(kImportSeparator, separator_);
    }

    Chunk next() override {
        if (std::ssize(pending_) < kChunkBytes / 2) fill();
        Chunk chunk{.separator = separator_, .last = file_->atEnd()};
        std::size_t end = pending_.size();
        if (!chunk.last) {
            // A return at the very end may be the first half of a line's ending.
            end = pending_.find_last_of("\r\n", end - 2) + 1;
            if (end > 0 && pending_[end - 1] == '\r' && pending_[end] == '\n') ++end;
            if (end == 0) end = longLine();
        }
        chunk.text = std::exchange(pending_, pending_.substr(end));
        chunk.text.resize(end);
        if (chunk.last && chunk.text.ends_with('\x1A')) chunk.text.pop_back();
        return chunk;
    }

    bool fetchesOnAnyThread() const override { return true; }
    double shareRead() const override { return toReal(file_->pos()) / toReal(std::max<qint64>(1, file_->size())); }

private:
    static std::size_t endOfLines(std::string_view text, int lines) {
        std::size_t end = 0;
        while (lines-- > 0 && end < text.size()) end = std::min(text.find('\n', end), text.size()) + 1;
        return end;
    }

    /// Reads on, and gives an empty chunk for now.
    std::size_t longLine() {
        if (std::ssize(pending_) > 16 * limits::kFieldBytes)
            throw InputError(phrase("A line is longer than the limit of 16 MB."));
        fill();
        return 0;
    }

    void decodeAs(const std::string& encoding) {
        decoder_.emplace(encoding.c_str());
        if (!decoder_->isValid())
            throw InputError(
                phrase("\"{}\" is not a known text encoding. Set import.encoding to one such as UTF-8.", encoding));
        resolved.set(kImportEncoding, encoding);
    }

    /// The encoding stays open for as long as the text is ASCII.
    void fill() {
        const std::size_t kept = pending_.size();
        const qint64 start = file_->pos();
        pending_.reserve(kept + kChunkBytes + 4096);
        pending_.resize(kept + kChunkBytes);
        const qint64 read = file_->read(pending_.data() + kept, kChunkBytes);
        if (read < 0) throw InputError(phrase("The file cannot be read: {}.", file_->errorString().toStdString()));
        pending_.resize(kept + read);
        // To the end of the line, so that no character is cut in two.
        pending_ += file_->readLine(4096).toStdString();
        const QByteArrayView fresh = QByteArrayView(pending_).sliced(static_cast<qsizetype>(kept));
        const std::string_view bytes(fresh.data(), fresh.size());
        if (!decoder_ && isPlainAscii(bytes)) return;
        const bool utf8 = fresh.isValidUtf8() && bytes.find('\0') == std::string_view::npos;
        if (!decoder_) decodeAs(utf8 ? "UTF-8" : detectEncoding(tellingLines(file_->fileName(), start, context_)));
        if (!utf8 || std::string_view(decoder_->name()) != "UTF-8")
            pending_.replace(kept, bytes.size(), QString((*decoder_)(fresh)).toStdString());
    }

    std::unique_ptr<QFile> file_;
    RunContext context_;
    std::optional<QStringDecoder> decoder_;
    std::string separator_;
    std::string pending_;
};

class SheetSource : public Source {
public:
    SheetSource(std::vector<Sheet> all, const Settings& settings) {
        for (const Sheet& sheet : all) sheets.push_back(sheet.name);
        if (all.empty()) throw InputError(phrase("The workbook has no sheets."));
        const std::string asked = settings.text(kImportSheet);
        const auto chosen =
            asked.empty() ? std::ranges::max_element(all, {}, &Sheet::filled)
                          : std::ranges::find(all, lowerCase(asked), [](const Sheet& s) { return lowerCase(s.name); });
        if (chosen == all.end())
            throw InputError(phrase("There is no sheet \"{}\". The sheets are: {}.", asked, join(sheets)));
        resolved = settings;
        resolved.set(kImportSheet, chosen->name);
        cells_ = std::make_shared<Cells>(std::move(chosen->cells));
    }

    // A workbook's numbers have decimal points, like those of a file with commas.
    Chunk next() override { return {.separator = "comma", .cells = cells_, .last = true}; }
    double shareRead() const override { return 1; }

private:
    std::shared_ptr<const Cells> cells_;
};

}  // namespace

Cells Chunk::split() const { return cells ? *cells : splitText(text, separator); }

std::unique_ptr<Source> openSource(const std::string& path, const Settings& settings, const ImportOptions& options,
                                   const RunContext& context) {
    if (isDatabaseUrl(path)) return openDatabase(path, settings, options, context);
    auto file = std::make_unique<QFile>(QString::fromStdString(path));
    const QFileInfo info(*file);
    if (!info.exists()) throw InputError(phrase("There is no file \"{}\". Check its name and folder.", path));
    if (!info.isFile())
        throw InputError(phrase("\"{}\" is not a file. Give the name of a CSV file or a workbook.", path));
    if (!file->open(QIODevice::ReadOnly)) {
        throw InputError(phrase("\"{}\" cannot be read: {}.", path, file->errorString().toStdString()));
    }
    if (file->peek(15) == "SQLite format 3") return openDatabase(path, settings, options, context);
    const QByteArray magic = file->peek(4);
    if (magic == "PK\x03\x04") return std::make_unique<SheetSource>(readXlsx(path, context), settings);
    if (magic == "\xD0\xCF\x11\xE0") return std::make_unique<SheetSource>(readXls(path, context), settings);
    return std::make_unique<TextSource>(std::move(file), settings, context);
}

}  // namespace tessera
