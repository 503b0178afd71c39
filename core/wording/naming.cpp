#include "core/wording/naming.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/labels.h"
#include "core/wording/lexicon.h"
#include "core/wording/sentences.h"

namespace tessera {
namespace {

using Claims = std::vector<const Claim*>;

constexpr std::size_t kFewestWords = 2;
constexpr std::size_t kMostWords = 4;
constexpr std::size_t kClaimsTried = 14;
constexpr std::size_t kOtherNames = 4;
constexpr std::size_t kFactsTold = 3;
// A name's score is the strength of its claims, each after the first counting for less.
constexpr double kLaterClaim = 0.6;
constexpr double kCostOfWord = 0.08;
constexpr double kCostOfThirdClaim = 0.4;
/// For a name that is true of another segment too.
constexpr double kCostOfSharing = 1;
constexpr double kGivenStrength = 10;
/// Two traits whose effects across the segments have this cosine are one fact.
constexpr double kOneFact = 0.9;

bool isGiven(const Claim& claim) { return claim.strength == kGivenStrength; }

bool moveTogether(const Trait& a, const Trait& b) {
    double products = 0;
    double firstSquares = 0;
    double secondSquares = 0;
    for (std::size_t s = 0; s < a.segments.size(); ++s) {
        products += a.segments[s].effect * b.segments[s].effect;
        firstSquares += std::pow(a.segments[s].effect, 2);
        secondSquares += std::pow(b.segments[s].effect, 2);
    }
    return std::abs(products) > kOneFact * std::sqrt(firstSquares * secondSquares);
}

/// The lexicon knows the themes of its own measures. For the others, the figures tell.
bool sayTheSame(const Claim& a, const Claim& b) {
    if (mentions(a.words, b.words) && a.form != b.form && a.form != Claim::Form::Loose && b.form != Claim::Form::Loose)
        return true;
    if (a.words == b.words || (!a.theme.empty() && a.theme == b.theme)) return true;
    if (a.trait == nullptr || b.trait == nullptr || isGiven(a) || isGiven(b)) return false;
    return a.trait->column == b.trait->column ||
           (a.theme.empty() && b.theme.empty() && moveTogether(*a.trait, *b.trait));
}

/// Empty where the claims make no name that a person would say.
std::string nameOf(Claims claims, const std::string& people) {
    // Who they are comes before what they do, and what they say before what they do not.
    static const Names kFirstThemes{"age", "tenure", "recency", "income"};
    std::ranges::stable_sort(claims, {}, [](const Claim* claim) {
        return std::pair(std::ranges::find(kFirstThemes, claim->theme), claim->words.starts_with("not "));
    });
    const auto wordsIn = [&](Claim::Form form) {
        Names words;
        for (const Claim* claim : claims) {
            if (claim->form == form) words.push_back(claim->words);
        }
        return words;
    };
    const Names adjectives = wordsIn(Claim::Form::Adjective);
    const Names nouns = wordsIn(Claim::Form::Noun);
    const Names tails = wordsIn(Claim::Form::Tail);
    Names loose = wordsIn(Claim::Form::Loose);
    if (const Names opinions = wordsIn(Claim::Form::Opinion); !opinions.empty())
        loose.push_back(phrase("say {}", join(opinions)));
    if (nouns.size() > 1 || tails.size() > 1 || adjectives.size() > 2) return {};

    const std::string described = join(adjectives);
    const std::string withNoun =
        join(split(fmt::format("{} {} {}", described, nouns.empty() ? people : nouns[0], join(tails)), ' '), " ");
    Names parts = nouns.empty() ? Names{described, join(tails)} : Names{withNoun};
    std::ranges::copy(loose, std::back_inserter(parts));
    std::erase(parts, "");
    for (const std::string& name : {loose.empty() ? withNoun : "", join(parts)}) {
        const std::size_t words = split(name, ' ').size();
        if (words >= kFewestWords && words <= kMostWords) return capitalised(name);
    }
    return {};
}

struct Candidate {
    std::string name;
    Claims claims;
    double score = 0;
};

class Namer {
public:
    Namer(const std::vector<Trait>& traits, const std::vector<Namesake>& segments, const Audience& audience)
        : traits_(traits), segments_(segments), audience_(audience) {
        for (int s = 0; s < countOf(segments); ++s) gatherClaims(s);
    }

    std::vector<Wording> wordings() const {
        const int k = countOf(segments_);
        std::vector<std::vector<Candidate>> candidates;
        candidates.reserve(k);
        for (int s = 0; s < k; ++s) candidates.push_back(candidatesFor(s));
        const auto keepsName = [&](int s) {
            return !candidates[s].empty() && candidates[s][0].name == segments_[s].earlierName;
        };

        std::vector<Wording> all(k);
        std::set<std::string> taken;
        // Those who have the least choice go first.
        for (const auto s : orderBy(k, [&](int i) { return std::pair(!keepsName(i), candidates[i].size()); })) {
            // A preset's words are never dropped for the sake of a distinct name.
            const auto free = std::ranges::find_if(candidates[s], [&](const Candidate& own) {
                return !taken.contains(own.name) && (segments_[s].given.empty() || isGiven(*own.claims[0]));
            });
            Candidate chosen = free != candidates[s].end() ? *free
                               : candidates[s].empty()     ? Candidate{phrase("Other {}", audience_.people)}
                                                           : candidates[s][0];
            if (taken.contains(chosen.name)) chosen.name = nameByFigure(chosen, s);
            if (taken.contains(chosen.name)) chosen.name += fmt::format(" ({})", segments_[s].code);
            taken.insert(chosen.name);
            all[s] = wordingOf(chosen, s);
        }
        for (int s = 0; s < k; ++s) {
            for (const Candidate& other : candidates[s]) {
                if (all[s].otherNames.size() < kOtherNames && !taken.contains(other.name))
                    all[s].otherNames.push_back(other.name);
            }
        }
        return all;
    }

private:
    void gatherClaims(int segment) {
        const Namesake& own = segments_[segment];
        std::vector<Claim> claims = own.given;
        for (Claim& claim : claims) claim.strength = kGivenStrength;
        for (const Trait& trait : traits_) {
            if (own.columns.empty() ? trait.input : std::ranges::count(own.columns, trait.column) > 0)
                std::ranges::move(claimsOf(trait, segment), std::back_inserter(claims));
        }
        std::ranges::stable_sort(
            claims, {}, [](const Claim& claim) { return std::tuple(-claim.strength, std::string_view(claim.words)); });
        auto& words = wordsOf_.emplace_back();
        auto& distinct = claims_.emplace_back();
        for (Claim& claim : claims) {
            if (words.insert(claim.words).second) distinct.push_back(std::move(claim));
        }
    }

    double scoreOf(const Claims& claims, const std::string& name) const {
        double score = -kCostOfWord * toReal(split(name, ' ').size()) - (claims.size() > 2 ? kCostOfThirdClaim : 0);
        double weight = 1;
        for (const Claim* claim : claims) {
            score += weight * claim->strength;
            // A preset's name takes another word only to differ from a neighbour's.
            weight = isGiven(*claims[0]) ? kCostOfWord / 2 : weight * kLaterClaim;
        }
        const auto holds = [&](const std::set<std::string>& words) {
            return std::ranges::all_of(claims, [&](const Claim* claim) { return words.contains(claim->words); });
        };
        return score - (std::ranges::count_if(wordsOf_, holds) > 1 ? kCostOfSharing : 0);
    }

    /// Adds the names that begin with these claims, and go on with those from `next`.
    void extend(const Claims& claims, std::size_t next, int segment, std::vector<Candidate>& found) const {
        for (; next < std::min(kClaimsTried, claims_[segment].size()) && claims.size() + 1 < kMostWords; ++next) {
            const Claim& claim = claims_[segment][next];
            // However the exceptions fall, all the claims together hold for most members.
            double exceptions = 1 - claim.share;
            for (const Claim* other : claims) exceptions += sayTheSame(claim, *other) ? 1 : 1 - other->share;
            if (exceptions >= 1 - kMostMembers) continue;
            Claims longer = claims;
            longer.push_back(&claim);
            if (std::string name = nameOf(longer, audience_.people); !name.empty())
                found.push_back({name, longer, scoreOf(longer, name)});
            extend(longer, next + 1, segment, found);
        }
    }

    std::vector<Candidate> candidatesFor(int segment) const {
        std::vector<Candidate> found;
        extend({}, 0, segment, found);
        std::ranges::stable_sort(found, {}, [&](const Candidate& own) {
            return std::pair(own.name != segments_[segment].earlierName, -own.score);
        });
        return found;
    }

    /// For one of several slices of a measure, which the ordinary words do not tell apart.
    static std::string nameByFigure(const Candidate& chosen, int segment) {
        const Trait* trait = chosen.claims.empty() ? nullptr : chosen.claims[0]->trait;
        if (trait == nullptr || trait->isShare() || isGiven(*chosen.claims[0])) return chosen.name;
        return capitalised(phrase("{} around {}", gistOf(trait->label), trait->spelt(trait->segments[segment].median)));
    }

    Wording wordingOf(const Candidate& chosen, int segment) const {
        // Those of the name come first, so that the figures bear it out.
        Claims told = chosen.claims;
        for (const Claim& claim : claims_[segment]) {
            if (std::ranges::none_of(told, [&](const Claim* other) { return sayTheSame(claim, *other); }))
                told.push_back(&claim);
            if (told.size() > kFactsTold) break;
        }
        Wording wording{chosen.name};
        std::vector<const Trait*> facts;
        Names actions;
        for (const Claim* claim : told) {
            if (claim->trait != nullptr && facts.size() < kFactsTold && std::ranges::count(facts, claim->trait) == 0)
                facts.push_back(claim->trait);
            if (wording.setsApart.size() < kFactsTold) wording.setsApart.push_back(capitalised(claim->words));
            const bool inName = std::ranges::count(chosen.claims, claim) > 0;
            // How long they have been customers changes little of what another claim calls for.
            const bool addsToFirst = inName && actions.size() < 2 && claim->theme != "tenure";
            if (!claim->action.empty() && (actions.empty() || addsToFirst)) actions.push_back(claim->action);
        }
        wording.description = figuresInWords(facts, segment, audience_.base);
        wording.action = join(actions, " ");
        return wording;
    }

    const std::vector<Trait>& traits_;
    const std::vector<Namesake>& segments_;
    const Audience& audience_;
    /// By segment, the strongest first.
    std::vector<std::vector<Claim>> claims_;
    std::vector<std::set<std::string>> wordsOf_;
};

}  // namespace

std::vector<Wording> wordSegments(const std::vector<Trait>& traits, const std::vector<Namesake>& segments,
                                  const Audience& audience) {
    return Namer(traits, segments, audience).wordings();
}

}  // namespace tessera
