#pragma once

#include <algorithm>

#include "core/table/table.h"

namespace tessera {

/// Rows and money in, excluded by reason, and out.
struct Ledger {
    struct Entry {
        std::string reason;
        Index count = 0;
        /// kMissing where the study has no measure of value.
        double value = kMissing;
    };

    /// What is counted, in the plural.
    std::string unit;
    Entry read;
    std::vector<Entry> excluded;
    Entry used;
};

/// Each row's first reason for being left out.
class Exclusions {
public:
    Exclusions() = default;
    explicit Exclusions(Index rows) : reasons{Labels(rows, kNoLabel), {}} {}

    template <class Predicate>
    void exclude(const std::string& reason, const Predicate& applies) {
        const int code = codeOf(reason);
        for (Index row = 0; row < std::ssize(reasons.codes); ++row) {
            if (isKept(row) && applies(row)) reasons.codes[row] = code;
        }
    }

    bool isKept(Index row) const { return reasons.codes[row] == kNoLabel; }
    Rows kept() const;
    /// Those of them that are wanted.
    template <class Predicate>
    Rows kept(const Predicate& isWanted) const {
        Rows rows;
        for (std::int32_t row = 0; row < countOf(reasons.codes); ++row) {
            if (isKept(row) && isWanted(row)) rows.push_back(row);
        }
        return rows;
    }
    Index keptCount() const { return std::ranges::count(reasons.codes, kNoLabel); }
    /// `values` may be empty.
    Ledger ledger(std::string unit, std::span<const double> values) const;

    Categories reasons;

private:
    int codeOf(const std::string& reason);
};

}  // namespace tessera
