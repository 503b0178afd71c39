#include "core/explain/predicates.h"

#include <algorithm>
#include <regex>

#include "core/table/vocabulary.h"

namespace tessera {
namespace {

/// The words before the first preposition.
std::string headOfLabel(const std::string& label) {
    std::size_t end = label.size();
    for (const char* link : {" at ", " since ", " of ", " between ", " in ", " on ", " a ", " per ", " to ", " ("})
        end = std::min(end, label.find(link));
    return label.substr(0, end);
}

bool isAdjective(const std::string& word) {
    static const std::regex kAdjective(
        ".*[a-z]{2}(ive|ous|ful|ient|able|less|ening|sting)|cheap|fast|slow|good|bad|modern|fun|clean|safe|fair|"
        ".*(mmy|icy|asy|sty|thy|ndly|ndy|ppy|shy)");
    return std::regex_match(word, kAdjective);
}

}  // namespace

YesOrNo YesOrNo::of(const std::string& label) {
    constexpr std::size_t kLongestThing = 4;
    constexpr std::size_t kLongestWord = 30;
    const Names words = split(label, ' ');
    if (words.empty() || words.size() > kLongestThing || label.ends_with('?')) return {Kind::Question, label};
    const std::string first = lowerCase(words[0]);
    const std::string rest = join({words.begin() + 1, words.end()}, " ");
    if (!rest.empty() && (first == "is" || first == "are")) return {Kind::Quality, rest};
    if (!rest.empty() && (first == "wants" || first == "want")) return {Kind::Wish, rest};
    if (!rest.empty() && (first == "has" || first == "have" || first == "owns" || first == "uses"))
        return {Kind::Possession, rest};
    if (first == "senior" || (rest.empty() && (first == "active" || first == "married" || first == "retired" ||
                                               first == "employed" || first == "online" || first == "domestic")))
        return {Kind::Quality, first};
    if (rest.empty() && first.size() < kLongestWord && isAdjective(first)) return {Kind::Opinion, first};
    return {Kind::Possession, uncapitalised(label)};
}

std::string YesOrNo::predicate(bool yes) const {
    switch (kind) {
        case Kind::Wish:
            return yes ? phrase("want {}", subject) : phrase("want no {}", subject);
        case Kind::Quality:
            return yes ? phrase("are {}", subject) : phrase("are not {}", subject);
        case Kind::Opinion:
            return yes ? phrase("say \"{}\"", subject) : phrase("do not say \"{}\"", subject);
        case Kind::Question:
            return yes ? phrase("answer yes to \"{}\"", subject) : phrase("answer no to \"{}\"", subject);
        case Kind::Possession:
            break;
    }
    return yes ? phrase("have {}", subject) : phrase("have no {}", subject);
}

bool isPlural(const std::string& label) {
    const std::string head = headOfLabel(label);
    return head.ends_with("children") || (head.ends_with('s') && !head.ends_with("ss") && !head.ends_with("us"));
}

std::string singular(const std::string& label) {
    if (!isPlural(label)) return label;
    const std::string head = headOfLabel(label);
    for (const auto& [many, one] : {std::pair<std::string_view, const char*>("children", "child"),
                                    {"ies", "y"},
                                    {"ches", "ch"},
                                    {"xes", "x"},
                                    {"s", ""}}) {
        if (head.ends_with(many)) return head.substr(0, head.size() - many.size()) + one + label.substr(head.size());
    }
    return label;
}

std::string withVerb(const std::string& label) {
    return isPlural(label) ? phrase("{} are", label) : phrase("{} is", label);
}

std::optional<bool> saysYes(const std::string& level) {
    // F alone is as often female as false.
    const Words words(level);
    if (words.spell(Term::Yes)) return true;
    return words.spell(Term::No) && lowerCase(level) != "f" ? std::optional(false) : std::nullopt;
}

}  // namespace tessera
