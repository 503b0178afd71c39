#pragma once

#include "core/base/context.h"
#include "core/base/settings.h"
#include "core/prepare/column_summary.h"

namespace tessera {

/// In the order of kRoles's choices.
enum class Role : std::uint8_t { Id, Input, Describe, Value, Ignore };

inline const Param kId{.key = "id",
                       .label = "Customer id",
                       .help = "The column that names each customer in the results.",
                       .kind = ParamKind::Column,
                       .unsetLabel = "Automatic"};
inline const Param kInputs{.key = "columns",
                           .label = "Segment on",
                           .help = "The columns that decide who belongs together. Others only describe the segments.",
                           .kind = ParamKind::Columns,
                           .unsetLabel = "Automatic"};
inline const Param kRoles{
    .key = "roles",
    .label = "Column roles",
    .help = "What each column is for. The value column is an input that also measures each segment's worth.",
    .kind = ParamKind::Map,
    .choices = {
        {"id", "Id"}, {"input", "Input"}, {"describe", "Describe only"}, {"value", "Value"}, {"ignore", "Ignore"}}};

struct ColumnRole {
    std::string name;
    Role role = Role::Ignore;
    /// Why Tessera would give it the role that it guesses.
    std::string reason;
    ColumnSummary summary;
};

std::vector<ColumnRole> guessRoles(const Table& table, const RunContext& context);

/// The guesses with `id`, `columns` and `roles` applied. Throws InputError for a column that is not there.
std::vector<ColumnRole> applyRoles(std::vector<ColumnRole> roles, const Table& table, const Settings& settings);

Names columnsWith(const std::vector<ColumnRole>& roles, std::initializer_list<Role> wanted);

inline constexpr std::string_view kCustomerWords =
    "customer,cust,client,member,user,account,buyer,shopper,kunde,customerid,userid,custid,clientid";

bool namedLikeId(std::string_view name);

}  // namespace tessera
