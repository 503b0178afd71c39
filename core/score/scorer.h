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
    Notices notices;
};

/// Assigns new customers with a study's frozen preparation and model, a batch at a time.
class Scorer {
public:
    /// `settings` may give `orders.as_of` and another `join.file`.
    Scorer(const Study& study, const Settings& settings, const RunContext& context);

    /// The batch's segmentsTable(). An assigned customer's `reason` flags what the study had not seen.
    Table score(const Table& batch);
    ScoreSummary summary() const;
    /// Of the last batch.
    const Placement& placement() const { return placement_; }

private:
    void trackMovement(const Customers& customers);

    const Study& study_;
    RunContext context_;
    Preparation preparation_;
    std::optional<Join> join_;
    BatchState state_;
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
