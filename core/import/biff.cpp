#include "core/import/biff.h"

#include <QtEndian>
#include <algorithm>

#include "core/import/workbook.h"

namespace tessera {
namespace {

constexpr std::size_t kBiffHeaderBytes = 4;
constexpr std::uint16_t kBiffContinue = 0x003C;

// The flags before a text.
constexpr int kTextIsWide = 0x01;
constexpr int kTextHasPhonetics = 0x04;
constexpr int kTextHasRuns = 0x08;
constexpr std::size_t kTextRunBytes = 4;

}  // namespace

BiffRecords::BiffRecords(std::string_view stream, std::size_t offset)
    : rest_(stream.substr(std::min(offset, stream.size()))) {}

std::uint16_t BiffRecords::next() {
    if (rest_.size() < kBiffHeaderBytes) refuseDamagedWorkbook();
    const auto type = qFromLittleEndian<std::uint16_t>(rest_.data());
    const auto length = qFromLittleEndian<std::uint16_t>(rest_.data() + sizeof type);
    if (rest_.size() < kBiffHeaderBytes + length) refuseDamagedWorkbook();
    fields_ = rest_.substr(kBiffHeaderBytes, length);
    rest_.remove_prefix(kBiffHeaderBytes + length);
    return type;
}

bool BiffRecords::atEndOfRecord() const { return fields_.empty() && BiffRecords(*this).next() != kBiffContinue; }

void BiffRecords::enterContinuation() {
    while (fields_.empty()) {
        if (next() != kBiffContinue) refuseDamagedWorkbook();
    }
}

std::uint8_t BiffRecords::byte() {
    enterContinuation();
    const auto value = static_cast<std::uint8_t>(fields_.front());
    fields_.remove_prefix(1);
    return value;
}

std::uint64_t BiffRecords::whole(int size) {
    std::uint64_t value = 0;
    for (int place = 0; place < size; ++place) value |= std::uint64_t{byte()} << (8 * place);
    return value;
}

void BiffRecords::skip(std::size_t count) {
    for (; count > 0; --count) byte();
}

QByteArray BiffRecords::bytes(int count) {
    QByteArray read(count, Qt::Uninitialized);
    for (char& c : read) c = static_cast<char>(byte());
    return read;
}

QString BiffRecords::unicodeText(int length) {
    // Some writers leave out the flags of an empty text.
    if (length == 0 && atEndOfRecord()) return {};
    int flags = byte();
    const std::size_t runs = (flags & kTextHasRuns) != 0 ? word() : 0;
    const std::size_t phoneticBytes = (flags & kTextHasPhonetics) != 0 ? doubleWord() : 0;
    QString text(length, Qt::Uninitialized);
    for (QChar& character : text) {
        // Each continuation says afresh how wide its characters are.
        if (fields_.empty()) flags = byte();
        character = QChar((flags & kTextIsWide) != 0 ? word() : std::uint16_t{byte()});
    }
    skip(runs * kTextRunBytes + phoneticBytes);
    return text;
}

}  // namespace tessera
