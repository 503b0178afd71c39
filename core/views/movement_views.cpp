#include "core/views/movement_views.h"

#include "core/base/labels.h"
#include "core/evaluate/agreement.h"
#include "core/views/record_views.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

Figure flowFigure(FlowChart chart, const Eigen::MatrixXd& counts, std::string caption) {
    for (int from = 0; from < counts.rows(); ++from) {
        for (int to = 0; to < counts.cols(); ++to) {
            if (counts(from, to) > 0) chart.flows.push_back({from, to, counts(from, to)});
        }
    }
    return {phrase("Who moves"), std::move(caption), std::move(chart)};
}

std::string agreementCaption(const Eigen::MatrixXd& counts) {
    return counts.sum() == 0
               ? phrase("The two have no customers in common.")
               : phrase("The two agree at {:.2f}, where 1 is identical and 0 is chance (ARI).", adjustedRand(counts));
}

Grid movementGrid(std::string title, const FlowChart& nodes, const Eigen::MatrixXd& amounts) {
    Grid grid{std::move(title),
              phrase("From the earlier segment, in a row, to the present one, in a column."),
              {{phrase("From")}}};
    for (const FlowChart::Node& node : nodes.right) grid.headers.push_back({node.name, {}, node.colour});
    for (int from = 0; from < amounts.rows(); ++from) {
        auto& cells =
            grid.rows.emplace_back(Grid::Row{{Cell::words(nodes.left[from].name, nodes.left[from].colour)}}).cells;
        for (int to = 0; to < amounts.cols(); ++to) {
            cells.push_back(Cell::number(amounts(from, to), Cell::Format::Whole));
            cells.back().shade = -std::abs(amounts(from, to)) / std::max(1e-9, amounts.row(from).cwiseAbs().sum());
        }
    }
    return grid;
}

Paragraph changesInWords(const Study& study, const Eigen::MatrixXd& moves) {
    constexpr std::size_t kMovesNamed = 3;
    const auto segments = study.segments();
    const Index k = std::ssize(segments);
    const double known = moves.topLeftCorner(k, k).sum();
    Names sentences;
    if (known > 0) {
        sentences.push_back(phrase("Of the {} customers who are in both files, {} are in the same segment.",
                                   grouped(known), percent(moves.diagonal().head(k).sum() / known, 0)));
    }
    sentences.push_back(phrase("There are {} new customers, and {} are no longer in the file or are excluded.",
                               grouped(moves.row(k).sum()), grouped(moves.col(k).sum())));
    Rows largest = orderBy(k * k, [&](int cell) { return -moves(cell / k, cell % k); });
    std::erase_if(largest, [&](int cell) { return cell / k == cell % k || moves(cell / k, cell % k) == 0; });
    for (const auto cell : largest | std::views::take(kMovesNamed)) {
        sentences.push_back(phrase(R"({} moved from "{}" to "{}".)", grouped(moves(cell / k, cell % k)),
                                   segments[cell / k].wording.name, segments[cell % k].wording.name));
    }
    const auto changeOf = [&](int s) { return moves.col(s).sum() - moves.row(s).sum(); };
    if (const int most = argMax(k, [&](int s) { return std::abs(changeOf(s)); }); changeOf(most) != 0) {
        sentences.push_back(phrase("\"{}\" changed most in size, from {} to {}.", segments[most].wording.name,
                                   grouped(moves.row(most).sum()), grouped(moves.col(most).sum())));
    }
    return {phrase("What changed."), join(sentences, " ")};
}

Grid driftGrid(const Study& study, const ScoreSummary& summary) {
    Grid grid{phrase("Drift"),
              phrase("Where a feature has shifted much, the segments may no longer fit: consider a new study."),
              {{phrase("Feature")},
               {phrase("Average then")},
               {phrase("Average now")},
               {phrase("Shift"), phrase("The population stability index.")},
               {""}}};
    for (std::size_t i = 0; i < summary.distributions.size(); ++i) {
        const Distribution& before = study.distributions[i];
        const Trait* trait = traitOf(study.breakdown.traits, before.column);
        const auto average = [&](double value) {
            return trait && trait->kind == Trait::Kind::Date ? Cell::words(trait->spelt(value)) : Cell::number(value);
        };
        const double shift = populationShift(before, summary.distributions[i]);
        grid.rows.push_back({{Cell::words(labelOf(before.column, study.labels)), average(before.mean()),
                              average(summary.distributions[i].mean()), Cell::number(shift, Cell::Format::Score),
                              Cell::words(shift < 0.1    ? phrase("steady")
                                          : shift < 0.25 ? phrase("shifted")
                                                         : phrase("shifted much"))}});
        grid.rows.back().cells[3].shade = shift < 0.1 ? 0 : 3 * shift;
    }
    return grid;
}

}  // namespace

std::vector<FlowChart::Node> nodesOf(const Study& study) {
    std::vector<FlowChart::Node> nodes;
    for (const Segment& segment : study.segments()) nodes.push_back({titleOf(segment), segment.colour});
    return nodes;
}

Figure flowBetweenStudies(const Study& from, const std::string& fromTitle, const Study& to,
                          const std::string& toTitle) {
    Labels earlier = from.placement->segment;
    if (from.fingerprint != to.fingerprint || from.preparation.id != to.preparation.id ||
        earlier.size() != to.placement->segment.size()) {
        Dictionary ids;
        Labels segments;
        for (Index row = 0; row < std::ssize(earlier) && !from.preparation.id.empty(); ++row) {
            if (ids.add(from.customers->ids.text(row)) == countOf(segments)) segments.push_back(earlier[row]);
        }
        earlier.resize(to.placement->segment.size());
        for (Index row = 0; row < std::ssize(earlier); ++row) earlier[row] = ids.find(to.customers->ids.text(row));
        earlier = renumbered(std::move(earlier), segments);
    }
    const Eigen::MatrixXd counts = contingency(earlier, to.placement->segment);
    return flowFigure({fromTitle, toTitle, nodesOf(from), nodesOf(to)}, counts, agreementCaption(counts));
}

Section scoringSection(const Study& study, const ScoreSummary& summary) {
    Section section{phrase("The new file")};
    if (summary.movement) section.blocks.emplace_back(changesInWords(study, summary.movement->customers));
    section.blocks.insert(section.blocks.end(), summary.notices.begin(), summary.notices.end());
    Grid sizes{phrase("Segments then and now"),
               {},
               {{phrase("Segment")}, {phrase("Customers now")}, {phrase("Share then")}, {phrase("Share now")}}};
    const double placed = toReal(std::reduce(summary.sizes.begin(), summary.sizes.end()));
    for (const Segment& segment : study.segments()) {
        const double size = toReal(summary.sizes[sizes.rows.size()]);
        sizes.rows.push_back(
            {{Cell::words(titleOf(segment), segment.colour), Cell::number(size, Cell::Format::Whole),
              Cell::number(toReal(segment.size) / toReal(study.ledger().used.count), Cell::Format::Percent),
              Cell::number(size / placed, Cell::Format::Percent)}});
    }
    for (const auto& [reason, count] : summary.excluded) {
        sizes.rows.push_back(
            {{Cell::words(phrase("Excluded: {}", reason)), Cell::number(toReal(count), Cell::Format::Whole), {}, {}}});
    }
    section.blocks.emplace_back(sizes);
    if (summary.movement) {
        FlowChart nodes{phrase("Then"), phrase("Now"), nodesOf(study), nodesOf(study)};
        nodes.left.push_back({phrase("New"), kGrey});
        nodes.right.push_back({phrase("Lost"), kGrey});
        Figure flows = flowFigure(nodes, summary.movement->customers, {});
        const Eigen::MatrixXd stayers =
            summary.movement->customers.topLeftCorner(std::ssize(summary.sizes), std::ssize(summary.sizes));
        if (stayers.sum() > 0)
            flows.headline = section.headline =
                phrase("{} of the customers in both files have moved to another segment.",
                       wholePercent(1 - stayers.trace() / stayers.sum()));
        section.blocks.emplace_back(std::move(flows));
        section.blocks.emplace_back(movementGrid(phrase("Movement in customers"), nodes, summary.movement->customers));
        if (!summary.movement->value.isZero())
            section.blocks.emplace_back(movementGrid(phrase("Movement in value"), nodes, summary.movement->value));
    } else if (study.preparation.id.empty()) {
        section.blocks.emplace_back(
            Paragraph{{}, phrase("Movement between segments needs a customer id, which the study did not have.")});
    }
    section.blocks.emplace_back(driftGrid(study, summary));
    for (const Ledger& ledger : summary.ledgers) section.blocks.emplace_back(ledgerGrid(ledger));
    return section;
}

}  // namespace tessera
