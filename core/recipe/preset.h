#pragma once

#include "core/prepare/fit_encoder.h"
#include "core/prepare/preparation.h"
#include "core/segment/finding.h"
#include "core/wording/naming.h"

namespace tessera {

/// Stands for the customers' value, where no single column holds that.
inline const std::string kValueColumn = "customer value";

/// One segment in a profile.
struct Portrait {
    const std::vector<Trait>& traits;
    int segment = 0;
    /// 2 for segment 4.2.
    int number = 0;
    /// What customers are worth; may be null.
    const Trait* value = nullptr;

    /// Null where the column was not profiled, or too few members have it.
    const Trait* trait(std::string_view column) const {
        const Trait* found = traitOf(traits, column);
        return found != nullptr && !std::isnan(found->segments[segment].mean) ? found : nullptr;
    }
    const Trait::Figures& on(const Trait* trait) const { return trait->segments[segment]; }
};

struct StagePlan {
    /// The code of the segment that it divides; empty for all customers.
    std::string parent;
    std::string title;
    Names inputs;
    /// Nobody chose the inputs' order, so it must not matter.
    bool anyOrder = false;
    EncodingOptions encoding;
    std::string strategy = "auto";
    /// 0 for the strategy's choice.
    int k = 0;
    /// What that choice must lie within; may be empty.
    std::optional<CountRange> range;
    bool asPrinted = false;
    /// Otherwise its segments stand for something fixed, whatever the study's goal.
    bool takesGoal = true;
    /// Where segments stand for known types: a row of coordinates for each. A segment's code is its type's place.
    Eigen::MatrixXd archetypes;
    /// The preset's own words for a segment, as far as its figures bear them out; may be null.
    std::vector<Claim> (*claims)(const Portrait& portrait) = nullptr;
};

/// What a preset makes of a table, beside the steps of its preparation.
struct Plan {
    /// The key of the preset that made it.
    std::string preset;
    /// The recipe's `columns`, `k`, `strategy` and preparation settings apply to the last.
    std::vector<StagePlan> stages;
    Names described;
    /// Columns in words.
    NameMap labels;
    Notices notices;
};

/// A column that a preset reads.
struct PresetField {
    /// In the recipe's `map`, which also takes the other names.
    std::string key;
    std::string label;
    Names otherNames;
    /// Knows its column by what that is called, in any words; may be null.
    bool (*suits)(const Column& column) = nullptr;
};

struct PlanRequest {
    /// With the recipe's formulas.
    Table table;
    const Settings& recipe;

    /// The column that `map` names for a field; or else the first with one of its names, which are compared by their
    /// letters and digits alone; or else the only one that suits it. Null if there is none.
    const Column* mapped(const PresetField& field) const;
};

struct Preset {
    std::string key;
    std::string label;
    std::string help;
    Params params;
    std::vector<PresetField> fields;
    /// Its stages, without their inputs.
    std::vector<StagePlan> (*stages)();
    /// Adds its steps, and fills in the inputs of those stages and the rest of the plan.
    void (*plan)(Plan& plan, Fitting& fitting, const PlanRequest& request);
    /// Whether the window should offer it for a table.
    bool (*suits)(const PlanRequest& request);
    /// Its own steps make the customers.
    bool addsUpOrders = false;
    /// Those of its features that are existing segmentations, to compare with.
    Names baselines;
    /// It takes a clear outcome as the goal, unless the recipe says otherwise.
    bool findsGoal = false;
    /// The key of the preset that takes its place where the table holds order lines; may be empty.
    std::string forOrderLines;
};

const std::vector<Preset>& presets();
const Preset& preset(std::string_view key);

/// The recipe with the preset that suits the table, and for order lines the fields that were found.
Settings suggestRecipe(const Table& table, Settings recipe);

Preset autoPreset();
Preset longTailPreset(bool asPrinted);
Preset flightSearchPreset();
Preset rfmPreset();
Preset longTailOfOrdersPreset();
Preset rfmcPreset();
/// The recipe's `orders.as_of`, or kMissing.
double asOfDay(const Settings& recipe);

}  // namespace tessera
