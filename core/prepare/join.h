#pragma once

#include "core/base/notice.h"
#include "core/table/table.h"

namespace tessera {

/// A second table, whose columns customers gain by id.
struct Join {
    Table table;
    std::string id;
};

/// Adds the second table's columns, and counts in a notice the rows of either that found no partner.
Table joined(const Table& table, const std::string& id, const Join& join, Notices& notices);

}  // namespace tessera
