#include "core/prepare/ledger.h"

#include "core/base/labels.h"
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
    const auto entryOf = [&](const std::string& reason, const Rows& rows) {
        return Ledger::Entry{reason, std::ssize(rows), values.empty() ? kMissing : sumOf(gather(values, rows))};
    };
    Ledger ledger{std::move(unit),
                  {{}, std::ssize(reasons.codes), values.empty() ? kMissing : sumOf(values)},
                  {},
                  entryOf({}, kept())};
    const auto excluded = rowsByCluster(reasons.codes, countOf(reasons.levels));
    for (std::size_t code = 0; code < excluded.size(); ++code) {
        if (!excluded[code].empty()) ledger.excluded.push_back(entryOf(reasons.levels[code], excluded[code]));
    }
    return ledger;
}

}  // namespace tessera
