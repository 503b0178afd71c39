#pragma once

#include <unordered_set>

#include "core/base/notice.h"
#include "core/base/random.h"
#include "core/prepare/join.h"
#include "core/prepare/orders.h"

namespace tessera {

struct Derived {
    std::string name;
    std::string formula;
};

/// Rows for which the formula is not true are excluded, for the reason.
struct Requirement {
    std::string reason;
    std::string formula;
};

/// In the order of the `prepare.duplicates` choices.
enum class Duplicates : std::uint8_t { DropIdentical, KeepFirst, KeepAll };

/// Why that policy excludes a row.
std::string duplicateReason(Duplicates policy);

/// The way from a file's rows to customers with features, in the order of its steps. It holds no data, and replays on
/// any file with the same columns.
struct Preparation {
    /// Empty where rows are known by their number.
    std::string id;
    std::vector<Derived> formulas;
    std::vector<Requirement> filters;
    std::optional<OrderLines> orders;
    Duplicates duplicates = Duplicates::KeepAll;
    std::vector<Derived> features;
    std::vector<Requirement> requirements;
    /// A customer needs one of these, or every one.
    Names inputs;
    bool needsEveryInput = false;
    /// A formula for what each customer is worth; may be empty.
    std::string value;
};

struct Customers {
    /// A row for each customer, also the excluded, with the formulas and features as further columns.
    Table table;
    Column ids;
    Exclusions exclusions;
    /// Empty without a measure of value.
    std::vector<double> values;
    /// From the file's rows to the segments; order lines have a second, for customers.
    std::vector<Ledger> ledgers;
    /// The days that order lines cover.
    double firstDay = kMissing;
    double asOf = kMissing;
};

/// What a batch must know of the earlier batches of its file.
struct BatchState {
    Index rowsBefore = 0;
    std::unordered_set<Seed> seen;
};

Table withFormulas(Table table, const std::vector<Derived>& formulas);

/// `join` applies to the customers that order lines add up to; a customer table is joined beforehand. `onFeatures` sees
/// the customers before the preparation's inputs are read, for a caller that has yet to choose them.
Customers prepareCustomers(const Table& source, const Preparation& preparation, const Join* join, BatchState& state,
                           Notices& notices, const RunContext& context,
                           const std::function<void(const Table&)>& onFeatures = {});

/// Every column that the preparation and the given features name, whether it is the file's or is made on the way.
Names columnsRead(const Preparation& preparation, Names features);

}  // namespace tessera
