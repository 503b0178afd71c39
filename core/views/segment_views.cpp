#include "core/views/segment_views.h"

#include "core/base/labels.h"
#include "core/recipe/recipe.h"
#include "core/views/record_views.h"

namespace tessera {
namespace {

using Format = Cell::Format;

std::pair<double, double> totalsOf(const Breakdown& breakdown) {
    std::pair<double, double> totals;
    for (const Segment& segment : breakdown.segments)
        totals = {totals.first + toReal(segment.size), totals.second + segment.value};
    return totals;
}

Cell figureCell(const Trait& trait, const Trait::Figures& figures, Statistic statistic) {
    if (trait.kind == Trait::Kind::Share || trait.kind == Trait::Kind::Flag)
        return Cell::number(figures.mean, Format::Percent);
    const double value = statistic == Statistic::Mean ? figures.mean : figures.median;
    if (trait.spelt(value) == "0") return Cell::number(0);
    return trait.spelt(value) == readable(value) ? Cell::number(value) : Cell::words(trait.spelt(value));
}

/// By rank, but none where the figure shown equals the base's or lies on its other side.
double shadeOf(const Trait& trait, int segment, Statistic statistic) {
    const Trait::Figures& own = trait.segments[segment];
    const bool median =
        statistic == Statistic::Median && (trait.kind == Trait::Kind::Number || trait.kind == Trait::Kind::Date);
    const double shown = median ? own.median : own.mean;
    const double base = median ? trait.base.median : trait.base.mean;
    return (shown - base) * own.effect > 0 && trait.spelt(shown) != trait.spelt(base) ? own.effect / 1.3 : 0;
}

/// The inputs that differ most between segments, in the table's order.
std::vector<const Trait*> radarTraits(const Study& study, const Breakdown& breakdown) {
    const auto& traits = breakdown.traits;
    const auto spread = [&](int t) {
        const auto [low, high] = std::ranges::minmax(traits[t].segments, {}, &Trait::Figures::effect);
        return (traits[t].input ? -10 : 0) - (high.effect - low.effect);
    };
    Rows picked;
    for (const auto t : orderBy(std::ssize(traits), spread)) {
        const bool repeated = std::ranges::any_of(picked, [&](int p) {
            return traits[p].column == traits[t].column ||
                   (traits[t].level.size() > 8 && traits[p].level == traits[t].level);
        });
        if (!repeated && picked.size() < (traits[t].input ? 8U : 3U)) picked.push_back(t);
    }
    std::ranges::sort(picked);
    auto axes = std::vector<const Trait*>();
    for (const auto t : picked) {
        axes.push_back(&traits[t]);
        // "Due to fly now" is easily taken for recency, so recency stands beside it.
        if (traits[t].column == "R" && study.preparation.find<Period>() == nullptr && study.labels.contains("R") &&
            !study.described.empty())
            axes.push_back(traitOf(traits, study.described[0]));
    }
    std::erase(axes, nullptr);
    return axes;
}

}  // namespace

std::string titleOf(const Segment& segment) { return segment.code + "  " + segment.wording.name; }

Facts headlineFacts(const Study& study) {
    const Ledger& ledger = study.ledger();
    Facts facts{{{grouped(toReal(ledger.used.count)), phrase("customers segmented")},
                 {std::to_string(study.breakdown.segments.size()), phrase("segments")}}};
    if (std::isfinite(ledger.used.value))
        facts.facts.push_back(
            {grouped(ledger.used.value), phrase("total value: {}", shortened(valueInWords(study), 60))});
    Verdict weakest = Verdict::Natural;
    for (const Stage& stage : study.stages) weakest = std::max(weakest, stage.adoption->trust.verdict);
    facts.facts.push_back({verdictWord(weakest), phrase("verdict")});
    return facts;
}

std::vector<Paragraph> verdicts(const Study& study) {
    std::vector<Paragraph> paragraphs;
    for (const Stage& stage : study.stages) {
        const Verdict verdict = stage.adoption->trust.verdict;
        const bool said = !paragraphs.empty() && (&stage - 1)->adoption->trust.verdict == verdict;
        paragraphs.push_back({study.stages.size() > 1
                                  ? fmt::format("{}: {}.", stage.title, lowerCase(verdictWord(verdict)))
                                  : verdictWord(verdict) + ".",
                              said ? phrase("The same holds here.") : verdictText(verdict)});
    }
    return paragraphs;
}

Grid segmentsGrid(const Study& study, const Breakdown& breakdown) {
    const auto [customers, value] = totalsOf(breakdown);
    Grid grid{phrase("The segments"), {}, {{phrase("Segment")}, {phrase("Customers")}, {phrase("Share")}}};
    if (value > 0) grid.caption = phrase("Value is {}.", valueInWords(study));
    if (value > 0) grid.headers.insert(grid.headers.end(), {{phrase("Share of value")}, {phrase("Value each")}});
    grid.headers.push_back(
        {phrase("Stability"),
         phrase("How much of the segment comes back when other samples are clustered. 75% or more is stable.")});
    for (const Segment& segment : study.edited(breakdown)) {
        Grid::Row row{{Cell::words(titleOf(segment), segment.colour), Cell::number(toReal(segment.size), Format::Whole),
                       Cell::number(toReal(segment.size) / customers, Format::Percent)},
                      countOf(grid.rows)};
        row.cells[0].tip = segment.wording.description;
        if (value > 0)
            row.cells.insert(row.cells.end(), {Cell::number(segment.value / value, Format::Percent),
                                               Cell::number(segment.value / toReal(segment.size))});
        row.cells.push_back(Cell::number(segment.stability, Format::Percent));
        row.cells.back().tip = stabilityWord(segment.stability);
        grid.rows.push_back(std::move(row));
    }
    return grid;
}

Figure sharesFigure(const Study& study, const Breakdown& breakdown) {
    const auto [customers, value] = totalsOf(breakdown);
    BarChart chart{.shares = true};
    Series people{value > 0 ? phrase("Share of customers") : "", kGrey};
    Series worth{phrase("Share of value"), kAccent};
    for (const Segment& segment : study.edited(breakdown)) {
        for (const auto& [series, share] :
             {std::pair(&people, toReal(segment.size) / customers), {&worth, segment.value / value}}) {
            series->y.push_back(share);
            series->labels.push_back(percent(share));
            series->ids.push_back(countOf(chart.categories));
        }
        if (std::isnan(value) || value <= 0) people.colours.push_back(segment.colour);
        chart.categories.push_back(titleOf(segment));
    }
    chart.series = value > 0 ? std::vector{people, worth} : std::vector{people};
    return {value > 0 ? phrase("Share of customers against share of value") : phrase("Share of customers"),
            value > 0 ? phrase("Value is {}.", valueInWords(study)) : "", chart};
}

Figure radarFigure(const Study& study, const Breakdown& breakdown, int only) {
    const auto axes = radarTraits(study, breakdown);
    const auto segments = study.edited(breakdown);
    RadarChart radar;
    Series base{phrase("All customers"), kGrey, Series::Style::Dashed};
    for (const Trait* trait : axes) {
        radar.axes.push_back(trait->title());
        base.y.push_back(0.5);
    }
    for (int s = 0; s < countOf(segments); ++s) {
        if (only >= 0 && s != only) continue;
        Series& series = radar.series.emplace_back(Series{titleOf(segments[s]), segments[s].colour});
        for (const Trait* trait : axes) {
            series.y.push_back(std::clamp(0.5 + 0.28 * trait->segments[s].effect, 0.02, 1.0));
            series.ids.push_back(s);
            series.tips.push_back(phrase("{}\n{}: {} ({} overall)", series.name, trait->title(),
                                         figureCell(*trait, trait->segments[s], Statistic::Median).text,
                                         figureCell(*trait, trait->base, Statistic::Median).text));
        }
    }
    if (axes.size() < 3) {
        for (Series& series : radar.series)
            std::ranges::transform(series.y, series.y.begin(), [](double place) { return (place - 0.5) / 0.28; });
        return {phrase("Profiles"), phrase("How far each segment lies from all customers."),
                BarChart{radar.axes, phrase("Below or above the base"), radar.series}};
    }
    radar.series.push_back(base);
    return {only < 0 ? phrase("Profiles") : phrase("Profile"),
            phrase("Outside the dashed ring is more than the usual customer; inside is less."), radar};
}

Grid profileGrid(const Study& study, const Breakdown& breakdown, Statistic statistic) {
    Grid grid{std::array{phrase("Typical values (medians)"), phrase("Averages"),
                         phrase("Index to all customers (100)")}[toInt(statistic)],
              phrase("Orange is above the base, and blue below. A dot marks a column that only describes."),
              {{phrase("Column")}, {phrase("All")}}};
    for (const Segment& segment : study.edited(breakdown))
        grid.headers.push_back({titleOf(segment), segment.wording.description, segment.colour});
    for (const Trait& trait : breakdown.traits) {
        Grid::Row row{{Cell::words((trait.input ? "" : "· ") + trait.title()),
                       figureCell(trait, trait.base, statistic == Statistic::Indexed ? Statistic::Mean : statistic)}};
        for (int s = 0; s < countOf(trait.segments); ++s) {
            Cell cell = statistic == Statistic::Indexed ? Cell::number(trait.index(s), Format::Whole)
                                                        : figureCell(trait, trait.segments[s], statistic);
            cell.shade = shadeOf(trait, s, statistic);
            row.cells.push_back(std::move(cell));
        }
        grid.rows.push_back(std::move(row));
    }
    return grid;
}

Grid traitsGrid(const Breakdown& breakdown, int segment, std::size_t most) {
    Grid grid{phrase("What sets it apart"),
              {},
              {{phrase("Column")},
               {phrase("Typical here")},
               {phrase("Typical overall")},
               {phrase("Average here")},
               {phrase("Index"), phrase("The segment's average, where that of all customers is 100.")}}};
    for (const auto t : orderBy(std::ssize(breakdown.traits),
                                [&](int i) { return -std::abs(breakdown.traits[i].segments[segment].effect); })) {
        const Trait& trait = breakdown.traits[t];
        if (grid.rows.size() == most) break;
        const Trait::Figures& own = trait.segments[segment];
        grid.rows.push_back({{Cell::words(trait.title()), figureCell(trait, own, Statistic::Median),
                              figureCell(trait, trait.base, Statistic::Median), figureCell(trait, own, Statistic::Mean),
                              Cell::number(trait.index(segment), Format::Whole)}});
        grid.rows.back().cells[1].shade = shadeOf(trait, segment, Statistic::Median);
    }
    return grid;
}

std::vector<Paragraph> segmentParagraphs(const Segment& segment) {
    std::vector<Paragraph> paragraphs{{{}, segment.wording.description}};
    if (const Rule& rule = segment.rule; !rule.text.empty()) {
        paragraphs.push_back({phrase("Rule of thumb."),
                              phrase("{}. This finds {} of the segment, and {} of those it finds belong to it.",
                                     rule.text, percent(rule.coverage, 0), percent(rule.precision, 0))});
    }
    if (!segment.wording.action.empty()) paragraphs.push_back({phrase("Suggested action."), segment.wording.action});
    paragraphs.push_back(
        {phrase("Stability."), phrase("{} of it comes back on other samples: {}.", percent(segment.stability, 0),
                                      stabilityWord(segment.stability))});
    return paragraphs;
}

}  // namespace tessera
