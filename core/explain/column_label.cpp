#include "core/explain/column_label.h"

#include <algorithm>
#include <map>

#include "core/table/vocabulary.h"

namespace tessera {
namespace {

const std::map<std::string, std::string> kAbbreviations{{"acct", "account"},
                                                        {"addr", "address"},
                                                        {"amt", "amount"},
                                                        {"aov", "average order value"},
                                                        {"avg", "average"},
                                                        {"bal", "balance"},
                                                        {"cat", "category"},
                                                        {"cc", "credit card"},
                                                        {"cmp", "campaign"},
                                                        {"cnt", "count"},
                                                        {"ct", "count"},
                                                        {"cust", "customer"},
                                                        {"dept", "department"},
                                                        {"desc", "description"},
                                                        {"dob", "date of birth"},
                                                        {"dt", "date"},
                                                        {"educ", "education"},
                                                        {"freq", "frequency"},
                                                        {"hh", "household"},
                                                        {"inc", "income"},
                                                        {"max", "maximum"},
                                                        {"min", "minimum"},
                                                        {"mnt", "amount"},
                                                        {"mo", "months"},
                                                        {"mth", "month"},
                                                        {"nbr", "number"},
                                                        {"num", "number"},
                                                        {"pct", "percent"},
                                                        {"prev", "previous"},
                                                        {"prod", "product"},
                                                        {"prods", "products"},
                                                        {"pts", "points"},
                                                        {"qty", "quantity"},
                                                        {"qual", "qualifying"},
                                                        {"rev", "revenue"},
                                                        {"tot", "total"},
                                                        {"trans", "transactions"},
                                                        {"txn", "transaction"},
                                                        {"txns", "transactions"},
                                                        {"wk", "week"},
                                                        {"yr", "year"},
                                                        {"yrs", "years"}};

const std::map<std::string, std::string> kWholeNames{
    {"year birth", "year of birth"}, {"date birth", "date of birth"}, {"date customer", "date of joining"}};

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isSmall(char c) { return c >= 'a' && c <= 'z'; }
bool isCapital(char c) { return c >= 'A' && c <= 'Z'; }

Names wordsAsTyped(const std::string& column) {
    std::string spaced;
    for (std::size_t i = 0; i < column.size(); ++i) {
        const char before = i == 0 ? ' ' : column[i - 1];
        const char c = column[i];
        const bool inWord = i > 1 && isSmall(before) && isSmall(column[i - 2]);
        if ((isCapital(c) && isSmall(before)) || (isDigit(c) && inWord) || (isSmall(c) && isDigit(before)))
            spaced += ' ';
        spaced += c == '_' ? ' ' : c;
    }
    return split(spaced, ' ');
}

/// Short words in capitals are initials, such as TV, unless the whole name shouts.
std::string speltOut(const std::string& word, bool shouts) {
    constexpr std::size_t kLongestInitials = 3;
    const std::string lower = lowerCase(word);
    if (kAbbreviations.contains(lower)) return kAbbreviations.at(lower);
    if (lower == "kidhome" || lower == "teenhome") return lower == "kidhome" ? "children at home" : "teenagers at home";
    if (word != upperCase(word)) return uncapitalised(word);
    static const Names kShortWords = split("age day end of per sum to in at by on add pay fee job new sex", ' ');
    const bool isWord = word.size() > kLongestInitials ? std::ranges::none_of(word, isDigit)
                                                       : std::ranges::count(kShortWords, lower) > 0;
    return shouts && isWord ? join(Words(lower).all(), " ") : word;
}

}  // namespace

std::string labelOf(const std::string& column, const NameMap& labels) {
    if (labels.contains(column)) return labels.at(column);
    Names words = wordsAsTyped(column);
    // A sentence, such as a survey's question, is in words already.
    constexpr std::size_t kWordsOfSentence = 5;
    if (words.empty() || split(column, ' ').size() >= kWordsOfSentence) return column;
    const std::string first = lowerCase(words[0]);
    const bool shouts = column == upperCase(column) || column.find('_') != std::string::npos;
    for (std::string& word : words) word = speltOut(word, shouts);

    if (words.size() > 1 && first == "mnt") words[0] = "spend on";
    if (words.size() > 1 && (first == "num" || first == "n" || first == "nbr") && words[1] != "of")
        words[0] = "number of";
    if (words.size() > 2 && (words.back() == "month" || words.back() == "year") && words[0] == "number of" &&
        words.end()[-2] != "per")
        words.back() = "a " + words.back();
    const std::string label = join(words, " ");
    return capitalised(kWholeNames.contains(label) ? kWholeNames.at(label) : label);
}

}  // namespace tessera
