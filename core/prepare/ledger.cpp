#include "core/prepare/ledger.h"

#include "core/base/statistics.h"

namespace tessera {

int Exclusions::codeOf(const std::string& reason) {
    const int code = toInt(std::ranges::find(reasons.levels, reason) - reasons.levels.begin());
    if (code == countOf(reasons.levels)) reasons.levels.push_back(reason);
    return code;
}

Rows Exclusions::kept() const {
    Rows rows;
    rows.reserve(reasons.codes.size());
    for (std::int32_t row = 0; row < countOf(reasons.codes); ++row) {
        if (isKept(row)) rows.push_back(row);
    }
    return rows;
}

Ledger Exclusions::ledger(std::string unit, std::span<const double> values) const {
    // The rows that are kept come first, and then those of each reason.
    std::vector<Index> counts(1 + reasons.levels.size());
    std::vector<CompensatedSum> sums(counts.size());
    for (std::size_t row = 0; row < reasons.codes.size(); ++row) {
        const int place = reasons.codes[row] - kNoLabel;
        ++counts[place];
        if (!values.empty()) sums[place].add(values[row]);
    }
    const auto entryOf = [&](const std::string& reason, std::size_t place) {
        return Ledger::Entry{reason, counts[place], values.empty() ? kMissing : sums[place].total()};
    };
    Ledger ledger{std::move(unit),
                  {{}, std::ssize(reasons.codes), values.empty() ? kMissing : sumOf(values)},
                  {},
                  entryOf({}, 0)};
    for (std::size_t place = 1; place < counts.size(); ++place) {
        if (counts[place] > 0) ledger.excluded.push_back(entryOf(reasons.levels[place - 1], place));
    }
    return ledger;
}

}  // namespace tessera
