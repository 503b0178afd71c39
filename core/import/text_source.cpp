#include "core/import/text_source.h"

#include <unicode/ucsdet.h>

#include <QFile>
#include <QStringDecoder>

#include "core/base/limits.h"
#include "core/import/file_kind.h"
#include "core/import/import_params.h"
#include "core/import/layout_probe.h"
#include "core/import/split.h"

namespace tessera {
namespace {

constexpr qint64 kChunkBytes = 1 << 19;
constexpr int kQuotedCellLength = 40;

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

/// The first cell with a character beyond ASCII, as far as it can be told without splitting the text; or nothing.
std::string_view firstTellingCell(std::string_view text) {
    constexpr std::string_view kCellEnds = ",;|\t\"\r\n";
    const std::size_t place = std::ranges::find_if(text, isTelling) - text.begin();
    if (place == text.size()) return {};
    const std::size_t start = text.find_last_of(kCellEnds, place) + 1;
    return text.substr(start, text.find_first_of(kCellEnds, place) - start);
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
        refuseForeignText(head);
        const std::string_view top = head.substr(0, endOfLines(head, 100));
        separator_ = settings.text(kImportSeparator);
        if (separator_ == "auto") separator_ = guessSeparator(top);
        resolved.set(kImportSeparator, separator_);
        if (guessUnsaid_) sayGuess(tellingHeading(top));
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
        if (guessUnsaid_) sayGuess({});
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
            throw InputError(phrase("A line is longer than the limit of 16 MB."), "long-line");
        fill();
        return 0;
    }

    static Remedies otherEncoding() { return {{phrase("Choose the encoding"), kImportEncoding.key, ""}}; }

    /// The first name of a column that shows the encoding; empty if none does.
    std::string tellingHeading(std::string_view top) const {
        const std::optional<Layout> layout = layoutIfAny(splitText(top, separator_), resolved);
        for (const std::string& heading : layout ? layout->header : Names()) {
            if (!isPlainAscii(heading)) return heading;
        }
        return {};
    }

    /// A cell of data may be somebody's name, so it gets a notice of its own, which reports leave out.
    void sayGuess(const std::string& heading) {
        guessUnsaid_ = false;
        const auto say = [&](std::string text, std::string code) {
            notices.push_back(
                {Notice::Level::Info, Notice::Topic::Data, std::move(text), std::move(code), otherEncoding()});
        };
        const std::string encoding = resolved.text(kImportEncoding);
        if (!heading.empty()) {
            say(phrase("The text encoding was guessed to be {}, in which a column is named \"{}\". If that is garbled, "
                       "the guess is wrong.",
                       encoding, shortened(heading, kQuotedCellLength)),
                "guessed-encoding");
            return;
        }
        say(phrase("The text encoding was guessed to be {}.", encoding), "guessed-encoding");
        if (const std::string_view cell = firstTellingCell(pending_); !cell.empty()) {
            say(phrase("In {}, a cell reads \"{}\". If that is garbled, the guess is wrong.", encoding,
                       shortened(cell, kQuotedCellLength)),
                "guessed-encoding-cell");
        }
    }

    void decodeAs(const std::string& encoding) {
        decoder_.emplace(encoding.c_str());
        if (!decoder_->isValid())
            throw InputError(phrase("\"{}\" is not a known text encoding, such as UTF-8 or windows-1252.", encoding),
                             "unknown-encoding", otherEncoding());
        resolved.set(kImportEncoding, encoding);
    }

    /// The encoding stays open for as long as the text is ASCII.
    void fill() {
        const std::size_t kept = pending_.size();
        const qint64 start = file_->pos();
        pending_.reserve(kept + kChunkBytes + 4096);
        pending_.resize(kept + kChunkBytes);
        const qint64 read = file_->read(pending_.data() + kept, kChunkBytes);
        if (read < 0)
            throw InputError(phrase("The file cannot be read: {}.", file_->errorString().toStdString()),
                             "unreadable-file");
        pending_.resize(kept + read);
        // To the end of the line, so that no character is cut in two.
        pending_ += file_->readLine(4096).toStdString();
        const QByteArrayView fresh = QByteArrayView(pending_).sliced(static_cast<qsizetype>(kept));
        const std::string_view bytes(fresh.data(), fresh.size());
        if (!decoder_ && isPlainAscii(bytes)) return;
        const bool utf8 = fresh.isValidUtf8() && bytes.find('\0') == std::string_view::npos;
        if (!decoder_) {
            decodeAs(utf8 ? "UTF-8" : detectEncoding(tellingLines(file_->fileName(), start, context_)));
            const bool byteOrderMark = start == 0 && QStringConverter::encodingForData(fresh).has_value();
            guessUnsaid_ = !utf8 && !byteOrderMark;
        }
        if (!utf8 || std::string_view(decoder_->name()) != "UTF-8")
            pending_.replace(kept, bytes.size(), QString((*decoder_)(fresh)).toStdString());
    }

    std::unique_ptr<QFile> file_;
    RunContext context_;
    std::optional<QStringDecoder> decoder_;
    bool guessUnsaid_ = false;
    std::string separator_;
    std::string pending_;
};

}  // namespace

std::unique_ptr<Source> openText(std::unique_ptr<QFile> file, const Settings& settings, const RunContext& context) {
    return std::make_unique<TextSource>(std::move(file), settings, context);
}

}  // namespace tessera
