#include "core/views/method_views.h"

#include <map>

#include "core/base/labels.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

double metricOf(const Solution& solution, Metric metric) {
    return std::array{solution.quality.silhouette, solution.quality.calinskiHarabasz, solution.quality.daviesBouldin,
                      solution.agreement.mean}[toInt(metric)];
}

/// Like is compared with like: the solutions with as many segments as the current one.
Rows comparedWith(const Stage& stage, int current) {
    Rows rows = allRows(stage.solutionCount());
    std::erase_if(rows, [&](int i) {
        const Solution& solution = stage.solution(i);
        const bool sameK =
            solution.askedK == stage.solution(current).askedK && (!solution.onFront || solution.bestForK);
        return i != current && i != stage.fit->finding.chosen && !sameK && solution.method != "column" &&
               solution.method != "diclens";
    });
    return rows;
}

/// Marks the `count` best different values of a column.
void markBest(Grid& grid, std::size_t column, double sign, int count) {
    std::vector<double> values;
    for (const Grid::Row& row : grid.rows) {
        if (row.cells[column].value) values.push_back(std::round(sign * *row.cells[column].value * 1e4));
    }
    std::ranges::sort(values, std::greater());
    if (values.empty()) return;
    const double least = values[std::min(count, countOf(values)) - 1];
    for (Grid::Row& row : grid.rows)
        row.cells[column].marked =
            row.cells[column].value && std::round(sign * *row.cells[column].value * 1e4) >= least;
}

}  // namespace

std::string titleOf(const Solution& solution) { return phrase("{}, {} segments", solution.name, solution.k); }

std::string describeSolution(const Stage& stage, int place) {
    const Solution& solution = stage.fit->finding.solutions[place];
    Names sizes;
    Names values;
    for (const Index size : solution.sizes | std::views::take(12))
        sizes.push_back(percent(toReal(size) / toReal(stage.fit->sample.size()), 0));
    for (std::size_t s = 0; s < sizes.size() && !stage.fit->valueShares.empty(); ++s)
        values.push_back(percent(stage.fit->valueShares[place][s], 0));
    Names lines{titleOf(solution),
                phrase("Agreement {:.3f}, deviation {:.3f}", solution.agreement.mean, solution.agreement.deviation),
                phrase("Customers: {}", join(sizes))};
    if (!values.empty()) lines.push_back(phrase("Value: {}", join(values)));
    if (!solution.note.empty()) lines.push_back(solution.note);
    return join(lines, "\n");
}

std::vector<Paragraph> methodParagraphs(const Stage& stage) {
    const StageFit& fit = *stage.fit;
    const Adoption& adoption = *stage.adoption;
    std::string reason = adoption.solution == fit.finding.chosen ? fit.finding.reason
                                                                 : phrase("Your choice; Tessera recommends {}.",
                                                                          titleOf(stage.solution(fit.finding.chosen)));
    if (fit.finding.runnerUp >= 0)
        reason += " " + phrase("Runner-up: {}.", titleOf(stage.solution(fit.finding.runnerUp)));
    const Prototypes& model = adoption.prototypes;
    std::vector<Paragraph> paragraphs{
        {titleOf(adoption.shown) + ".", reason},
        {phrase("Scoring model."),
         phrase("Each customer goes to the nearest of {}, which reproduces {} of that solution. Every figure shown is "
                "the model's.",
                model.areCentroids() ? phrase("{} centres", model.k()) : phrase("{} prototypes", model.points.rows()),
                percent(adoption.reproduced))}};
    if (std::ssize(fit.sample) < fit.rows)
        paragraphs[1].text += " " + phrase("It was fitted and tested on a sample of {} of the {} customers.",
                                           grouped(toReal(fit.sample.size())), grouped(toReal(fit.rows)));
    if (fit.finding.fittedRows > 0)
        paragraphs[1].text +=
            " " + phrase("The base clusterings saw {} customers.", grouped(toReal(fit.finding.fittedRows)));
    return paragraphs;
}

std::string metricName(Metric metric) {
    return std::array{phrase("Silhouette"), phrase("Calinski-Harabasz"), phrase("Davies-Bouldin"),
                      phrase("Agreement")}[toInt(metric)];
}

Grid metricsGrid(const Stage& stage, int current, bool everything) {
    Grid grid{phrase("Methods compared"),
              phrase("All are measured on the same features. The best of each column is marked; for Davies-Bouldin "
                     "that is the lowest."),
              {{phrase("Method")},
               {phrase("Segments")},
               {phrase("Smallest")},
               {metricName(Metric::Silhouette),
                phrase("From -1 to 1: how much nearer customers are to their own segment than to the next.")},
               {metricName(Metric::CalinskiHarabasz),
                phrase("The spread between segments against that within them. Higher is better.")},
               {metricName(Metric::DaviesBouldin),
                phrase("How much each segment overlaps its nearest neighbour. Lower is better.")},
               {metricName(Metric::Agreement),
                phrase("The mean adjusted Rand index with the base clusterings: 1 is identical, 0 is chance.")}}};
    for (const auto i : everything ? allRows(stage.solutionCount()) : comparedWith(stage, current)) {
        const Solution& solution = stage.solution(i);
        Grid::Row row{
            {Cell::words(solution.name + (solution.weight == 0 ? phrase(" (no vote)") : "")), Cell::number(solution.k),
             Cell::number(toReal(std::ranges::min(solution.sizes)) / toReal(stage.fit->sample.size()),
                          Cell::Format::Percent)},
            i,
            i == current};
        row.cells[0].tip = describeSolution(stage, i);
        for (const Metric metric :
             {Metric::Silhouette, Metric::CalinskiHarabasz, Metric::DaviesBouldin, Metric::Agreement}) {
            row.cells.push_back(Cell::number(metricOf(solution, metric), metric == Metric::CalinskiHarabasz
                                                                             ? Cell::Format::Whole
                                                                             : Cell::Format::Score));
        }
        grid.rows.push_back(std::move(row));
    }
    for (std::size_t column = 3; column < grid.headers.size(); ++column)
        markBest(grid, column, column == 5 ? -1 : 1, 1);
    return grid;
}

Figure comparisonFigure(const Stage& stage, int current, Metric metric) {
    BarChart chart{.valueTitle = metricName(metric)};
    Series bars{{}, kGrey};
    const Rows compared = comparedWith(stage, current);
    const double sign = metric == Metric::DaviesBouldin ? 1 : -1;
    for (const auto i : gather(compared, orderBy(std::ssize(compared), [&](int p) {
                                   return std::fmin(sign * metricOf(stage.solution(compared[p]), metric), kInfinity);
                               }))) {
        const double value = metricOf(stage.solution(i), metric);
        if (std::isnan(value)) continue;
        chart.categories.push_back(stage.solution(i).name);
        bars.y.push_back(value);
        bars.labels.push_back(readable(value));
        bars.tips.push_back(describeSolution(stage, i));
        bars.ids.push_back(i);
        bars.colours.push_back(i == current                                          ? kWarm
                               : stage.solution(i).kind == Solution::Kind::Consensus ? kAccent
                                                                                     : kGrey);
    }
    chart.series = {bars};
    return {phrase("{} by method", metricName(metric)),
            phrase("The best comes first. Orange is in use, blue is a consensus, and grey a single clustering."),
            chart};
}

Grid methodByKGrid(const Stage& stage, int minK, int maxK) {
    const auto& solutions = stage.fit->finding.solutions;
    Names methods;
    std::map<std::pair<std::string, int>, double> best;
    std::map<int, std::size_t> counts;
    const std::string baseline = phrase("Best base clustering");
    for (const Solution& solution : solutions | std::views::reverse) {
        if (solution.kind == Solution::Kind::Baseline || solution.k < minK || solution.k > maxK) continue;
        const std::string& name = solution.kind == Solution::Kind::Base ? baseline : solution.name;
        if (std::ranges::count(methods, name) == 0)
            methods.insert(name == baseline ? methods.end() : methods.begin(), name);
        double& held = best.try_emplace({name, solution.k}, -1).first->second;
        held = std::max(held, solution.agreement.mean);
        counts[solution.k] = 0;
    }
    Grid grid{phrase("Agreement by method and number of segments"),
              phrase("Mean ARI with the base clusterings; the two best of each column are marked. Only the Pareto "
                     "searches keep every segment above the least size."),
              {{phrase("Method")}}};
    for (const auto& entry : counts) grid.headers.push_back({std::to_string(entry.first)});
    for (const std::string& name : methods) {
        Grid::Row& row = grid.rows.emplace_back(Grid::Row{{Cell::words(name)}});
        for (const auto& entry : counts)
            row.cells.push_back(Cell::number(best.contains({name, entry.first}) ? best[{name, entry.first}] : kMissing,
                                             Cell::Format::Score));
    }
    for (std::size_t column = 1; column < grid.headers.size(); ++column) markBest(grid, column, 1, 2);
    return grid;
}

}  // namespace tessera
