#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/study/study.h"

namespace tessera {
namespace {

constexpr std::size_t kListed = 5;
/// A level is marked if its buyers exceed their due by this factor, and by this many standard errors: there may be
/// thousands of products to try.
constexpr double kMarkedIndex = 1.2;
constexpr double kErrorsOfMark = 3.5;

/// A row for each level and a column for each segment.
struct Tally {
    Eigen::MatrixXd spend;
    Eigen::MatrixXd buyers;
};

Tally tallyOf(const Study& study, const Categories& levels) {
    const Passage::Lines& lines = *study.customers->lines;
    const auto values = lines.values();
    const Labels& segments = study.placement->segment;
    Tally tally{Eigen::MatrixXd::Zero(std::ssize(levels.levels), std::ssize(study.placement->codes))};
    tally.buyers = tally.spend;
    std::vector<std::uint64_t> purchases;
    purchases.reserve(levels.codes.size());
    for (Index line = 0; line < std::ssize(levels.codes); ++line) {
        if (levels.codes[line] == kNoLabel || !lines.exclusions.isKept(line)) continue;
        const std::uint64_t purchase = pairOf(lines.groupOfLine[line], levels.codes[line]);
        tally.spend(levels.codes[line], segments[firstOf(purchase)]) += values[line];
        if (values[line] > 0 && (purchases.empty() || purchases.back() != purchase)) purchases.push_back(purchase);
    }
    for (const std::uint64_t purchase : distinctPairs(std::move(purchases)))
        ++tally.buyers(secondOf(purchase), segments[firstOf(purchase)]);
    // To the cent, so that the order of the lines leaves no trace.
    tally.spend = (100 * tally.spend).array().round() / 100;
    return tally;
}

}  // namespace

Assortment assortmentOf(const Study& study, const std::string& column) {
    const Column cells = study.customers->lines->table.at(column).inOneSpelling();
    const Categories& levels = cells.categories();
    const auto [spend, buyers] = tallyOf(study, levels);
    const Eigen::VectorXd allSpend = spend.rowwise().sum();
    const Eigen::VectorXd allBuyers = buyers.rowwise().sum();
    const auto customers = toReal(study.ledger().used.count);
    const double total = allSpend.sum();
    const double purchases = allBuyers.sum();

    Assortment assortment{column};
    for (int s = 0; s < spend.cols(); ++s) {
        const auto size = toReal(study.breakdown.segments[s].size);
        const double ownTotal = spend.col(s).sum();
        // Heavy buyers buy more of everything, so a level's due follows from how many levels the segment buys at all.
        const double appetite = buyers.col(s).sum() / purchases;
        Assortment::Ranking& ranking = assortment.segments.emplace_back();
        std::vector<std::pair<double, Assortment::Entry>> marked;
        for (int level = 0; level < spend.rows() && ownTotal > 0; ++level) {
            if (buyers(level, s) < limits::kFewestShown || spend(level, s) <= 0 || allSpend[level] <= 0) continue;
            const Assortment::Entry entry{levels.levels[level], spend(level, s) / ownTotal, buyers(level, s) / size,
                                          spend(level, s) / ownTotal / (allSpend[level] / total),
                                          buyers(level, s) / size / (allBuyers[level] / customers)};
            ranking.top.push_back(entry);
            const double due = appetite * allBuyers[level];
            const double errors = (buyers(level, s) - due) / std::sqrt(due * (1 - appetite) + 1);
            if (errors > kErrorsOfMark && buyers(level, s) > kMarkedIndex * due && entry.spendIndex > 1 &&
                entry.buyerIndex > 1)
                marked.emplace_back(errors, entry);
        }
        std::ranges::sort(ranking.top, {}, [](const Assortment::Entry& entry) {
            return std::tuple(-entry.spend, std::string_view(entry.level));
        });
        ranking.top.resize(std::min(kListed, ranking.top.size()));
        std::ranges::sort(marked, {}, [](const auto& entry) {
            return std::tuple(-entry.first, std::string_view(entry.second.level));
        });
        for (const auto& entry : marked | std::views::take(kListed)) ranking.marked.push_back(entry.second);
    }
    return assortment;
}

}  // namespace tessera
