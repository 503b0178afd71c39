#include "core/import/century.h"

#include <numeric>

#include "core/table/column_format.h"

namespace tessera {
namespace {

constexpr int kThisCentury = 2000;
/// The last year, in two digits, of a column that looks back and whose own years say no more.
constexpr int kLastPastYear = 29;

Index cellsInYears(std::span<const Index> counts, int first, int last) {
    return std::accumulate(counts.begin() + first, counts.begin() + last + 1, Index{0});
}

/// Years at any of which the century could end, with the same result.
struct YearGap {
    int first = 0;
    int last = 0;

    int width() const { return last - first + 1; }
    /// It leaves room on both sides for the years of later files.
    int middle() const { return (first + last) / 2; }
};

/// As far as it lies between the bounds, which may run on into the centuries before and after.
YearGap gapAround(std::span<const Index> counts, int year, YearGap bounds) {
    const auto isUsed = [&](int other) { return counts[(other + 100) % 100] > 0; };
    YearGap gap{year, year};
    while (gap.first > bounds.first && !isUsed(gap.first)) --gap.first;
    while (gap.last < bounds.last && !isUsed(gap.last + 1)) ++gap.last;
    return gap;
}

YearGap widestGap(std::span<const Index> counts, YearGap bounds) {
    YearGap widest = gapAround(counts, bounds.last, bounds);
    for (int year = bounds.last; year >= bounds.first; --year) {
        if (const YearGap gap = gapAround(counts, year, bounds); gap.width() > widest.width()) widest = gap;
    }
    return widest;
}

/// The twenties are the 1920s where they adjoin the thirties, and a wider gap parts them from the years before.
int lastPastYear(std::span<const Index> counts) {
    constexpr YearGap kCandidates{0, kLastPastYear};
    constexpr YearGap kAnyYear{-99, 199};
    constexpr int kAdjoining = 2;
    const int other = widestGap(counts, kCandidates).middle();
    const Index moved = cellsInYears(counts, other + 1, kLastPastYear);
    if (moved == 0) return other;
    const int usualWidth = gapAround(counts, kLastPastYear, kAnyYear).width();
    // One teacher does not make a school's children a hundred years old.
    const bool plausible = usualWidth <= kAdjoining || 2 * moved < cellsInYears(counts, 0, 99);
    return plausible && gapAround(counts, other, kAnyYear).width() > usualWidth ? other : kLastPastYear;
}

}  // namespace

int chooseLastShortYear(const Words& name, std::span<const Index> counts) {
    const int usual = ColumnFormat().lastShortYear;
    if (name.has(Term::Birth)) return kThisCentury + (counts.empty() ? kLastPastYear : lastPastYear(counts));
    // The usual century ends between the forties and the fifties, so it stands unless the column runs across them.
    if (counts.empty() || cellsInYears(counts, 30, 49) == 0 || cellsInYears(counts, 50, 59) == 0) return usual;
    return kThisCentury + (name.has(Term::OtherEvent) ? widestGap(counts, {50, 99}).middle() : lastPastYear(counts));
}

}  // namespace tessera
