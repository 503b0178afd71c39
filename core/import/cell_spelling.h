#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/text.h"

// The characters and words that values are spelt with. The importer and the SQL both read by these tables.
namespace tessera::spelling {

/// One spelling, and the one that it stands for.
struct Variant {
    std::string_view written;
    std::string_view meant;
};

inline constexpr std::string_view kDigits = "0123456789";
inline constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
/// No number or date has more characters.
inline constexpr std::size_t kLongestValue = 400;

/// Typeset spaces and signs, and what East Asian keyboards type at full width.
inline constexpr auto kTwinCharacters = std::to_array<Variant>(
    {{"\u00A0", " "}, {"\u202F", " "}, {"\u2009", " "}, {"\u3000", " "}, {"\u2212", "-"}, {"\u2013", "-"},
     {"\u2019", "'"}, {"０", "0"},     {"１", "1"},     {"２", "2"},     {"３", "3"},     {"４", "4"},
     {"５", "5"},     {"６", "6"},     {"７", "7"},     {"８", "8"},     {"９", "9"},     {"＄", "$"},
     {"％", "%"},     {"（", "("},     {"）", ")"},     {"＋", "+"},     {"，", ","},     {"－", "-"},
     {"．", "."},     {"／", "/"},     {"：", ":"}});

/// In lower case. Among numbers or dates these too say that there is no value.
inline constexpr auto kMissingAmongValues = std::to_array<std::string_view>(
    {"na",      "n/a",     "n.a.",    "nan",   "nat",   "null",   "none",    "nil", "-",
     "--",      "–",       "—",       "?",     ".",     "k.a.",   "missing", "n/d", "unknown",
     "(blank)", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!",  "#nv", "0000-00-00"});

// Numbers.

/// A spreadsheet's export puts it before whatever might run as a formula.
inline constexpr char kGuard = '\'';
/// What may stand around a unit, before and after the digits.
inline constexpr std::string_view kSignsBefore = " -+(";
inline constexpr std::string_view kSignsAfter = " -)";
/// The signs alone, with # for the digits.
inline constexpr auto kPositiveSigns = std::to_array<std::string_view>({"#", "+#"});
inline constexpr auto kNegativeSigns = std::to_array<std::string_view>({"-#", "#-", "(#)"});
/// They group thousands in either format.
inline constexpr std::string_view kGroupMarks = "' ";
inline constexpr std::string_view kPercent = "%";
inline constexpr int kPercentPower = -2;

/// A sign that several currencies use stays a sign.
inline constexpr auto kCurrencySigns = std::to_array<Variant>(
    {{"$", "$"},      {"¥", "¥"},     {"￥", "¥"},    {"kr", "kr"},   {"kr.", "kr"},  {"Rs", "Rs"},    {"Rs.", "Rs"},
     {"€", "EUR"},    {"£", "GBP"},   {"￡", "GBP"},  {"US$", "USD"}, {"R$", "BRL"},  {"A$", "AUD"},   {"AU$", "AUD"},
     {"C$", "CAD"},   {"CA$", "CAD"}, {"HK$", "HKD"}, {"NZ$", "NZD"}, {"MX$", "MXN"}, {"NT$", "TWD"},  {"S$", "SGD"},
     {"₹", "INR"},    {"₩", "KRW"},   {"원", "KRW"},  {"₽", "RUB"},   {"руб", "RUB"}, {"руб.", "RUB"}, {"₺", "TRY"},
     {"₴", "UAH"},    {"₪", "ILS"},   {"₫", "VND"},   {"฿", "THB"},   {"₦", "NGN"},   {"₱", "₱"},      {"元", "CNY"},
     {"RMB", "CNY"},  {"CN¥", "CNY"}, {"円", "JPY"},  {"JP¥", "JPY"}, {"zł", "PLN"},  {"Kč", "CZK"},   {"Rp", "IDR"},
     {"SFr.", "CHF"}, {"Skr", "SEK"}, {"Nkr", "NOK"}, {"Dkr", "DKK"}});

/// The ISO codes of the currencies in common use, in order.
const Names& currencyCodes();

/// What else a number must have for a letter to multiply it: 12B is a house, and 1.8m a length.
enum class Needs : std::uint8_t { Nothing, MarkOrCurrency, Currency };

struct Multiplier {
    std::string_view word;
    int power = 0;
    Needs needs = Needs::Nothing;
};

inline constexpr auto kMultipliers = std::to_array<Multiplier>({{"k", 3},
                                                                {"K", 3},
                                                                {"Tsd.", 3},
                                                                {"万", 4},
                                                                {"M", 6},
                                                                {"m", 6, Needs::Currency},
                                                                {"MM", 6, Needs::Currency},
                                                                {"mn", 6, Needs::MarkOrCurrency},
                                                                {"mln", 6},
                                                                {"Mio", 6},
                                                                {"Mio.", 6},
                                                                {"million", 6},
                                                                {"亿", 8},
                                                                {"億", 8},
                                                                {"B", 9, Needs::MarkOrCurrency},
                                                                {"b", 9, Needs::Currency},
                                                                {"bn", 9},
                                                                {"Bn", 9},
                                                                {"Mrd", 9},
                                                                {"Mrd.", 9},
                                                                {"billion", 9}});
/// These may follow a multiplier without a space, as in 30k€.
inline constexpr auto kGluedCurrencies = std::to_array<std::string_view>({"€", "$", "£", "元", "円"});

// Dates.

inline constexpr auto kMonthNames =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"});
inline constexpr auto kDayNames =
    std::to_array<std::string_view>({"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});
/// A name may be cut down to this many letters.
inline constexpr std::size_t kShortestName = 3;
inline constexpr auto kOrdinals = std::to_array<std::string_view>({"st", "nd", "rd", "th"});
inline constexpr auto kDateMarks = std::to_array<std::string_view>({"-", "/", ".", " ", ",", "年", "月", "日"});
/// Between full stops, fewer digits are a version such as 1.2.10.
inline constexpr std::size_t kFewestDottedDigits = 6;
inline constexpr int kFirstYear = 1000;
/// Without a day, other numbers are no years.
inline constexpr int kFirstYearOfMonths = 1900;
inline constexpr int kLastYearOfMonths = 2100;
/// A time zone's name has at most so many letters, and is followed by these characters only.
inline constexpr std::size_t kLongestZone = 4;
inline constexpr std::string_view kOffsetCharacters = "+-:0123456789 ";

inline constexpr int kSecondsPerDay = 86400;
/// A spreadsheet's count of days has so many digits, and this value on 1970-01-01.
inline constexpr std::size_t kSerialDigits = 5;
inline constexpr int kSerialOf1970 = 25569;
/// 20250304.
inline constexpr std::size_t kCompactDigits = 8;
/// Unix seconds have one of these counts of digits from 1973 on. Each finer unit has three more.
inline constexpr std::array<std::size_t, 2> kUnixDigits{9, 10};
inline constexpr std::array<std::size_t, 4> kSubsecondDigits{0, 3, 6, 9};

}  // namespace tessera::spelling
