#pragma once

#include "core/schema/schema.h"

// What became of customers, as opposed to who they are.
namespace tessera {

/// One number for each customer: 0 or 1 for a rate, or an amount. A category has one of these for each level.
struct Outcome {
    enum class Aim : std::uint8_t { Unknown, Raise, Lower };

    /// The column or formula, as `goal` takes it.
    std::string source;
    /// Missing where the outcome is not known.
    std::string formula;
    std::string label;
    /// The category's level that it counts; empty for other kinds.
    std::string level;
    bool isRate = true;
    Aim aim = Aim::Unknown;

    bool operator==(const Outcome&) const = default;
};
using Outcomes = std::vector<Outcome>;

/// Of a column or a formula; the level that matters most comes first. Throws InputError where it cannot be an outcome.
Outcomes outcomesOf(const std::string& source, const std::string& label, const Table& table);

/// The table's columns that record whether something happened, such as churn or a response, the clearest first.
/// Existing segmentations are not among them.
Names outcomeColumns(const Table& table, const Names& candidates);
/// The first of those, if it is clearer than the rest; otherwise empty.
std::string clearOutcome(const Table& table, const Names& candidates);

}  // namespace tessera
