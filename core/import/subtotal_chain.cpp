#include "core/import/subtotal_chain.h"

namespace tessera {
namespace {

/// A group starts at one of so many items, which allows for three levels of totals above its own.
constexpr std::size_t kGroupStarts = 4;
constexpr double kPlausibleBits = 8;
/// Sums of numbers around zero keep returning to the size of one. In a long group, a total has to stand out.
constexpr Index kLongGroup = 256;
constexpr double kOutstanding = 6;

}  // namespace

SubtotalChain::SubtotalChain(std::vector<double> places) : places_(std::move(places)) { reset(); }

void SubtotalChain::reset() {
    open_ = {std::vector<ColumnSum>(places_.size())};
    starts_.clear();
    startPeaks_.assign(places_.size(), 0);
}

bool SubtotalChain::isStarting() const { return starts_.size() < kGroupStarts; }

bool SubtotalChain::mayClose(std::size_t column, const ColumnCourse& course) const {
    const ColumnSum& open = open_.columns[column];
    const double peak = std::max(course.peak, startPeaks_[column]);
    // When a group closes, all since the last one adds up to no more than the starts and twice the total.
    const double reach = (kGroupStarts + 2) * peak + 1;
    if (!(course.peak > 0) || open.sum + course.lowest > reach || open.sum + course.highest < -reach) return false;
    return open.count < kLongGroup || peak * peak * toReal(open.count) > kOutstanding * kOutstanding * open.squares;
}

bool SubtotalChain::needs(std::span<const ColumnCourse> stretch) const {
    for (std::size_t c = 0; c < stretch.size(); ++c) {
        if (mayClose(c, stretch[c])) return true;
    }
    return isStarting();
}

bool SubtotalChain::needs(std::span<const double> row) const {
    for (std::size_t c = 0; c < row.size(); ++c) {
        if (!mayClose(c, {.peak = std::abs(row[c])})) continue;
        const ColumnSum& open = open_.columns[c];
        for (const auto& [item, before] : starts_) {
            const double since = open.sum - before.columns[c].sum;
            if (isRoundedSum(row[c], since, open.count, places_[c]) ||
                isRoundedSum(item.values[c], since - item.values[c] + row[c], open.count, places_[c]))
                return true;
        }
    }
    return isStarting();
}

/// A group's last rows may add nothing to the columns that have already reached its total.
bool SubtotalChain::extendsLastGroup(const SumItem& item) {
    if (!heading_ || (item.shape >= RowShape::Odd && item.shape >= heading_->shape)) return false;
    RowSums longer = folded_.back().sums;
    longer.add(item.sums);
    const SumEvidence evidence = weighTotal(*heading_, longer, places_);
    if (!evidence.addsUp || evidence.sums < links_.back().evidence.sums) return false;
    links_.back().evidence = evidence;
    links_.back().rows = longer.rows;
    folded_.back().sums = std::move(longer);
    return true;
}

void SubtotalChain::add(const SumItem& item) {
    if (extendsLastGroup(item)) return;
    heading_.reset();
    if (isStarting()) {
        starts_.push_back({item, open_});
        for (std::size_t c = 0; c < item.values.size(); ++c)
            startPeaks_[c] = std::fmax(startPeaks_[c], std::abs(item.values[c]));
    }
    open_.add(item.sums);
    close(item);
}

void SubtotalChain::close(const SumItem& last) {
    const SumItem* total = nullptr;
    std::size_t first = 0;
    RowSums members;
    SumEvidence best;
    for (std::size_t start = 0; start < starts_.size(); ++start) {
        for (const SumItem* candidate : {&last, &std::as_const(starts_[start].item)}) {
            if (!candidate->isRow()) continue;
            RowSums group = open_.without(starts_[start].before).without(candidate->sums);
            const SumEvidence evidence = weighTotal(*candidate, group, places_);
            if (!evidence.addsUp || evidence.exceeds || evidence.all() < kPlausibleBits ||
                (total && evidence.all() <= best.all()))
                continue;
            total = candidate;
            first = start;
            members = std::move(group);
            best = evidence;
        }
    }
    if (!total) return;
    links_.push_back({total->line, total->shape, members.rows, best});
    if (total != &last) heading_ = *total;
    for (std::size_t start = 0; start < first; ++start) folded_.push_back(std::move(starts_[start].item));
    folded_.push_back({.sums = std::move(members)});
    reset();
}

std::vector<SumItem> SubtotalChain::folded() const {
    std::vector<SumItem> items = folded_;
    RowSums rest = open_;
    for (const Start& start : starts_) {
        items.push_back(start.item);
        rest.add(start.item.sums, -1);
    }
    if (rest.rows > 0) items.push_back({.sums = std::move(rest)});
    return items;
}

}  // namespace tessera
