#include "core/views/method_views.h"

#include <map>
#include <set>

#include "core/base/labels.h"
#include "core/base/limits.h"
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
        const bool sameK = solution.askedK == stage.solution(current).askedK &&
                           (!solution.onFront || solution.bestForK) &&
                           (!solution.model || solution.model->kind() != Classifier::Kind::Guided);
        return i != current && i != stage.fit->finding.chosen && !sameK && !solution.isColumn() &&
               solution.method != "diclens";
    });
    return rows;
}

constexpr std::array kMetrics{Metric::Silhouette, Metric::CalinskiHarabasz, Metric::DaviesBouldin, Metric::Agreement};

std::string metricHelp(Metric metric) {
    return std::array{
        phrase("How much nearer customers are to their own segment than to the next, from -1 to 1. Higher is better."),
        phrase("How far apart the segments are, against the spread within them. Higher is better."),
        phrase("How much each segment overlaps its nearest neighbour. Lower is better."),
        phrase("How much it shares with the base clusterings (mean ARI): 1 is identical, and 0 is chance.")}[toInt(
        metric)];
}

Cell metricCell(double value, Metric metric) {
    return Cell::number(value, metric == Metric::CalinskiHarabasz ? Cell::Format::Whole : Cell::Format::Score);
}

double smallestShareOf(const Solution& solution) {
    return toReal(std::ranges::min(solution.sizes)) / toReal(solution.labels.size());
}

/// Marks the highest of the cells' values, each times `sign`.
void markBest(const std::vector<Cell*>& cells, double sign) {
    const auto merit = [&](const Cell* cell) {
        return cell->value ? std::round(sign * *cell->value * 1e4) : -kInfinity;
    };
    std::vector<double> merits;
    std::ranges::transform(cells, std::back_inserter(merits), merit);
    std::ranges::sort(merits, std::greater());
    // The best of one says nothing.
    if (merits.size() < 2) return;
    for (Cell* cell : cells) cell->marked = cell->value && merit(cell) >= merits[0];
}

}  // namespace

bool isDegenerate(const Solution& solution) {
    constexpr double kSliver = 0.005;
    return solution.k < 2 || smallestShareOf(solution) < kSliver ||
           std::ranges::min(solution.sizes) < limits::kFewestShown;
}

std::string titleOf(const Solution& solution) { return phrase("{}, {} segments", solution.name, solution.k); }

std::string optionTitle(const Stage& stage, int place) {
    return phrase("Option {}, {} segments", place + 1, stage.solution(place).k);
}

std::string describeSolution(const Stage& stage, int place) {
    const Solution& solution = stage.fit->finding.solutions[place];
    Names sizes;
    Names values;
    for (const Index size : solution.sizes | std::views::take(12))
        sizes.push_back(percent(toReal(size) / toReal(stage.fit->sample.size()), 0));
    for (std::size_t s = 0; s < sizes.size() && !stage.fit->valueShares.empty(); ++s)
        values.push_back(percent(stage.fit->valueShares[place][s], 0));
    Names lines{optionTitle(stage, place),
                phrase("Agreement {:.3f}, deviation {:.3f}", solution.agreement.mean, solution.agreement.deviation),
                phrase("Customers: {}", join(sizes))};
    if (stage.fit->finding.goal) {
        const Outcome& goal = stage.breakdown.outcomes[0].outcome;
        Names means;
        for (const double mean : solution.goal.means | std::views::take(sizes.size()))
            means.push_back(speltAs(goal, mean));
        lines[1] = phrase("Likeness {}, goal explained {} ({} to {})", percent(solution.goal.likeness),
                          percent(solution.goal.explained.value), percent(solution.goal.explained.low),
                          percent(solution.goal.explained.high));
        lines.push_back(goal.label + ": " + join(means));
    }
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
    if (fit.finding.runnerUp >= 0) {
        const std::string second = titleOf(stage.solution(fit.finding.runnerUp));
        reason +=
            " " + (stage.hasGoalFront() ? phrase("Without a goal: {}.", second) : phrase("Runner-up: {}.", second));
    }
    const Solution& listed = stage.solution(adoption.solution);
    std::vector<Paragraph> paragraphs{
        {titleOf(listed) + ".", reason},
        {phrase("Scoring model."),
         phrase("{}, which reproduces {} of {}.", adoption.classifier.description(), percent(adoption.reproduced),
                listed.modelOf < 0 ? phrase("that solution") : stage.solution(listed.modelOf).name)}};
    if (std::ssize(fit.sample) < fit.rows)
        paragraphs[1].text += " " + phrase("It was fitted and tested on a sample of {} of the {} customers.",
                                           grouped(toReal(fit.sample.size())), grouped(toReal(fit.rows)));
    if (fit.finding.fittedRows > 0)
        paragraphs[1].text +=
            " " + phrase("The base clusterings saw {} customers.", grouped(toReal(fit.finding.fittedRows)));
    if (!fit.finding.idle.empty() && adoption.solution == fit.finding.overlapping)
        paragraphs.push_back({phrase("Set aside."), phrase("The classes do not differ in: {}.",
                                                           join(gather(fit.encoder.columns(), fit.finding.idle)))});
    for (const Theme& theme : adoption.classifier.basis.themes) {
        Names columns;
        for (const auto column : theme.columns)
            columns.push_back(fit.encoder.inputs[fit.encoder.inputAt(column).first].column);
        paragraphs.push_back(
            {phrase("A theme."),
             phrase("These inputs move together: {}. {}", join(columns),
                    theme.level == 0 ? phrase("Only their mix counts.")
                    : theme.mix == 0
                        ? phrase("Only their level counts.")
                        : phrase("Their level has less say, so that their mix and the other inputs count too."))});
    }
    return paragraphs;
}

std::string metricName(Metric metric) {
    return std::array{phrase("Silhouette"), phrase("Calinski-Harabasz"), phrase("Davies-Bouldin"),
                      phrase("Agreement")}[toInt(metric)];
}

std::vector<Paragraph> metricParagraphs() {
    std::vector<Paragraph> paragraphs;
    paragraphs.reserve(kMetrics.size());
    for (const Metric metric : kMetrics) paragraphs.push_back({metricName(metric) + ".", metricHelp(metric)});
    return paragraphs;
}

Grid metricsGrid(const Stage& stage, int current, bool everything, const std::map<int, double>& silhouettes) {
    Grid grid{
        phrase("Methods compared"),
        phrase("All are measured on the same customers and inputs. The best of each column is marked, leaving aside "
               "solutions with a tiny segment."),
        {{phrase("Method")}, {phrase("Segments")}, {phrase("Smallest")}}};
    const std::size_t firstMetric = grid.headers.size();
    for (const Metric metric : kMetrics) grid.headers.push_back({metricName(metric), metricHelp(metric)});
    for (const auto i : everything ? allRows(stage.solutionCount()) : comparedWith(stage, current)) {
        const Solution& solution = stage.solution(i);
        const std::string remark = solution.off ? phrase(" (off)") : solution.weight == 0 ? phrase(" (no vote)") : "";
        Grid::Row row{{Cell::words(solution.name + remark), Cell::number(solution.k),
                       Cell::number(smallestShareOf(solution), Cell::Format::Percent)},
                      i,
                      i == current};
        row.cells[0].tip = describeSolution(stage, i);
        for (const Metric metric : kMetrics) {
            const bool added = metric == Metric::Silhouette && silhouettes.contains(i);
            row.cells.push_back(metricCell(added ? silhouettes.at(i) : metricOf(solution, metric), metric));
        }
        grid.rows.push_back(std::move(row));
    }
    for (const Metric metric : kMetrics) {
        std::vector<Cell*> sound;
        for (Grid::Row& row : grid.rows) {
            if (!isDegenerate(stage.solution(row.id))) sound.push_back(&row.cells[firstMetric + toInt(metric)]);
        }
        markBest(sound, metric == Metric::DaviesBouldin ? -1 : 1);
    }
    return grid;
}

Grid membersGrid(const Study& study, const Stage& stage) {
    Grid grid{phrase("The base clusterings"),
              phrase("Switch one off, and the rest are combined again at once."),
              {{phrase("Member")}, {phrase("Segments")}, {phrase("Weight"), phrase("Its say in the consensus.")}}};
    for (const Metric metric : kMetrics) grid.headers.push_back({metricName(metric), metricHelp(metric)});
    grid.headers.push_back({phrase("Inputs seen")});
    for (int i = 0; i < stage.solutionCount(); ++i) {
        const Solution& solution = stage.solution(i);
        if (solution.kind != Solution::Kind::Base && solution.weight != 0) continue;
        Grid::Row row{{Cell::words(solution.name + (solution.off ? phrase(" (off)") : "")), Cell::number(solution.k),
                       Cell::number(solution.votes() ? solution.weight : 0)},
                      i,
                      i == stage.adoption->solution};
        for (const Metric metric : kMetrics) row.cells.push_back(metricCell(metricOf(solution, metric), metric));
        Names seen;
        for (const std::string& column : gather(stage.fit->encoder.columns(), solution.features))
            seen.push_back(labelOf(column, study.labels));
        std::ranges::sort(seen);
        row.cells.push_back(Cell::words(seen.empty() ? phrase("All") : join(seen)));
        grid.rows.push_back(std::move(row));
    }
    return grid;
}

Figure comparisonFigure(const Stage& stage, int current, Metric metric) {
    BarChart chart{.valueTitle = metricName(metric)};
    Series bars{{}, kGrey};
    const Rows compared = comparedWith(stage, current);
    const double sign = metric == Metric::DaviesBouldin ? 1 : -1;
    for (const auto i : gather(compared, orderBy(std::ssize(compared), [&](int p) {
                                   const Solution& solution = stage.solution(compared[p]);
                                   return std::pair(isDegenerate(solution),
                                                    std::fmin(sign * metricOf(solution, metric), kInfinity));
                               }))) {
        const double value = metricOf(stage.solution(i), metric);
        if (std::isnan(value)) continue;
        chart.categories.push_back(stage.solution(i).name +
                                   (isDegenerate(stage.solution(i)) ? phrase(" (has a tiny segment)") : ""));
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
    std::map<std::pair<std::string, int>, const Solution*> best;
    std::set<int> counts;
    const std::string baseline = phrase("Best base clustering");
    for (const Solution& solution : solutions | std::views::reverse) {
        if (solution.kind == Solution::Kind::Baseline || solution.kind == Solution::Kind::ForGoal || solution.off ||
            solution.modelOf >= 0 || solution.k < minK || solution.k > maxK)
            continue;
        const std::string& name = solution.kind == Solution::Kind::Base ? baseline : solution.name;
        if (std::ranges::count(methods, name) == 0)
            methods.insert(name == baseline ? methods.end() : methods.begin(), name);
        const Solution*& held = best.try_emplace({name, solution.k}, &solution).first->second;
        if (solution.agreement.mean > held->agreement.mean) held = &solution;
        counts.insert(solution.k);
    }
    Grid grid{phrase("Agreement by method and number of segments"),
              phrase("Mean ARI with the base clusterings; the best of each column is marked, leaving aside solutions "
                     "with a tiny segment."),
              {{phrase("Method")}}};
    for (const int k : counts) grid.headers.push_back({std::to_string(k)});
    for (const std::string& name : methods) {
        Grid::Row& row = grid.rows.emplace_back(Grid::Row{{Cell::words(name)}});
        for (const int k : counts)
            row.cells.push_back(Cell::number(best.contains({name, k}) ? best[{name, k}]->agreement.mean : kMissing,
                                             Cell::Format::Score));
    }
    std::size_t column = 1;
    for (const int k : counts) {
        std::vector<Cell*> sound;
        for (std::size_t row = 0; row < methods.size(); ++row) {
            const auto held = best.find({methods[row], k});
            if (held != best.end() && !isDegenerate(*held->second)) sound.push_back(&grid.rows[row].cells[column]);
        }
        markBest(sound, 1);
        ++column;
    }
    return grid;
}

}  // namespace tessera
