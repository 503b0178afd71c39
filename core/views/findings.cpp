#include "core/views/findings.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/explain/predicates.h"
#include "core/study/terms.h"
#include "core/views/order_views.h"
#include "core/views/outcome_views.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

constexpr std::size_t kFewestFindings = 3;
constexpr std::size_t kMostFindings = 5;
// A segment's value for each customer, over everyone's.
constexpr double kRichSegment = 1.25;
constexpr double kPoorSegment = 0.5;
/// Rich segments are taken, the richest first, until they hold this much of the value.
constexpr double kEnoughValue = 0.4;

/// To three digits, for a figure that is an estimate.
std::string roughMoney(const Study& study, double amount) {
    const double step = std::pow(10, std::max(0.0, std::floor(std::log10(std::max(1.0, std::abs(amount)))) - 2));
    return study.money(std::round(amount / step) * step);
}

/// The segments at the top, or at the bottom, by value for each customer.
std::optional<Paragraph> worthFinding(const Study& study, bool top) {
    const auto segments = study.segments();
    const Ledger::Entry& all = study.ledger().used;
    const Trait* value = traitOf(study.breakdown.traits, valueColumnOf(study));
    if (std::isnan(all.value) || all.value <= 0) return std::nullopt;
    const double each = all.value / toReal(all.count);
    const auto indexOf = [&](int s) { return segments[s].value / toReal(segments[s].size) / each; };
    Rows taken;
    double customers = 0;
    double sum = 0;
    for (const auto s :
         orderBy(std::ssize(segments), [&](int i) { return std::fmin(kInfinity, top ? -indexOf(i) : indexOf(i)); })) {
        const bool counts = top ? indexOf(s) >= kRichSegment && sum < kEnoughValue * all.value
                                : indexOf(s) <= kPoorSegment && indexOf(s) >= 0;
        if (!counts || (value != nullptr && value->segments[s].couldBeChance)) break;
        taken.push_back(s);
        customers += toReal(segments[s].size);
        sum += segments[s].value;
    }
    if (taken.empty()) return std::nullopt;
    const std::string share = wholePercent(customers / toReal(all.count));
    return Paragraph{
        top ? phrase("{} of customers bring {} of the {}.", share, wholePercent(sum / all.value), valueName(study))
            : phrase("{} of customers bring only {} of the {}.", share, wholePercent(sum / all.value),
                     valueName(study)),
        phrase("They are {}, with an average of {} each, against {} for all customers.", namesInWords(segments, taken),
               study.money(sum / customers), study.money(each))};
}

std::optional<Paragraph> outcomeFinding(const Study& study) {
    const auto& outcomes = study.breakdown.outcomes;
    const auto standsOut = [&](int s) { return outcomes[0].side(s) > 0; };
    if (outcomes.empty() || (!outcomes[0].isGoal && std::ranges::none_of(study.breakdown.ranked(), standsOut)))
        return std::nullopt;
    return OutcomeView{study, study.breakdown}.finding();
}

std::optional<Paragraph> stakeFinding(const Study& study) {
    if (study.breakdown.outcomes.empty()) return std::nullopt;
    const OutcomeProfile& profile = study.breakdown.outcomes[0];
    const int most =
        argMax(std::ssize(profile.segments), [&](int s) { return std::fmax(0, profile.segments[s].stake.value); });
    const double stake = profile.segments[most].stake.value;
    if (!profile.outcome.isRate || profile.outcome.aim != Outcome::Aim::Lower || std::isnan(stake) || stake <= 0)
        return std::nullopt;
    return Paragraph{phrase("The most money goes with {} among {}.", uncapitalised(profile.outcome.label),
                            namesInWords(study.segments(), {most})),
                     phrase("The members concerned hold about {} of {}.", roughMoney(study, stake), valueName(study))};
}

std::optional<Paragraph> differenceFinding(const Study& study) {
    const auto& traits = study.breakdown.traits;
    const auto endsOf = [&](const Trait& trait) {
        const auto shown = [&](int s) { return trait.isShare() ? trait.segments[s].mean : trait.segments[s].median; };
        const Index k = std::ssize(trait.segments);
        return std::pair(argMax(k, [&](int s) { return std::fmax(-kInfinity, -shown(s)); }),
                         argMax(k, [&](int s) { return std::fmax(-kInfinity, shown(s)); }));
    };
    const auto gapOf = [&](int t) {
        const auto [low, high] = endsOf(traits[t]);
        const auto& own = traits[t].segments;
        const bool clear = traits[t].input && !own[low].couldBeChance && !own[high].couldBeChance &&
                           traits[t].column != valueColumnOf(study) && saysYes(traits[t].level).value_or(true);
        return clear ? std::min(-own[low].effect, own[high].effect) : 0;
    };
    const int widest = argMax(std::ssize(traits), gapOf);
    if (traits.empty() || gapOf(widest) <= 0) return std::nullopt;
    const Trait& trait = traits[widest];
    const auto [low, high] = endsOf(trait);
    const auto average = trait.isShare() ? &Trait::Figures::mean : &Trait::Figures::median;
    const std::string range = phrase("from {} among {} to {} among {}", trait.spelt(trait.segments[low].*average),
                                     namesInWords(study.segments(), {low}), trait.spelt(trait.segments[high].*average),
                                     namesInWords(study.segments(), {high}));
    return Paragraph{phrase("The segments differ widely in {}.",
                            trait.label.ends_with('?') ? "\"" + trait.label + "\"" : uncapitalised(trait.label)),
                     !trait.isShare() ? phrase("The typical figure runs {}.", range)
                                      : phrase("The share with \"{}\" runs {}.",
                                               trait.level.empty() ? phrase("yes") : trait.level, range)};
}

Paragraph sizeFinding(const Study& study, bool largest) {
    const auto segments = study.segments();
    const Rows places = study.breakdown.ranked();
    const auto size = [&](int s) { return segments[s].size; };
    const int place = largest ? std::ranges::max(places, {}, size) : std::ranges::min(places, {}, size);
    const std::string share = wholePercent(toReal(size(place)) / toReal(study.ledger().used.count));
    return {largest ? phrase("The largest segment holds {} of customers.", share)
                    : phrase("The smallest segment holds {} of customers.", share),
            phrase("That is {} in {}.", grouped(toReal(size(place))), namesInWords(segments, {place}))};
}

Paragraph verdictFinding(const Study& study) {
    const Stage& weakest =
        *std::ranges::max_element(study.stages, {}, [](const Stage& stage) { return stage.adoption->trust.verdict; });
    return {std::array{phrase("The segments are real groups."), phrase("The segments are real groups, which overlap."),
                       phrase("The segments come back on other samples."),
                       phrase("The segments are one division among many.")}[toInt(weakest.adoption->trust.verdict)],
            verdictOf(weakest)};
}

}  // namespace

std::optional<Paragraph> concentrationFinding(const Study& study) { return worthFinding(study, true); }

std::optional<Paragraph> forecastFinding(const Study& study) {
    const Trait* spend = traitOf(study.breakdown.traits, kExpectedSpendColumn);
    if (!study.preparation.forecast || spend == nullptr || spend->base.mean <= 0) return std::nullopt;
    const auto segments = study.segments();
    const auto totalOf = [&](int s) { return std::fmax(0, toReal(segments[s].size) * spend->segments[s].mean); };
    const int most = argMax(std::ssize(segments), totalOf);
    const double total = spend->base.mean * toReal(study.ledger().used.count);
    return Paragraph{
        phrase("These customers are expected to spend about {} in the next {} days.", roughMoney(study, total),
               study.preparation.forecast->horizon),
        std::string(trimmed(phrase("Of that, {} comes from {}. {}", wholePercent(totalOf(most) / total),
                                   namesInWords(segments, {most}), testedTotalInWords(*study.preparation.forecast))))};
}

std::optional<Paragraph> lapseFinding(const Study& study) {
    if (!study.orders || sumOf(study.orders->late) < 2) return std::nullopt;
    const auto& late = study.orders->late;
    const int most = argMax(std::ssize(late), [&](int s) { return late[s]; });
    return Paragraph{phrase("{} repeat buyers are about to lapse.", grouped(sumOf(late))),
                     phrase("They have waited {} to {} times as long as they usually do. {} of them are in {}.", kLate,
                            kGone, grouped(late[most]), namesInWords(study.segments(), {most}))};
}

std::vector<Paragraph> findingsOf(const Study& study) {
    std::vector<Paragraph> findings;
    for (const auto& finding :
         {outcomeFinding(study), concentrationFinding(study), stakeFinding(study), forecastFinding(study),
          lapseFinding(study), worthFinding(study, false), differenceFinding(study)}) {
        if (finding && findings.size() < kMostFindings) findings.push_back(*finding);
    }
    for (const Paragraph& plain : {sizeFinding(study, true), verdictFinding(study), sizeFinding(study, false)}) {
        if (findings.size() < kFewestFindings) findings.push_back(plain);
    }
    return findings;
}

Grid actionsGrid(const Study& study, const Breakdown& breakdown) {
    const Ledger::Entry& all = study.ledger().used;
    const OutcomeProfile* goal =
        !breakdown.outcomes.empty() && breakdown.outcomes[0].isGoal ? breakdown.outcomes.data() : nullptr;
    Grid grid{phrase("What to do"), {}, {{phrase("Segment")}, {phrase("Customers")}}};
    if (all.value > 0) grid.headers.push_back({phrase("Share of {}", valueName(study))});
    if (goal != nullptr) grid.headers.push_back({goal->outcome.label});
    grid.headers.push_back({.text = phrase("Action"), .isProse = true});
    const auto segments = study.edited(breakdown);
    for (const auto s : breakdown.ranked()) {
        auto& cells = grid.rows
                          .emplace_back(Grid::Row{{Cell::words(titleOf(segments[s]), segments[s].colour),
                                                   Cell::number(toReal(segments[s].size), Cell::Format::Whole)},
                                                  s})
                          .cells;
        if (all.value > 0) cells.push_back(Cell::number(segments[s].value / all.value, Cell::Format::Percent));
        if (goal != nullptr)
            cells.push_back(Cell::number(goal->segments[s].mean.value,
                                         goal->outcome.isRate ? Cell::Format::Percent : Cell::Format::General));
        cells.push_back(Cell::words(segments[s].wording.action));
    }
    return grid;
}

}  // namespace tessera
