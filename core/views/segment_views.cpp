#include "core/views/segment_views.h"

#include <ranges>

#include "core/base/labels.h"
#include "core/recipe/recipe.h"
#include "core/study/terms.h"
#include "core/views/goal_views.h"
#include "core/views/record_views.h"

namespace tessera {
namespace {

using Format = Cell::Format;

std::pair<double, double> totalsOf(const Breakdown& breakdown) {
    std::pair<double, double> totals;
    for (const Segment& segment : breakdown.segments)
        totals = {totals.first + toReal(segment.size), totals.second + (segment.size > 0 ? segment.value : 0)};
    return totals;
}

Cell figureCell(const Trait& trait, const Trait::Figures& figures, Statistic statistic) {
    if (trait.kind == Trait::Kind::Share || trait.kind == Trait::Kind::Flag)
        return Cell::number(figures.mean, Format::Percent);
    const double value = statistic == Statistic::Mean ? figures.mean : figures.median;
    if (trait.readsAsPercent()) return Cell::number(value, Format::Percent);
    if (trait.spelt(value) == trait.spelt(0)) return Cell::number(0).in(trait.unit);
    const Cell cell = Cell::number(value).in(trait.unit);
    return trait.spelt(value) == cell.text ? cell : Cell::words(trait.spelt(value));
}

/// By rank, but none where it could be chance, or the figure shown equals the base's or lies on its other side.
double shadeOf(const Trait& trait, int segment, Statistic statistic) {
    const Trait::Figures& own = trait.segments[segment];
    const bool median =
        statistic == Statistic::Median && (trait.kind == Trait::Kind::Number || trait.kind == Trait::Kind::Date);
    const double shown = median ? own.median : own.mean;
    const double base = median ? trait.base.median : trait.base.mean;
    return !own.couldBeChance && (shown - base) * own.effect > 0 && trait.spelt(shown) != trait.spelt(base)
               ? own.effect / 1.3
               : 0;
}

/// The inputs that set a segment furthest from the base, the furthest first.
Rows definingInputs(const std::vector<Trait>& traits, int segment) {
    constexpr std::size_t kDefining = 3;
    Rows inputs = orderBy(std::ssize(traits), [&](int t) { return -std::abs(traits[t].segments[segment].effect); });
    std::erase_if(inputs, [&](int t) { return !traits[t].input; });
    inputs.resize(std::min(inputs.size(), kDefining));
    return inputs;
}

/// The user's choice, or else the inputs that differ most between segments; in the table's order.
std::vector<const Trait*> radarTraits(const Study& study, const Breakdown& breakdown, int chosen) {
    constexpr std::size_t kMostAxes = 8;
    constexpr std::size_t kFewestAxes = 3;
    const auto& traits = breakdown.traits;
    const Names asked = study.recipe.names(kRadarAxes);
    const auto isAsked = [&](const Trait& trait) {
        return std::ranges::count(asked, lowerCase(trait.column), lowerCase) > 0;
    };
    const bool byHand = std::ranges::any_of(traits, isAsked);
    Rows picked;
    const auto pick = [&](int t) {
        const bool repeated = std::ranges::any_of(picked, [&](int p) {
            return traits[p].column == traits[t].column ||
                   (traits[t].level.size() > 8 && traits[p].level == traits[t].level);
        });
        if (!repeated) picked.push_back(t);
    };
    std::ranges::for_each(chosen < 0 ? Rows() : definingInputs(traits, chosen), pick);
    const auto spread = [&](int t) {
        const auto [low, high] = std::ranges::minmax(traits[t].segments, {}, &Trait::Figures::effect);
        return std::pair(!traits[t].input, low.effect - high.effect);
    };
    for (const auto t : orderBy(std::ssize(traits), spread)) {
        if (byHand ? isAsked(traits[t]) : picked.size() < (traits[t].input ? kMostAxes : kFewestAxes)) pick(t);
    }
    std::ranges::sort(picked);
    auto axes = std::vector<const Trait*>();
    for (const auto t : picked) {
        axes.push_back(&traits[t]);
        // "Due to fly now" is easily taken for recency, so recency stands beside it.
        if (traits[t].column == "R" && study.preparation.find<Period>() == nullptr && study.labels.contains("R") &&
            !study.described.empty() && !byHand)
            axes.push_back(traitOf(traits, study.described[0]));
    }
    std::erase(axes, nullptr);
    return axes;
}

}  // namespace

std::string titleOf(const Segment& segment) {
    // A rule's code is its name.
    return segment.code == segment.wording.name ? segment.code : segment.code + "  " + segment.wording.name;
}

std::string namesInWords(const std::vector<Segment>& segments, const Rows& places) {
    constexpr std::size_t kMostNamed = 4;
    Names names;
    for (const auto place : places | std::views::take(kMostNamed))
        names.push_back("\"" + segments[place].wording.name + "\"");
    if (places.size() > kMostNamed) names.push_back(phrase("{} more", places.size() - kMostNamed));
    return listed(names);
}

Facts headlineFacts(const Study& study) {
    const Ledger& ledger = study.ledger();
    Facts facts{{{grouped(toReal(ledger.used.count)), phrase("customers segmented")},
                 {std::to_string(study.breakdown.segments.size()), phrase("segments")}}};
    if (std::isfinite(ledger.used.value))
        facts.facts.push_back({withUnit(grouped(ledger.used.value), study.currency),
                               phrase("{} in all", shortened(valueName(study), 60))});
    Verdict weakest = Verdict::Natural;
    for (const Stage& stage : study.stages) weakest = std::max(weakest, stage.adoption->trust.verdict);
    facts.facts.push_back({verdictWord(weakest), phrase("verdict"), weakest == Verdict::Arbitrary});
    return facts;
}

std::string verdictOf(const Stage& stage) {
    const Verdict verdict = stage.adoption->trust.verdict;
    Names apart;
    for (const Segment& segment : stage.breakdown.segments) {
        if (segment.verdict == Verdict::Natural) apart.push_back(segment.code);
    }
    if (verdict != Verdict::Natural && !apart.empty()) {
        const std::string islands =
            apart.size() == 1 ? phrase("Segment {} is a real group, set apart from everyone else.", apart[0])
                              : phrase("Segments {} are real groups, set apart from everyone else.", join(apart));
        return islands + " " +
               std::array{
                   phrase("The others are real groups too, which overlap."),
                   phrase("The other customers shade into one another, but the same cuts come back on other samples."),
                   phrase("The other customers shade into one another, and other samples cut them differently.")}
                   [toInt(verdict) - 1];
    }
    if (verdict != Verdict::Arbitrary || !stage.followsGoal()) return verdictText(verdict);
    return phrase(
        "The differences in the goal hold on held-out customers, but other samples draw the borders elsewhere. "
        "Act on the segments, and do not take them for separate kinds of people.");
}

std::vector<Paragraph> verdicts(const Study& study) {
    std::vector<Paragraph> paragraphs;
    for (const Stage& stage : study.stages) {
        const Verdict verdict = stage.adoption->trust.verdict;
        const bool said = !paragraphs.empty() && verdictOf(*(&stage - 1)) == verdictOf(stage);
        paragraphs.push_back({study.stages.size() > 1
                                  ? fmt::format("{}: {}.", stage.title, lowerCase(verdictWord(verdict)))
                                  : verdictWord(verdict) + ".",
                              said ? phrase("The same holds here.") : verdictOf(stage)});
        if (stage.fit->finding.goal) paragraphs.push_back(goalParagraph(stage));
    }
    return paragraphs;
}

Grid segmentsGrid(const Study& study, const Breakdown& breakdown) {
    const auto [customers, value] = totalsOf(breakdown);
    Grid grid{phrase("The segments"), {}, {{phrase("Segment")}, {phrase("Customers")}, {phrase("Share")}}};
    if (value > 0) grid.caption = phrase("Value is {}.", valueName(study));
    if (value > 0) grid.headers.insert(grid.headers.end(), {{phrase("Share of value")}, {phrase("Value each")}});
    grid.headers.push_back(
        {phrase("Stability"),
         phrase("How much of the segment comes back when other samples are clustered. 75% or more is stable.")});
    grid.headers.push_back({phrase("Verdict"), phrase("Whether it is a real group, or a slice of a wider crowd.")});
    const auto segments = study.edited(breakdown);
    for (const auto place : breakdown.ranked()) {
        const Segment& segment = segments[place];
        Grid::Row row{{Cell::words(titleOf(segment), segment.colour), Cell::number(toReal(segment.size), Format::Whole),
                       Cell::number(toReal(segment.size) / customers, Format::Percent)},
                      place};
        row.cells[0].tip = segment.wording.description;
        if (value > 0)
            row.cells.insert(row.cells.end(), {Cell::number(segment.value / value, Format::Percent),
                                               Cell::number(segment.value / toReal(segment.size)).in(study.currency)});
        row.cells.push_back(Cell::number(segment.stability, Format::Percent));
        row.cells.back().tip = stabilityWord(segment.stability);
        row.cells.push_back(Cell::words(segment.verdict ? verdictWord(*segment.verdict) : ""));
        if (segment.verdict) row.cells.back().tip = segmentVerdictText(*segment.verdict);
        grid.rows.push_back(std::move(row));
    }
    return grid;
}

Figure sharesFigure(const Study& study, const Breakdown& breakdown) {
    const auto [customers, value] = totalsOf(breakdown);
    BarChart chart{.shares = true};
    Series people{value > 0 ? phrase("Share of customers") : "", kGrey};
    Series worth{phrase("Share of value"), kAccent};
    const auto segments = study.edited(breakdown);
    for (const auto place : breakdown.ranked()) {
        const Segment& segment = segments[place];
        for (const auto& [series, share] :
             {std::pair(&people, toReal(segment.size) / customers), {&worth, segment.value / value}}) {
            series->y.push_back(share);
            series->labels.push_back(percent(share));
            series->ids.push_back(place);
        }
        if (std::isnan(value) || value <= 0) people.colours.push_back(segment.colour);
        chart.categories.push_back(titleOf(segment));
    }
    chart.series = value > 0 ? std::vector{people, worth} : std::vector{people};
    return {value > 0 ? phrase("Share of customers against share of value") : phrase("Share of customers"),
            value > 0 ? phrase("Value is {}.", valueName(study)) : "", chart};
}

Figure radarFigure(const Study& study, const Breakdown& breakdown, int chosen, bool alone) {
    // The base lies half way out, and each ring is one standard deviation.
    constexpr double kBase = 0.5;
    constexpr double kPerDeviation = 0.25;
    constexpr double kInnermost = 0.02;
    const auto axes = radarTraits(study, breakdown, chosen);
    const auto segments = study.edited(breakdown);
    RadarChart radar{.scale = {"−1", "0", "+1", "+2"}};
    Series base{phrase("All customers"), kGrey, Series::Style::Dashed};
    for (const Trait* trait : axes) {
        radar.axes.push_back(trait->title());
        base.y.push_back(kBase);
    }
    // The chosen one is drawn last, and so on top.
    for (const auto s : orderBy(std::ssize(segments), [&](int place) { return place == chosen; })) {
        if (chosen >= 0 && s != chosen && alone) continue;
        Series& series = radar.series.emplace_back(Series{titleOf(segments[s]), segments[s].colour});
        series.faint = chosen >= 0 && s != chosen;
        for (const Trait* trait : axes) {
            series.y.push_back(std::clamp(kBase + kPerDeviation * trait->segments[s].effect, kInnermost, 1.0));
            series.ids.push_back(s);
            series.tips.push_back(phrase("{}\n{}: {} ({} overall)", series.name, trait->title(),
                                         figureCell(*trait, trait->segments[s], Statistic::Median).text,
                                         figureCell(*trait, trait->base, Statistic::Median).text));
        }
    }
    if (axes.size() < 3) {
        for (Series& series : radar.series)
            std::ranges::transform(series.y, series.y.begin(),
                                   [](double place) { return (place - kBase) / kPerDeviation; });
        return {phrase("Profiles"), phrase("How far each segment lies from all customers."),
                BarChart{radar.axes, phrase("Below or above the base"), radar.series}};
    }
    radar.series.push_back(base);
    return {chosen < 0 || !alone ? phrase("Profiles") : phrase("Profile"),
            phrase("Outside the dashed ring is more than the usual customer; inside is less. Each ring is one standard "
                   "deviation of rank."),
            radar};
}

Grid profileGrid(const Study& study, const Breakdown& breakdown, Statistic statistic) {
    Grid grid{
        std::array{phrase("Typical values (medians)"), phrase("Averages"),
                   phrase("Index of the average (all = 100)")}[toInt(statistic)],
        phrase(
            "Orange is above the base and blue below, by more than chance. A dot marks a column that only describes."),
        {{phrase("Column")}, {phrase("All")}}};
    if (const auto stage = std::ranges::find(study.stages, &breakdown, [](const Stage& own) { return &own.breakdown; });
        stage != study.stages.end() && !stage->model.parent.empty())
        grid.headers[1].text = phrase("All of {}", stage->model.parent);
    const Rows places = breakdown.ranked();
    for (const Segment& segment : gather(study.edited(breakdown), places))
        grid.headers.push_back({titleOf(segment), segment.wording.description, segment.colour});
    for (const Trait& trait : breakdown.traits) {
        Grid::Row row{{Cell::words((trait.input ? "" : "· ") + trait.title()),
                       figureCell(trait, trait.base, statistic == Statistic::Indexed ? Statistic::Mean : statistic)}};
        for (const auto s : places) {
            Cell cell = statistic == Statistic::Indexed ? Cell::number(trait.index(s), Format::Whole)
                                                        : figureCell(trait, trait.segments[s], statistic);
            cell.shade = shadeOf(trait, s, statistic);
            row.cells.push_back(std::move(cell));
        }
        grid.rows.push_back(std::move(row));
    }
    return grid;
}

Grid comparedProfilesGrid(const Study& first, const std::string& firstTitle, const Study& second,
                          const std::string& secondTitle, const std::string& parent) {
    Grid grid{phrase("Profiles compared"), {}, {{phrase("Column")}}, {{{Cell::words(phrase("Customers"))}, -1, true}}};
    for (const Trait& trait : first.stageDividing(parent)->breakdown.traits) {
        if (trait.input) grid.rows.push_back({{Cell::words(trait.title())}});
    }
    struct Entry {
        const Breakdown* breakdown = nullptr;
        int place = 0;
        Segment segment;
        Grid::Header header;
    };
    std::vector<Entry> entries;
    for (const auto& [study, letter, title] : {std::tuple(&first, "A", firstTitle), {&second, "B", secondTitle}}) {
        const Breakdown& breakdown = study->stageDividing(parent)->breakdown;
        int place = 0;
        for (const Segment& segment : study->edited(breakdown))
            entries.push_back({&breakdown,
                               place++,
                               segment,
                               {fmt::format("{}: {}", letter, titleOf(segment)), title, segment.colour}});
    }
    // A segment that both have stands side by side.
    std::ranges::stable_sort(entries, codeBefore, [](const Entry& entry) { return entry.segment.code; });
    for (const Entry& entry : entries) {
        grid.headers.push_back(entry.header);
        grid.rows[0].cells.push_back(Cell::number(toReal(entry.segment.size), Format::Whole));
        for (Grid::Row& row : std::span(grid.rows).subspan(1)) {
            const auto trait = std::ranges::find(entry.breakdown->traits, row.cells[0].text, &Trait::title);
            Cell& cell = row.cells.emplace_back();
            if (trait == entry.breakdown->traits.end()) continue;
            cell = figureCell(*trait, trait->segments[entry.place], Statistic::Median);
            cell.shade = shadeOf(*trait, entry.place, Statistic::Median);
        }
    }
    return grid;
}

Grid traitsGrid(const Breakdown& breakdown, int segment, std::size_t most) {
    Grid grid{phrase("What sets it apart"),
              {},
              {{""},
               {""},
               {phrase("Here")},
               {phrase("All customers")},
               {phrase("Index"), phrase("The segment's figure, where that of all customers is 100.")}}};
    const auto& traits = breakdown.traits;
    std::vector<const Trait*> shown;
    for (const auto t : orderBy(std::ssize(traits), [&](int i) {
             return -std::abs(traits[i].segments[segment].effect) * (traits[i].input ? 2 : 1);
         })) {
        const Trait& trait = traits[t];
        const Trait::Figures& own = trait.segments[segment];
        if (grid.rows.size() == most) break;
        // An answer such as "No internet service" stands in many columns, and is one fact.
        const auto saysIt = [&](const Trait* other) {
            return other->column == trait.column ||
                   (other->base.mean == trait.base.mean && other->segments[segment].mean == own.mean);
        };
        if (own.couldBeChance || std::isnan(own.mean) || std::ranges::any_of(shown, saysIt)) continue;
        shown.push_back(&trait);
        const bool typical = !trait.isShare() && trait.spelt(own.median) != trait.spelt(trait.base.median);
        const Statistic statistic = typical ? Statistic::Median : Statistic::Mean;
        const double index =
            std::isnan(trait.index(segment)) || !typical ? trait.index(segment) : 100 * own.median / trait.base.median;
        grid.rows.push_back({{Cell::words(trait.title()),
                              Cell::words(typical           ? phrase("typical")
                                          : trait.isShare() ? phrase("share")
                                                            : phrase("average")),
                              figureCell(trait, own, statistic), figureCell(trait, trait.base, statistic),
                              Cell::number(index >= 0 ? index : kMissing, Cell::Format::Whole)}});
        grid.rows.back().cells[2].shade = shadeOf(trait, segment, statistic);
    }
    return grid;
}

Facts segmentFacts(const Study& study, int segment) {
    const Segment& own = study.breakdown.segments[segment];
    const Ledger::Entry& all = study.ledger().used;
    const auto size = toReal(own.size);
    Facts facts{{{grouped(size), phrase("customers, {} of all", wholePercent(size / toReal(all.count)))}}};
    if (all.value > 0 && !std::isnan(own.value))
        facts.facts.insert(facts.facts.end(),
                           {{wholePercent(own.value / all.value), phrase("of the {}", valueName(study))},
                            {study.money(own.value / size), phrase("{} each", valueName(study))}});
    if (const Trait* spend = traitOf(study.breakdown.traits, kExpectedSpendColumn);
        spend != nullptr && study.preparation.forecast)
        facts.facts.push_back({spend->spelt(spend->segments[segment].mean),
                               phrase("expected each, next {} days", study.preparation.forecast->horizon)});
    if (!study.breakdown.outcomes.empty()) {
        const OutcomeProfile& profile = study.breakdown.outcomes[0];
        facts.facts.push_back({speltAs(profile.outcome, profile.segments[segment].mean.value),
                               phrase("{}; {} for all", uncapitalised(profile.outcome.label),
                                      speltAs(profile.outcome, profile.base.value))});
    }
    return facts;
}

std::vector<Paragraph> ruleParagraphs(const Segment& segment) {
    std::vector<Paragraph> paragraphs;
    if (const Rule& rule = segment.rule; rule.coverage == 1 && rule.precision == 1) {
        paragraphs.push_back({phrase("Rule."), phrase("{}. This finds exactly the segment.", rule.text)});
    } else if (!rule.text.empty()) {
        paragraphs.push_back({phrase("Rule of thumb."),
                              phrase("{}. This finds {} of the segment, and {} of those it finds belong to it.",
                                     rule.text, wholePercent(rule.coverage), wholePercent(rule.precision))});
    }
    if (std::isnan(segment.stability)) return paragraphs;
    paragraphs.push_back(
        {phrase("Stability."), phrase("{} of it comes back on other samples: {}.", percent(segment.stability, 0),
                                      stabilityWord(segment.stability))});
    if (segment.verdict) paragraphs.back().text += " " + segmentVerdictText(*segment.verdict);
    return paragraphs;
}

}  // namespace tessera
