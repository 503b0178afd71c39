#pragma once

#include "core/import/sum_evidence.h"

namespace tessera {

/// The course of a column over a stretch of rows.
struct ColumnCourse {
    /// The extremes of its running sum, which starts from zero.
    double lowest = 0;
    double highest = 0;
    /// The size of its largest number.
    double peak = 0;
};

/// Cuts a table, from the top down, into groups that have their total just above or below them. A few rows may lie
/// between two groups, since totals of a higher level do. It takes any plausible total: whether the cuts are more than
/// chance shows only at the end.
class SubtotalChain {
public:
    struct Link {
        Index line = 0;
        RowShape shape = RowShape::Record;
        Index rows = 0;
        SumEvidence evidence;
    };

    explicit SubtotalChain(std::vector<double> places);

    void add(const SumItem& item);

    // Nearly all rows can neither be a total nor complete one, and need only be added up.
    bool needs(std::span<const ColumnCourse> stretch) const;
    bool needs(std::span<const double> row) const;
    void pass(const RowSums& stretch) { open_.add(stretch); }
    void pass(std::span<const double> row) { open_.addRow(row); }

    const std::vector<Link>& links() const { return links_; }
    /// The table with each group and its total as one item.
    std::vector<SumItem> folded() const;

private:
    /// One of the first items since the last group.
    struct Start {
        SumItem item;
        RowSums before;
    };

    bool isStarting() const;
    bool mayClose(std::size_t column, const ColumnCourse& course) const;
    bool extendsLastGroup(const SumItem& item);
    void close(const SumItem& last);
    void reset();

    std::vector<double> places_;
    std::vector<Link> links_;
    std::vector<SumItem> folded_;
    /// All since the last group.
    RowSums open_;
    std::vector<Start> starts_;
    std::vector<double> startPeaks_;
    /// The last group's total, if it stands above the group, which may then go on.
    std::optional<SumItem> heading_;
};

}  // namespace tessera
