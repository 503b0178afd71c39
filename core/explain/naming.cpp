#include "core/explain/naming.h"

#include <cmath>
#include <set>

#include "core/base/labels.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

/// A level names a segment only if much of the segment has it.
double namingStrength(const Trait& trait, int segment) {
    const Trait::Figures& figures = trait.segments[segment];
    if (trait.kind == Trait::Kind::Share) return figures.effect * (figures.mean >= 0.5 ? 0.9 : 0.3);
    if (trait.kind == Trait::Kind::Flag && (figures.effect > 0) != (figures.mean > 0.5))
        return 0.3 * std::abs(figures.effect);
    return std::abs(figures.effect);
}

std::string phraseFor(const Trait& trait, bool high, bool strong) {
    const std::string label = uncapitalised(shortened(trait.label, 30));
    const std::string level = lowerCase(trait.level);
    if (trait.kind == Trait::Kind::Date) return high ? phrase("Recent {}", label) : phrase("Early {}", label);
    if (trait.kind == Trait::Kind::Flag || level == "yes" || level == "true" || level == "no" || level == "false") {
        return high != (level == "no" || level == "false") ? phrase("With {}", label) : phrase("Without {}", label);
    }
    if (trait.kind == Trait::Kind::Share)
        return capitalised(high ? phrase("{}: {}", label, shortened(trait.level, 24))
                                : phrase("{}: not {}", label, shortened(trait.level, 24)));
    if (high) return strong ? phrase("High {}", label) : phrase("Higher {}", label);
    return strong ? phrase("Low {}", label) : phrase("Lower {}", label);
}

/// A level that is a word of its own goes before its column: "Monthly contract".
std::string phraseForName(const Trait& trait, int segment) {
    constexpr std::size_t kShortestWord = 3;
    const std::string level = lowerCase(trait.level);
    if (trait.segments[segment].effect <= 0 || level.size() < kShortestWord ||
        level.find_first_of("0123456789") != std::string::npos || Words(level).areAll({Term::Yes, Term::No}))
        return traitPhrase(trait, segment);
    const std::string label = uncapitalised(shortened(trait.label, 30));
    const bool namesColumn = std::ranges::any_of(
        wordsOf(label), [&](const std::string& word) { return std::ranges::count(wordsOf(level), word) > 0; });
    return capitalised(shortened(trait.level, 24) + (namesColumn ? "" : " " + label));
}

/// A name that already says "high spend" gains the figure, and not "higher spend".
std::string nameToldApart(const std::string& name, const Trait& trait, int segment, bool higher) {
    const std::string label = uncapitalised(shortened(trait.label, 30));
    const bool measured = trait.kind == Trait::Kind::Number || trait.kind == Trait::Kind::Date;
    if (!measured || name.find(" " + label) == std::string::npos)
        return name + ", " + uncapitalised(phraseFor(trait, higher, false));
    const std::string typical = trait.spelt(trait.segments[segment].median);
    return name.ends_with(label) ? phrase("{} (about {})", name, typical)
                                 : phrase("{} ({} about {})", name, label, typical);
}

std::string evidenceFor(const Trait& trait, int segment) {
    const Trait::Figures& own = trait.segments[segment];
    const std::string label = uncapitalised(trait.label);
    if (trait.kind == Trait::Kind::Share || trait.kind == Trait::Kind::Flag) {
        return phrase("{} have {} ({} overall)", trait.spelt(own.mean), uncapitalised(trait.title()),
                      trait.spelt(trait.base.mean));
    }
    if (trait.spelt(own.median) == trait.spelt(trait.base.median))
        return phrase("average {} {} ({} overall)", label, trait.spelt(own.mean), trait.spelt(trait.base.mean));
    return phrase("typical {} {} ({} overall)", label, trait.spelt(own.median), trait.spelt(trait.base.median));
}

}  // namespace

std::vector<const Trait*> distinguishingTraits(const std::vector<Trait>& traits, int segment, std::size_t most) {
    std::vector<const Trait*> picked;
    std::set<std::string> said;
    for (const auto i : orderBy(std::ssize(traits), [&](int t) { return -namingStrength(traits[t], segment); })) {
        const Trait& trait = traits[i];
        if (picked.size() == most || (!picked.empty() && namingStrength(trait, segment) < 0.25)) break;
        if (std::isnan(trait.segments[segment].mean)) continue;
        // Columns often repeat one fact under a long level, such as "No internet service".
        if (!trait.input || (trait.level.size() > 8 && std::ranges::any_of(picked, [&](const Trait* other) {
                                 return other->segments[segment].mean == trait.segments[segment].mean;
                             })))
            continue;
        if (said.insert(trait.column).second) picked.push_back(&trait);
    }
    return picked;
}

std::string traitPhrase(const Trait& trait, int segment) {
    const double effect = trait.segments[segment].effect;
    return phraseFor(trait, effect > 0, std::abs(effect) > 0.6);
}

std::vector<Wording> wordingFromProfile(const std::vector<Trait>& traits, int k) {
    std::vector<Wording> wordings(k);
    for (int segment = 0; segment < k; ++segment) {
        Names phrases;
        Names facts;
        for (const Trait* trait : distinguishingTraits(traits, segment, 3)) {
            if (phrases.size() < 2)
                phrases.push_back(phrases.empty() ? phraseForName(*trait, segment)
                                                  : uncapitalised(phraseForName(*trait, segment)));
            facts.push_back(evidenceFor(*trait, segment));
        }
        wordings[segment] = {phrases.empty() ? (k > 1 ? phrase("A few customers") : phrase("Everyone")) : join(phrases),
                             facts.empty() ? "" : capitalised(join(facts, "; ")) + "."};
        // The same facts in another order are the same name, which makeNamesDistinct() then mends.
        for (const Wording& earlier : std::span(wordings).first(segment)) {
            if (std::ranges::is_permutation(split(lowerCase(earlier.name), ','),
                                            split(lowerCase(wordings[segment].name), ',')))
                wordings[segment].name = earlier.name;
        }
    }
    return wordings;
}

void makeNamesDistinct(std::vector<Wording>& wordings, const std::vector<Trait>& traits) {
    for (int round = 0; round < 3; ++round) {
        const std::vector<Wording> before = wordings;
        for (int a = 0; a < countOf(before); ++a) {
            int twin = 0;
            while (twin < countOf(before) && (twin == a || before[twin].name != before[a].name)) ++twin;
            if (twin == countOf(before)) continue;
            const auto gap = [&](int t) {
                const bool sayable = traits[t].input && !std::isnan(traits[t].segments[a].mean) &&
                                     (traits[t].kind != Trait::Kind::Share ||
                                      traits[t].segments[a].effect > traits[t].segments[twin].effect);
                return sayable ? traits[t].segments[a].effect - traits[t].segments[twin].effect : 0;
            };
            const int telling = argMax(std::ssize(traits), [&](int t) { return std::abs(gap(t)); });
            wordings[a].name = round < 2 && !traits.empty() && gap(telling) != 0
                                   ? nameToldApart(before[a].name, traits[telling], a, gap(telling) > 0)
                                   : fmt::format("{} ({})", before[a].name, a + 1);
        }
    }
}

}  // namespace tessera
