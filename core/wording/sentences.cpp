#include "core/wording/sentences.h"

#include <algorithm>
#include <cmath>

#include "core/explain/predicates.h"
#include "core/wording/lexicon.h"

namespace tessera {
namespace {

/// "they typically have 6 orders", "their average income is 50,000".
std::string amountInWords(const Trait& trait, double value, bool isMean) {
    const std::string label = uncapitalised(trait.label);
    const std::string figure = trait.spelt(value);
    // "days since last purchase"
    static const Names kSpans = split("days weeks months years", ' ');
    if (const Names words = split(label, ' '); words.size() > 3 && std::ranges::count(kSpans, words[0]) > 0 &&
                                               words[1] == "since" && (words[2] == "last" || words[2] == "first") &&
                                               trait.unit.empty()) {
        const std::string event = join(Names(words.begin() + 2, words.end()), " ");
        const std::string span = figure + " " + (figure == "1" ? singular(words[0]) : words[0]);
        return isMean ? phrase("on average their {} was {} ago", event, span)
                      : phrase("their {} was typically {} ago", event, span);
    }
    const bool isNumberOf = label.starts_with("number of ");
    const bool counts =
        trait.unit.empty() && !namesMoney(label) && trait.kind == Trait::Kind::Number && !trait.readsAsPercent();
    if (counts && (isNumberOf || isPlural(label))) {
        const std::string things = replaced(label, "number of ", "");
        const std::string amount = figure + " " + (figure == "1" ? singular(things) : things);
        return isMean ? phrase("on average they have {}", amount) : phrase("they typically have {}", amount);
    }
    if (isMean && label.starts_with("average ")) return phrase("on average their {} is {}", label, figure);
    return phrase("their {} {} {}", isMean ? phrase("average") : phrase("typical"), withVerb(label), figure);
}

struct Comparison {
    std::string own;
    std::string base;
    /// As for a middling trait, where "against" would announce a difference that is not there.
    bool isClose = false;

    std::string inWords() const {
        return isClose ? phrase("{}, close to {}", own, base) : phrase("{}, against {}", own, base);
    }
};

bool isCloseToBase(const Trait& trait, const Trait::Figures& own) {
    constexpr double kSmallEffect = 0.3;
    constexpr double kSmallShare = 0.1;
    return trait.kind == Trait::Kind::Number && std::abs(own.effect) < kSmallEffect &&
           std::abs(own.median - trait.base.median) < kSmallShare * std::abs(trait.base.median);
}

Comparison shareInWords(const Trait& trait, const Trait::Figures& own) {
    if (trait.kind == Trait::Kind::Flag) {
        const bool yes = own.effect > 0;
        return {trait.spelt(yes ? own.mean : 1 - own.mean) + " " + YesOrNo::of(trait.label).predicate(yes),
                trait.spelt(yes ? trait.base.mean : 1 - trait.base.mean)};
    }
    const auto yes = saysYes(trait.level);
    const bool isQuestion = YesOrNo::of(trait.label).kind == YesOrNo::Kind::Question;
    const std::string predicate = yes          ? YesOrNo::of(trait.label).predicate(*yes)
                                  : isQuestion ? phrase(R"(answer "{}" to "{}")", trait.level, trait.label)
                                  : lowerCase(trait.level).starts_with("no ")
                                      ? phrase("have {}", uncapitalised(trait.level))
                                      : phrase("have \"{}\" as their {}", trait.level, uncapitalised(trait.label));
    return {trait.spelt(own.mean) + " " + predicate, trait.spelt(trait.base.mean)};
}

}  // namespace

std::string figuresInWords(const std::vector<const Trait*>& traits, int segment, const std::string& base) {
    constexpr std::size_t kFactsOfSentence = 2;
    constexpr std::size_t kSentences = 2;
    // A sentence keeps to one kind of figure.
    enum class Kind : std::uint8_t { Shares, Medians, Means };
    std::vector<std::pair<Kind, std::vector<Comparison>>> sentences;
    for (const Trait* trait : traits) {
        const Trait::Figures& own = trait->segments[segment];
        const Kind kind = trait->isShare()                                               ? Kind::Shares
                          : trait->spelt(own.median) == trait->spelt(trait->base.median) ? Kind::Means
                                                                                         : Kind::Medians;
        const auto average = kind == Kind::Means ? &Trait::Figures::mean : &Trait::Figures::median;
        auto open = std::ranges::find_if(sentences, [&](const auto& sentence) {
            return sentence.first == kind && sentence.second.size() < kFactsOfSentence;
        });
        if (open == sentences.end()) open = sentences.insert(open, {kind, {}});
        open->second.push_back(kind == Kind::Shares
                                   ? shareInWords(*trait, own)
                                   : Comparison{amountInWords(*trait, own.*average, kind == Kind::Means),
                                                trait->spelt(trait->base.*average),
                                                kind == Kind::Medians && isCloseToBase(*trait, own)});
    }
    sentences.resize(std::min(sentences.size(), kSentences));

    Names texts;
    for (const auto& [kind, facts] : sentences) {
        std::string text = capitalised(facts[0].inWords());
        if (texts.empty()) text += kind == Kind::Shares ? phrase(" of {}", base) : phrase(" for {}", base);
        if (facts.size() > 1) text += phrase(", and {}", facts[1].inWords());
        texts.push_back(text + ".");
    }
    return join(texts, " ");
}

}  // namespace tessera
