#pragma once

#include "core/study/study.h"

// Columns with a row for each of a study's customers. The study must have its data.
namespace tessera {

/// Each customer's chance of the goal, where that is a rate.
inline const std::string kChanceColumn = "chance";
/// That chance times their value: under the first name if the goal is a loss.
inline const std::string kMoneyAtRiskColumn = "money_at_risk";
inline const std::string kMoneyToWinColumn = "money_to_win";

/// The file's own, under their headers and in their order. Of order lines, those that are the same on all of a
/// customer's lines, and then what the study made of the rest. `source` is the study's table as it was read, or empty.
Table ownColumns(const Study& study, const Table& source);

/// What a list can be filtered and ranked by: the study's columns, the segment, and the goal's chance and money.
Table customerFigures(const Study& study, const RunContext& context);

enum class ListFormat : std::uint8_t { Text, Sheet };
/// Those rows with their cells as they were typed. On a sheet, plain numbers stay numbers.
Table asTyped(const Table& table, const Rows& rows, ListFormat format);

/// The column comes last, under another name if the table has its own.
Table withLast(const Table& table, const Column& column);

}  // namespace tessera
