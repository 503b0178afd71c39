#pragma once

#include "core/study/drift.h"
#include "core/study/stage.h"

namespace tessera {

/// What a recipe makes of a table. The window, the command line and the reports are views of it.
struct Study {
    Settings recipe;
    /// Of the table that it was made from.
    Seed fingerprint = 0;
    Preparation preparation;
    /// Columns in words.
    NameMap labels;
    /// The inputs of all stages, and the columns that only describe.
    Names features;
    Names described;
    std::vector<Stage> stages;
    /// The undivided segments, against all customers.
    Breakdown breakdown;
    /// A study read from a project has no table until its data is attached.
    std::shared_ptr<const Customers> customers;
    /// By place in the breakdown.
    std::shared_ptr<const Placement> placement;
    std::vector<Distribution> distributions;
    /// The source's columns that scoring reads, with the types that they had.
    std::map<std::string, ColumnType> sourceColumns;
    Notices notices;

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
};

/// Throws InputError where the recipe does not fit the table.
Study runStudy(const Table& source, const Settings& recipe, const RunContext& context,
               const StudyOptions& options = {});

Seed fingerprintOf(const Table& table, const RunContext& context);

/// Whether the two recipes call for the same clusterings, and differ at most in edits and wording.
bool sameClusterings(const Settings& a, const Settings& b);

}  // namespace tessera
