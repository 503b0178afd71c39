#pragma once

#include "core/study/study.h"
#include "core/table/dictionary.h"

namespace tessera {

/// Who went where, between two assignments to the same or to different segments.
struct Movement {
    /// A row for each earlier segment and last for the new customers; a column for each later one and last for the
    /// lost.
    Eigen::MatrixXd customers;
    /// The later value; for the lost, the earlier.
    Eigen::MatrixXd value;
};

struct ScoreSummary {
    Index rows = 0;
    std::vector<Index> sizes;
    std::vector<double> values;
    /// By reason.
    std::map<std::string, Index> excluded;
    std::map<std::string, Index> flagged;
    /// In the order of the study's.
    std::vector<Distribution> distributions;
    /// Needs real ids on both sides.
    std::optional<Movement> movement;
    /// Of rows that are added up; a customer table has neither.
    std::vector<Ledger> ledgers;
    Coverage coverage;
    Notices notices;
};

/// A scored file's summary, as a project keeps it.
struct Scoring {
    /// The file's name, without its folder.
    std::string file;
    /// The segments that it was scored with, and a hash of who was in them.
    Names codes;
    Seed model = 0;
    ScoreSummary summary;

    static Scoring of(const Study& study, const std::string& path, ScoreSummary summary);
    bool isOf(const Study& study) const;
};

/// Beside those of the import.
Params scoringParams();

/// Assigns new customers with a study's frozen preparation and model, a batch at a time.
class Scorer {
public:
    /// `settings` are scoringParams().
    Scorer(const Study& study, const Settings& settings, const RunContext& context);
    Scorer(const Scorer&) = delete;
    Scorer& operator=(const Scorer&) = delete;
    ~Scorer() = default;

    /// The batch's segmentsTable(), then `previous_segment` where ids are known, and any forecast. An assigned
    /// customer's `reason` flags what the study had not seen.
    Table score(Table batch);
    /// After the last batch: asks if an input was blank throughout.
    void requireInputs() const;
    ScoreSummary summary() const;
    /// Of the last batch.
    const Placement& placement() const { return placement_; }

private:
    Exclusions remarksOn(const Customers& customers) const;
    /// Gives each customer's segment in the study.
    Labels trackMovement(const Customers& customers);
    std::string keyOf(const Column& ids, Index row) const;

    const Study& study_;
    Preparation preparation_;
    bool idsIgnoreCase_ =
        preparation_.schema.find(preparation_.id) != nullptr && preparation_.schema.find(preparation_.id)->ignoresCase;
    Circumstances given_;
    BatchState batches_;
    Placement placement_;
    ScoreSummary summary_;
    Dictionary earlierIds_;
    Rows earlierRows_;
    std::vector<bool> metAgain_;
};

/// Streams a customer table; order lines are read whole. Where `first` is true, what came before is void.
ScoreSummary scoreFile(const Study& study, const std::string& path, const Settings& settings, const RunContext& context,
                       const std::function<void(const Table& segments, bool first)>& onBatch);

}  // namespace tessera
