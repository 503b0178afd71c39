#pragma once

#include "core/explain/naming.h"
#include "core/prepare/fit_encoder.h"
#include "core/prepare/preparation.h"

namespace tessera {

struct StagePlan {
    /// The code of the segment that it divides; empty for all customers.
    std::string parent;
    std::string title;
    Names inputs;
    EncodingOptions encoding;
    std::string strategy = "auto";
    /// 0 for the strategy's choice.
    int k = 0;
    bool asPrinted = false;
    /// Where segments stand for known types: a row of coordinates for each. A segment's code is its type's place.
    Eigen::MatrixXd archetypes;
    /// Rewords what the profile alone gave. `codes` are the segments', without their parent's.
    void (*reword)(std::vector<Wording>& wordings, const std::vector<Trait>& traits, const Names& codes) = nullptr;
};

/// What a preset makes of a table.
struct Plan {
    Preparation preparation;
    /// The recipe's `columns`, `k`, `strategy` and preparation settings apply to the last.
    std::vector<StagePlan> stages;
    Names described;
    Names baselines;
    /// Columns in words.
    NameMap labels;
    Notices notices;
};

struct PlanRequest {
    /// With the recipe's formulas.
    const Table& table;
    const std::vector<ColumnRole>& roles;
    const Settings& recipe;
    /// The id, formulas, filters and value that the recipe gives.
    Preparation preparation;

    /// The column that `map` names for a field, or else the first with one of its names, which are compared by their
    /// letters and digits alone. Null if there is none.
    const Column* mapped(const std::string& field, const Names& otherNames = {}) const;
};

struct Preset {
    std::string key;
    std::string label;
    std::string help;
    Params params;
    /// The keys of `map` that it reads.
    Names fields;
    Plan (*plan)(const PlanRequest& request);
    /// Whether the window should offer it for a table.
    bool (*suits)(const PlanRequest& request);
    /// The strategy of its last stage.
    std::string strategy = "auto";
};

const std::vector<Preset>& presets();
const Preset& preset(std::string_view key);

/// The recipe with the preset that suits the table, and for order lines the fields that were found.
Settings suggestRecipe(const Table& table, const std::vector<ColumnRole>& roles, Settings recipe);

Preset autoPreset();
Preset longTailPreset(bool asPrinted);
Preset flightSearchPreset();
Preset rfmPreset();
/// The recipe's `orders.as_of`, or kMissing.
double asOfDay(const Settings& recipe);
/// The recipe with each `orders.*` field that is missing filled in from the table.
Settings withOrderFields(const Table& table, Settings recipe);

}  // namespace tessera
