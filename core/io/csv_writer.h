#pragma once

#include <QFileDevice>

#include "core/score/scorer.h"

namespace tessera {

/// Writes UTF-8, commas, plain numbers, ISO dates and empty missing cells. Unless `csv.exact` is set, text that a
/// spreadsheet would run gets a leading apostrophe.
class CsvWriter {
public:
    CsvWriter(QFileDevice& device, const Settings& settings, RunContext context);

    /// The first table's names are the header.
    void write(const Table& table);
    /// Empties the file.
    void restart();
    /// How many cells got an apostrophe, if any did.
    Notices notices() const;

private:
    QFileDevice& device_;
    bool exact_;
    RunContext context_;
    bool hasHeader_ = false;
    std::map<std::string, Index> guarded_;
};

/// A CSV file on this device begins with the mark by which Excel knows UTF-8, unless `csv.exact` is on.
QFileDevice& forSpreadsheets(QFileDevice& device);

/// One table, and the writer's notices.
Notices writeCsv(const Table& table, QFileDevice& device, const RunContext& context, const Settings& settings = {});

/// Scores a file into a CSV file with the columns of segments.csv.
ScoreSummary scoreInto(QFileDevice& device, const Study& study, const std::string& path, const Settings& settings,
                       const RunContext& context);

/// One cell of a file whose cells are divided by `separator`.
std::string csvCell(std::string_view text, char separator = ',', bool exact = false);

}  // namespace tessera
