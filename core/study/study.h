#pragma once

#include "core/recipe/plan.h"
#include "core/study/drift.h"
#include "core/study/order_insights.h"
#include "core/study/stage.h"

namespace tessera {

/// What a recipe makes of a table. The window, the command line and the reports are views of it.
struct Study {
    Settings recipe;
    /// Of the table that it was made from.
    Seed fingerprint = 0;
    /// The key of the preset that was followed: the recipe's, unless `auto` found order lines.
    std::string preset;
    Preparation preparation;
    /// Columns in words.
    NameMap labels;
    /// The same without the recipe's own; empty if it has none.
    NameMap plannedLabels;
    /// Stands before amounts of money; may be empty.
    std::string currency;
    /// The inputs of all stages, and the columns that only describe.
    Names features;
    Names described;
    std::vector<Stage> stages;
    /// They are the first of the breakdown's segments.
    std::vector<RuleSegment> rules;
    /// The undivided segments, against all customers.
    Breakdown breakdown;
    /// A study read from a project has no table until its data is attached.
    std::shared_ptr<const Customers> customers;
    /// By place in the breakdown.
    std::shared_ptr<const Placement> placement;
    std::vector<Distribution> distributions;
    /// Null unless it is a study of order lines.
    std::shared_ptr<const OrderInsights> orders;
    Notices notices;
    /// The codes that meant another segment, or none, in the run before this one. Not stored.
    Names newCodes;
    /// The table that it was made from, where that is not the project's data itself. Not stored.
    std::shared_ptr<const Table> ownTable;

    /// It is one of those, or lies within one.
    bool isNew(const std::string& code) const;
    PastFit past() const;
    /// The features, and the columns that the rules read.
    Names scoredColumns() const;
    /// By the stages' models and then the rules. The table needs the scored columns.
    Placement place(const Table& table, const Rows& kept, const RunContext& context) const;
    bool isRule(const std::string& code) const { return std::ranges::count(rules, code, &RuleSegment::code) > 0; }
    std::string money(double amount) const { return withUnit(readable(amount), currency); }
    bool hasData() const { return !customers->table.columns().empty(); }
    const Ledger& ledger() const { return customers->ledgers.back(); }
    /// Null for a segment that is not divided. The empty code stands for all customers.
    const Stage* stageDividing(const std::string& code) const;
    /// With the recipe's own names, descriptions, actions and colours.
    Segment edited(Segment segment) const;
    std::vector<Segment> segments() const { return edited(breakdown); }
    std::vector<Segment> edited(const Breakdown& of) const;
    /// The segment of which one of the stage's clusters is part.
    Segment segmentOfCluster(const Stage& stage, int cluster) const;
};

struct StudyOptions {
    /// An earlier study, whose clusterings are used again where data and settings allow.
    const Study* previous = nullptr;
    /// What reading the file had to say.
    Notices notices;
    std::function<void(const std::vector<FrontPoint>&)> onFront;
    /// Only the edits differ from the previous study's, so its preparation is replayed and not fitted again.
    bool onlyEdits = false;
    /// The study whose segments the recipe's codes mean. Without it, the recipe's `profiles` say which they mean.
    const Study* like = nullptr;
};

/// Throws InputError where the recipe does not fit the table.
Study runStudy(const Table& source, const Settings& recipe, const RunContext& context,
               const StudyOptions& options = {});

/// Whether the two recipes call for the same clusterings, and differ at most in edits and wording.
bool sameClusterings(const Settings& a, const Settings& b);

}  // namespace tessera
