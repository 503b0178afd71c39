#pragma once

#include <cstdint>

#include "core/base/text.h"

// The one table of what words mean, in the names of columns and in their cells. It has the second say: values have
// the first.
namespace tessera {

enum class Term : std::uint8_t {
    // Who and what a column is about.
    Customer,
    Order,
    Payment,
    Line,
    Search,
    Product,
    Description,
    Discount,
    // What it holds.
    Id,
    Serial,
    Code,
    Postcode,
    Name,
    /// The "first" of "first name", or the "billing" of "billing address".
    NamePart,
    Person,
    Contact,
    Email,
    Date,
    Timestamp,
    Birth,
    Year,
    Elapsed,
    Weekday,
    Hour,
    Grouping,
    Outcome,
    /// An outcome that a business wants less of.
    Loss,
    Earlier,
    Prediction,
    Score,
    Segmentation,
    Status,
    Type,
    Choice,
    Measure,
    // Money.
    Revenue,
    Amount,
    Total,
    Latest,
    Purchases,
    Cost,
    Subtotal,
    Net,
    Price,
    Quantity,
    Charge,
    Converted,
    Currency,
    Rate,
    Count,
    // When, other than at the order.
    OtherEvent,
    /// The "to" of "spend to date".
    Until,
    // The flights of a search.
    Convenience,
    Stay,
    // In cells.
    Yes,
    No,
    GivenName,
    Street,
    Guest,
    Sale,
    Refund,
    Return,
    Failed,
    Reversed,
    NoAnswer,
    Ending,
    Negation,
    MonthName,
    DayName,
    Never,
    Unlimited,
    TotalsLabel,
    Everyone,
    /// Whole names of the columns that survey tools add.
    Paradata,
};

/// In lower case and without accents.
const Names& wordsFor(Term term);

/// A name, or a short cell, taken apart. Words that are glued together, as in ORDERDATE or Kundennummer, are told apart
/// where the vocabulary knows every part.
class Words {
public:
    explicit Words(std::string_view text);

    bool has(Term term) const;
    bool hasAny(std::initializer_list<Term> terms) const;
    bool startsWith(Term term) const;
    bool endsWith(Term term) const;
    /// There are words, and each is one of the terms.
    bool areAll(std::initializer_list<Term> terms) const;
    /// All the words together are one entry, such as "don't know".
    bool spell(Term term) const;
    const Names& all() const { return words_; }

private:
    Names words_;
};

}  // namespace tessera
