#include <algorithm>
#include <set>

#include "core/schema/guess.h"

namespace tessera {

Names guessPlaceholders(const Column& customers, const Labels& orders) {
    const Column ids = customers.asIds();
    const Categories& categories = ids.categories();
    // Orders, as far as neighbouring lines tell them apart.
    Categories byOrder{{}, categories.levels};
    byOrder.codes.reserve(categories.codes.size());
    for (std::size_t line = 0; line < categories.codes.size(); ++line) {
        if (line == 0 || orders.empty() || orders[line] != orders[line - 1])
            byOrder.codes.push_back(categories.codes[line]);
    }
    constexpr Index kSuspects = 20;
    constexpr Index kPeers = 3;
    const auto busiest = commonLevels(byOrder, kSuspects);
    const auto isFiller = [](double id) {
        return id <= 0 || (id >= 999 && fmt::format("{}", id).find_first_not_of('9') == std::string::npos);
    };
    double lowest = kInfinity;
    double highest = -kInfinity;
    Index withDigits = 0;
    for (const std::string& level : categories.levels) {
        withDigits += toInt(level.find_first_of("0123456789") != std::string::npos);
        if (const auto id = plainNumber(level); id && !isFiller(*id))
            std::tie(lowest, highest) = std::pair(std::min(lowest, *id), std::max(highest, *id));
    }
    std::set<std::string> found(wordsFor(Term::Guest).begin(), wordsFor(Term::Guest).end());
    // Fillers that lie outside the ids' own range are nobody, whether or not this file has them yet.
    if (lowest > 1) found.insert("0");
    if (std::ranges::count(categories.levels, "-2") == 0) found.insert("-1");
    for (std::string nines = "999"; nines.size() <= 12; nines += '9') {
        if (*plainNumber(nines) > 3 * highest) found.insert(nines);
    }
    for (const LevelCount& suspect : busiest) {
        const std::string lower = asciiLowerCase(suspect.level);
        const bool wordy = lower.find_first_of("0123456789") == std::string::npos;
        const Words words(lower.substr(0, lower.find('@')));
        const auto id = plainNumber(lower);
        const bool odd =
            id ? isFiller(*id)
               : wordy && 10 * withDigits > 9 * std::ssize(categories.levels) && lower.find('@') == std::string::npos;
        const bool crowd = suspect.count > 3 * busiest[std::min(kPeers, std::ssize(busiest) - 1)].count;
        const bool zeros = lower.size() > 1 && lower.find_first_not_of("0-") == std::string::npos && lowest > 1;
        const bool guest = words.spell(Term::Guest) ||
                           (words.startsWith(Term::Guest) && words.areAll({Term::Guest, Term::Customer, Term::Order}));
        if ((wordy && guest) || (odd && crowd) || zeros) found.insert(lower);
    }
    return {found.begin(), found.end()};
}

}  // namespace tessera
