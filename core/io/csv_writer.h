#pragma once

#include <QFileDevice>

#include "core/score/scorer.h"

namespace tessera {

/// UTF-8, commas, plain numbers, ISO dates and empty missing cells. Text that a spreadsheet would run gets a leading
/// apostrophe. Leave out the header to append further rows.
void writeCsv(const Table& table, QFileDevice& device, const RunContext& context, bool header = true);

/// Scores a file into a CSV file with the columns of segments.csv.
ScoreSummary scoreInto(QFileDevice& device, const Study& study, const std::string& path, const Settings& settings,
                       const RunContext& context);

/// One cell of a file whose cells are divided by `separator`.
std::string csvCell(std::string_view text, char separator = ',');

}  // namespace tessera
