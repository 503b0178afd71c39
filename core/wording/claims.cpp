#include "core/wording/claims.h"

#include <algorithm>
#include <cmath>

#include "core/explain/predicates.h"
#include "core/table/vocabulary.h"
#include "core/wording/lexicon.h"

namespace tessera {
namespace {

using Form = Claim::Form;

// How well each kind of words names people.
constexpr double kPersonaAppeal = 1.15;
constexpr double kOrdinaryAppeal = 1;
constexpr double kLevelAppeal = 0.85;
constexpr double kPlainAppeal = 0.6;
constexpr double kAwkwardAppeal = 0.35;
/// "Highest" serves only where "high" would fit several segments.
constexpr double kSuperlativeAppeal = 0.5;
constexpr double kMiddleStrength = 0.2;
/// A rare level can lie very many standard deviations out, and is no better a name for that.
constexpr double kFullEffect = 1.5;
constexpr double kYoungAge = 35;
constexpr double kAdultAge = 18;

/// Empty unless the level is a day of the week, or its first three letters.
std::string weekdayInFull(const std::string& level) {
    for (const char* day : {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}) {
        if (level == day || level == std::string_view(day).substr(0, 3)) return capitalised(day);
    }
    return {};
}

class ClaimFinder {
public:
    ClaimFinder(const Trait& trait, int segment)
        : trait_(trait), own_(trait.segments[segment]), gist_(gistOf(trait.label)) {}

    std::vector<Claim> find() {
        if (std::isnan(own_.mean)) return {};
        if (trait_.kind == Trait::Kind::Number) addMiddle();
        if (own_.couldBeChance || own_.effect == 0) return claims_;
        if (trait_.kind == Trait::Kind::Flag) {
            addAnswer(isHigh(), isHigh() ? own_.standing.positive : own_.standing.zero);
        } else if (trait_.kind == Trait::Kind::Share) {
            if (isHigh()) addLevel();
        } else if (const auto notion = notionOf(trait_)) {
            addNotion(*notion);
        } else {
            addMeasure();
        }
        return claims_;
    }

private:
    bool isHigh() const { return own_.effect > 0; }
    double sideShare() const { return isHigh() ? own_.standing.aboveMedian : own_.standing.belowMedian; }
    int segmentsBeyond(bool above) const {
        return toInt(std::ranges::count_if(trait_.segments, [&](const Trait::Figures& other) {
            return above ? other.median > own_.median : other.median < own_.median;
        }));
    }
    double furthestShare() const {
        return segmentsBeyond(isHigh()) > 0 ? 0 : isHigh() ? own_.standing.highestQuarter : own_.standing.lowestQuarter;
    }
    /// Less where the label had to be cut, or is a code such as "Q13".
    double plainAppeal() const {
        const std::string whole = trait_.label.substr(0, trait_.label.find(" ("));
        const bool isClear = split(gist_, ' ').size() >= split(whole, ' ').size() &&
                             gist_.find_first_of("0123456789") == std::string::npos;
        return isClear ? kPlainAppeal : kAwkwardAppeal;
    }

    void add(Form form, const std::string& words, double share, double appeal, const std::string& theme = {},
             const std::string& action = {}) {
        if (share > kMostMembers && !words.empty())
            claims_.push_back({form, words, action, theme, &trait_, share,
                               appeal * share * std::min(kFullEffect, std::abs(own_.effect))});
    }

    /// "High-income", but "high bonus miles".
    void addDegree(const std::string& degree, double share, double appeal) {
        const bool oneWord = gist_.find(' ') == std::string::npos;
        add(oneWord ? Form::Adjective : Form::Loose, degree + (oneWord ? "-" : " ") + gist_, share, appeal);
    }

    bool isCode() const {
        return Words(trait_.label).has(Term::Grouping) || mentions(trait_.label, "tier class party gender sex");
    }
    bool isOfCalendar() const {
        return trait_.kind == Trait::Kind::Number &&
               mentions(split(trait_.label + " ?", ' ').end()[-2], "day month hour weekday week");
    }

    void addMiddle() {
        if (sideShare() > kMostMembers && !own_.couldBeChance) return;
        if (segmentsBeyond(true) == 0 || segmentsBeyond(false) == 0 || isCode() || isOfCalendar()) return;
        const std::size_t before = claims_.size();
        if (const auto notion = notionOf(trait_)) {
            add(Form::Adjective, notion->middle, own_.standing.middleHalf, 1, notion->theme);
        } else {
            addDegree(phrase("mid"), own_.standing.middleHalf, 1);
        }
        for (Claim& claim : std::span(claims_).subspan(before)) claim.strength = kMiddleStrength * claim.share;
    }

    void addNotion(const Notion& notion) {
        Sense sense = isHigh() ? notion.high : notion.low;
        if (notion.theme == "age" && !isHigh() && trait_.kind == Trait::Kind::Number &&
            trait_.base.median > kAdultAge && own_.median < kYoungAge)
            sense.adjective = sense.furthest = phrase("young");
        add(Form::Noun, sense.noun, sideShare(), kPersonaAppeal, notion.theme, sense.action);
        add(Form::Adjective, sense.adjective, sideShare(), kOrdinaryAppeal, notion.theme, sense.action);
        // It is the better word, so the stricter share does not count against it.
        if (furthestShare() > 0)
            add(Form::Adjective, sense.furthest, furthestShare(), kPersonaAppeal * sideShare() / furthestShare(),
                notion.theme, sense.action);
        add(Form::Adjective, sense.superlative, furthestShare(), kSuperlativeAppeal, notion.theme, sense.action);
    }

    void addMeasure() {
        if (isOfCalendar()) return;
        if (trait_.kind == Trait::Kind::Date) {
            add(Form::Loose, (isHigh() ? phrase("later") : phrase("earlier")) + " " + gist_, sideShare(),
                kAwkwardAppeal);
        } else if (isCode()) {
            add(Form::Loose, gist_ + " " + readable(own_.median), own_.standing.typical, kPlainAppeal);
        } else if (!isHigh() && trait_.base.median == 0 && own_.median == 0) {
            add(Form::Tail, phrase("without {}", gist_), own_.standing.zero, kAwkwardAppeal);
        } else if (isHigh() && trait_.base.median == 0) {
            add(Form::Tail, phrase("with {}", gist_), sideShare(), plainAppeal());
        } else {
            addDegree(isHigh() ? phrase("high") : phrase("low"), sideShare(), plainAppeal());
            addDegree(isHigh() ? phrase("highest") : phrase("lowest"), furthestShare(),
                      plainAppeal() * kSuperlativeAppeal);
        }
    }

    void addAnswer(bool yes, double share) {
        const YesOrNo meaning = YesOrNo::of(trait_.label);
        const std::string subject = gistOf(meaning.subject);
        using enum YesOrNo::Kind;
        if (meaning.kind == Quality)
            add(Form::Adjective, yes ? subject : phrase("non-{}", subject), share, yes ? kLevelAppeal : kAwkwardAppeal);
        if (meaning.kind == Opinion) add(Form::Opinion, yes ? subject : phrase("not {}", subject), share, kLevelAppeal);
        if (meaning.kind == Question)
            add(Form::Loose, yes ? phrase("{}: yes", subject) : phrase("{}: no", subject), share, kAwkwardAppeal);
        if (meaning.kind == Possession || meaning.kind == Wish) {
            add(Form::Tail, yes ? phrase("with {}", subject) : phrase("without {}", subject), share, kPlainAppeal, {},
                yes || meaning.kind == Wish
                    ? ""
                    : phrase("Most have no {}: see whether an offer of it suits them.", meaning.subject));
        }
    }

    void addLevel() {
        const std::string& label = trait_.label;
        // The number of "1 Very good" only orders it.
        const std::size_t start = trait_.level.find_first_not_of("0123456789");
        const std::string level = start != std::string::npos && trait_.level[start] == ' ' && start == 1
                                      ? trait_.level.substr(2)
                                      : trait_.level;
        const std::string lower = lowerCase(level);
        const bool isWords = level.size() > 2 && level.find_first_of("0123456789()/") == std::string::npos &&
                             split(level, ' ').size() <= 2;
        // A geography may be France, but also "domestic".
        const bool isPlace = mentions(label, "country city region state origin market location destination") ||
                             (mentions(label, "geography") && level != lower);
        if (Words(level).spell(Term::NoAnswer) || lower == "unknown") return;
        if (const auto yes = saysYes(level)) {
            addAnswer(*yes, own_.mean);
        } else if (lower.starts_with("no ")) {
            add(Form::Tail, phrase("without {}", gistOf(lower.substr(3))), own_.mean, kPlainAppeal);
        } else if (const std::string day = weekdayInFull(lower); !day.empty()) {
            const std::string event = gist_.substr(0, gist_.find(' '));
            add(Form::Loose, phrase("{} on {}", mentions(event, "day weekday") ? phrase("mostly") : event, day),
                own_.mean, kPlainAppeal);
        } else if (mentions(label, "gender sex genre") && mentions(lower, "male female m f man woman")) {
            add(Form::Adjective, mentions(lower, "male m man") ? phrase("male") : phrase("female"), own_.mean,
                kLevelAppeal);
        } else if (isPlace && split(label, ' ').size() <= 3 && split(level, ' ').size() <= 2) {
            add(Form::Tail, mentions(label, "destination") ? phrase("to {}", level) : phrase("from {}", level),
                own_.mean, kLevelAppeal, {}, phrase("Tailor the message to {}.", level));
        } else if (isWords && mentions(lower, "low medium high")) {
            addDegree(lower, own_.mean, plainAppeal());
        } else if (isWords && !mentions(lower, "other none") &&
                   mentions(label,
                            "contract plan tier marital job occupation education channel service type segment category "
                            "payment class device product subscription membership brand geography")) {
            add(Form::Adjective, uncapitalised(labelOf(level, {})), own_.mean, kLevelAppeal);
        } else {
            add(Form::Loose, gist_ + ": " + (level == upperCase(level) ? level : lower), own_.mean, plainAppeal());
        }
    }

    const Trait& trait_;
    const Trait::Figures& own_;
    std::string gist_;
    std::vector<Claim> claims_;
};

}  // namespace

std::vector<Claim> claimsOf(const Trait& trait, int segment) { return ClaimFinder(trait, segment).find(); }

}  // namespace tessera
