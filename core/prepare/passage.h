#pragma once

#include <optional>

#include "core/base/context.h"
#include "core/base/notice.h"
#include "core/formula/sql_scope.h"
#include "core/prepare/ledger.h"
#include "core/schema/schema.h"
#include "core/table/dictionary.h"

// What the steps of a preparation work on: rows in memory, or the same rows in a query.
namespace tessera {

inline const Param kAccepted{
    .key = "accept",
    .label = "Accepted risks",
    .help =
        "Goes on where Tessera would stop and ask, by the question's code: lost-lines, short-period or blank-input.",
    .kind = ParamKind::Map,
    .choices = {{"yes", "Go on"}},
    .expert = true};

/// Throws the question, with the remedy of going on, unless the settings have accepted it.
void askUnlessAccepted(const Settings& settings, const std::string& code, const std::string& question,
                       const std::string& goOn);

/// For data that the user has been asked about before.
Settings acceptingAll(Settings settings);

/// What a batch must know of the earlier batches of its file.
struct BatchState {
    Index rowsBefore = 0;
    /// The hashes of the rows that were kept, where copies are left out.
    Dictionary seen;
};

/// What the steps are given beside the rows.
struct Circumstances {
    /// For `accept`.
    Settings settings;
    /// The last day of order lines that counts; kMissing for the file's last.
    double asOf = kMissing;
    /// As it was read; empty without one.
    Table second;
    RunContext context;
    /// Null where the table comes whole.
    BatchState* batches = nullptr;
    /// If false, each column of order lines is freed after the last step that reads it.
    bool keepsLines = true;
};

/// The days that order lines cover.
struct Coverage {
    double firstDay = kMissing;
    double asOf = kMissing;
    /// Up to then from where the bulk of the lines begins, which a few old ones do not move.
    double bulkDays = kMissing;
};

/// Rows on their way from a file to customers.
struct Passage {
    /// The rows that an Aggregate has added up.
    struct Lines {
        std::string unit;
        Exclusions exclusions;
        /// The column of their values; may be empty.
        std::string value;
        Labels groupOfLine;
        Table table;

        std::span<const double> values() const {
            return value.empty() ? std::span<const double>() : table.at(value).numbers();
        }
    };

    const Schema& schema;
    const Circumstances& given;
    Table table;
    Exclusions exclusions;
    /// What the rows are, in the plural.
    std::string unit;
    std::optional<Lines> lines;
    Coverage coverage;
    Notices notices;
};

/// The same in a query, where a row that is left out stays, and gets no segment.
class SqlPassage {
public:
    SqlPassage(const Schema& columns, Query& written) : schema(columns), query(written), scope(written) {}

    /// Leaves out the rows where the condition is not true.
    void require(const std::string& condition) { conditions_.push_back(condition); }
    /// Stands for 1 on the rows that are still in, and for 0 on the others.
    std::string kept();
    /// For new rows, of which none is left out yet.
    void restart();

    const Schema& schema;
    Query& query;
    SqlScope scope;
    /// Every column that the rest of the way reads.
    Names needed;
    /// The second table's name in the database; empty if the first holds its columns too.
    std::string secondTable;
    /// Stands for the row's place in the order of reading.
    std::string place;

private:
    Names conditions_;
};

}  // namespace tessera
