#pragma once

#include <QString>
#include <cstdint>
#include <string_view>

namespace tessera {

/// Walks the records of an xls workbook's stream (BIFF). A record is its type, its length and its fields; a long one
/// goes on in CONTINUE records. Reading past the end of either throws InputError.
class BiffRecords {
public:
    BiffRecords(std::string_view stream, std::size_t offset);

    /// Moves to the next record, and gives its type.
    std::uint16_t next();
    /// How many bytes of the stream lie beyond the record.
    std::size_t bytesAfter() const { return rest_.size(); }
    /// How many bytes of the record are unread, not counting its continuations.
    std::size_t left() const { return fields_.size(); }
    bool atEndOfRecord() const;

    std::uint8_t byte();
    std::uint16_t word() { return static_cast<std::uint16_t>(whole(2)); }
    std::uint32_t doubleWord() { return static_cast<std::uint32_t>(whole(4)); }
    std::uint64_t quadWord() { return whole(8); }
    void skip(std::size_t count);

    /// The text of BIFF8 that follows a count of its characters.
    QString unicodeText(int length);
    QByteArray bytes(int count);

private:
    std::uint64_t whole(int size);
    void enterContinuation();

    std::string_view rest_;
    std::string_view fields_;
};

}  // namespace tessera
