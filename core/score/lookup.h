#pragma once

#include "core/study/study.h"

// Placing one customer or search that is typed in.
namespace tessera {

/// What must be typed: the file's columns that the study reads, or for order lines the customer's totals.
std::map<std::string, ColumnType> lookupFields(const Study& study);

struct Lookup {
    /// Places in the study's breakdown.
    int segment = kNoLabel;
    int second = kNoLabel;
    double confidence = 0;
    /// Why it is excluded, or what is new about it.
    std::string remark;
};

/// Throws InputError for a value that cannot be read.
Lookup lookUpCustomer(const Study& study, const NameMap& typed, const RunContext& context);

}  // namespace tessera
