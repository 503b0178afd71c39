#include "core/schema/scales.h"

#include <map>
#include <regex>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

constexpr int kFewestSteps = 3;

/// Only their order within one scale matters.
const std::map<double, std::string_view> kStepWords{
    {-3, "never none terrible awful daily"},
    {-2,
     "disagree dissatisfied unsatisfied unhappy unlikely unimportant unfavorable unfavourable unfavorably unfavourably "
     "bad poor "
     "difficult low small rarely seldom weekly bronze basic"},
    {-1, "occasionally fortnightly"},
    {0, "neither neutral undecided medium average fair moderate ok okay sometimes monthly silver standard"},
    {1, "quarterly"},
    {2,
     "agree satisfied happy likely important favorable favourable favorably favourably good well easy high large often "
     "frequently yearly annually gold premium"},
    {4, "excellent usually platinum"},
    {5, "always diamond"}};
const std::map<double, std::string_view> kDegreeWords{{0.4, "slightly"},
                                                      {0.6, "somewhat rather fairly moderately"},
                                                      {0.8, "quite mostly"},
                                                      {1.4, "very"},
                                                      {1.7, "strongly extremely completely totally highly"}};

double valueOfWord(const std::map<double, std::string_view>& table, const std::string& word) {
    for (const auto& [value, words] : table) {
        if (std::ranges::count(split(words, ' '), word) > 0) return value;
    }
    return kMissing;
}

double placeByWords(const std::string& level) {
    const Names words = wordsOf(level);
    const auto says = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    double step = kMissing;
    double degree = 1;
    for (const std::string& word : words) {
        if (std::isnan(step)) step = valueOfWord(kStepWords, word);
        if (const double own = valueOfWord(kDegreeWords, word); !std::isnan(own)) degree = own;
    }
    // "Not at all likely" lies beyond "not likely", and "not very likely" short of it.
    if (says("not")) return -step * (says("all") ? 2 : 1 / degree);
    return step * degree;
}

/// By the number that opens it; "under 18" comes just before "18-24", and "over 65" just after.
double placeByNumber(const std::string& level) {
    static const std::regex kOpening(
        R"(^(under|below|less than|up to|<=?|over|above|more than|>=?)? ?(?:\$|€|£)?([-+]?\d[\d,]*(?:\.\d+)?)(k\b|m\b)?)");
    constexpr double kNudge = 1e-3;
    std::smatch parts;
    if (!std::regex_search(level, parts, kOpening)) return kMissing;
    const double unit = parts[3] == "k" ? 1e3 : parts[3] == "m" ? 1e6 : 1;
    const double value = unit * plainNumber(replaced(replaced(parts[2].str(), ",", ""), "+", "")).value_or(kMissing);
    if (!parts[1].matched) return value;
    return value + (std::string_view("ubl<").find(parts[1].str()[0]) == std::string_view::npos ? kNudge : -kNudge);
}

bool isNoAnswer(const std::string& level) {
    const Words words(level);
    return level.empty() || words.spell(Term::NoAnswer) || words.spell(Term::Guest) || level.ends_with("(n/a)");
}

}  // namespace

std::vector<double> ranksOnScale(const Names& levels) {
    constexpr int kLongestAnswer = 80;
    const auto answers = levels.size() - std::ranges::count_if(levels, isNoAnswer);
    for (const auto placeOf : {placeByNumber, placeByWords}) {
        std::vector<double> places;
        for (const std::string& level : levels) places.push_back(placeOf(lowerCase(shortened(level, kLongestAnswer))));
        const auto sorted = sortedValues(places);
        bool complete = answers >= kFewestSteps && std::ranges::adjacent_find(sorted) == sorted.end();
        for (std::size_t i = 0; i < levels.size(); ++i) {
            complete = complete && (!std::isnan(places[i]) || isNoAnswer(levels[i]));
            if (!std::isnan(places[i]))
                places[i] = toReal(std::ranges::lower_bound(sorted, places[i]) - sorted.begin());
        }
        if (complete) return places;
    }
    return {};
}

}  // namespace tessera
