#pragma once

#include "core/base/limits.h"
#include "core/base/settings.h"

// A recipe is Settings: everything that, with the data, decides a study.
namespace tessera {

class Table;

const Param& presetParam();
const Param& strategyParam();

inline const Param kSeed{.key = "seed",
                         .label = "Random seed",
                         .help = "The same seed gives the same segments; another shows how much they owe to chance.",
                         .kind = ParamKind::Integer,
                         .fallback = "1",
                         .expert = true};
inline const Param kMostSegments{.key = "k_most",
                                 .label = "Or up to",
                                 .help = "Makes the number of segments a range to choose from, as k=5..7 does.",
                                 .kind = ParamKind::Integer,
                                 .fallback = "0",
                                 .max = limits::kClusters,
                                 .unsetLabel = "No range"};
inline const Param kSegmentCount{.key = "k",
                                 .label = "Number of segments",
                                 .help = "In a study of the long tail, the number within the tail.",
                                 .kind = ParamKind::Integer,
                                 .fallback = "0",
                                 .max = limits::kClusters,
                                 .unsetLabel = "Automatic",
                                 .upTo = &kMostSegments};
inline const Param kGoal{.key = "goal",
                         .label = "Goal",
                         .help =
                             "What the segments should help with: a yes-or-no column, a category, an amount or a "
                             "formula. Write none for segments that are only alike.",
                         .kind = ParamKind::Column,
                         .unsetLabel = "Automatic"};
inline const std::string kNoGoal = "none";
inline const Param kGoalAim{
    .key = "goal.aim",
    .label = "You want",
    .help = "It decides which actions are suggested, and not who is in which segment.",
    .kind = ParamKind::Choice,
    .fallback = "auto",
    .choices = {{"auto", "As its name suggests"}, {"raise", "More of it"}, {"lower", "Less of it"}}};
inline const Param kGoalKnown{.key = "goal.known",
                              .label = "Known before the goal",
                              .help = "Columns that stay inputs, although they seem to give the goal away.",
                              .kind = ParamKind::Columns,
                              .unsetLabel = "None",
                              .expert = true};
inline const Param kValue{.key = "value",
                          .label = "Customer value",
                          .help = "A column or formula for what each customer is worth, to compare segments by.",
                          .kind = ParamKind::Column,
                          .unsetLabel = "Automatic"};
inline const Param kFormulas{.key = "formulas",
                             .label = "Formula columns",
                             .help = "New columns, one a line, such as: basket = spend / orders",
                             .kind = ParamKind::Lines};
inline const Param kFilters{.key = "filters",
                            .label = "Keep only rows where",
                            .help = "Conditions, one a line, such as: country = 'UK' and age >= 18",
                            .kind = ParamKind::Lines};
inline const Param kColumnMap{.key = "map",
                              .label = "Column mapping",
                              .help = "The file's column for each one that the study needs, where the names differ.",
                              .kind = ParamKind::Map};
inline const Param kMissingValues{.key = "prepare.missing",
                                  .label = "Missing values",
                                  .help = "A row that has none of the inputs is always excluded.",
                                  .kind = ParamKind::Choice,
                                  .fallback = "fill",
                                  .choices = {{"fill", "Fill with the median"}, {"exclude", "Exclude the row"}}};
inline const Param kDuplicates{.key = "prepare.duplicates",
                               .label = "Repeated ids",
                               .help = "What to do where a customer has several rows.",
                               .kind = ParamKind::Choice,
                               .fallback = "ask",
                               .choices = {{"ask", "Exclude exact copies, and ask about others"},
                                           {"identical", "Exclude exact copies, and count others"},
                                           {"first", "Keep the first row only"},
                                           {"keep", "Keep every row"}}};
inline const Param kCaps{.key = "prepare.caps",
                         .label = "Caps",
                         .help = "Pulls in the most extreme values, so that a few giants don't become a segment.",
                         .kind = ParamKind::Choice,
                         .fallback = "preset",
                         .choices = {{"preset", "Automatic"},
                                     {"none", "None"},
                                     {"0.1", "0.1% at each end"},
                                     {"1", "1% at each end"},
                                     {"5", "5% at each end"}},
                         .expert = true};
inline const Param kLogarithms{.key = "prepare.log",
                               .label = "Logarithms",
                               .help = "Compares skewed amounts by ratio. It works with zero and refunds.",
                               .kind = ParamKind::Choice,
                               .fallback = "preset",
                               .choices = {{"preset", "Automatic"}, {"skewed", "For skewed columns"}, {"none", "None"}},
                               .expert = true};
inline const Param kScaling{.key = "prepare.scale",
                            .label = "Scaling",
                            .help = "Puts the inputs on one scale, so that none wins by its units.",
                            .kind = ParamKind::Choice,
                            .fallback = "z",
                            .choices = {{"z", "Standard deviations"}, {"range", "Range"}, {"none", "None"}},
                            .expert = true};
inline const Param kWeighting{.key = "prepare.weights",
                              .label = "Weights",
                              .help = "Entropy weights favour inputs whose values are spread unevenly.",
                              .kind = ParamKind::Choice,
                              .fallback = "preset",
                              .choices = {{"preset", "Automatic"}, {"equal", "Equal"}, {"entropy", "Entropy"}},
                              .expert = true};
inline const Param kOrdersAsOf{.key = "orders.as_of",
                               .label = "As of",
                               .help = "The last day that counts, as 2025-03-31. Later orders are excluded.",
                               .unsetLabel = "The file's last date"};
inline const Param kJoinFile{.key = "join.file",
                             .label = "Second table",
                             .help = "A file with more columns for the same customers, one row each.",
                             .kind = ParamKind::File,
                             .unsetLabel = "None"};
inline const Param kJoinId{.key = "join.id",
                           .label = "Its id column",
                           .help = "The second table's column of customer ids.",
                           .unsetLabel = "Named as in the first",
                           .expert = true};
inline const Param kSampleSize{.key = "sample.size",
                               .label = "Rows to fit on",
                               .help = "A larger file is fitted on a sample, and then every row is assigned.",
                               .kind = ParamKind::Integer,
                               .fallback = "50000",
                               .min = 20,
                               .max = 200'000,
                               .expert = true};
inline const Param kSampleMethod{.key = "sample.method",
                                 .label = "Sampling",
                                 .help = "A stratified sample follows each input's distribution more closely.",
                                 .kind = ParamKind::Choice,
                                 .fallback = "random",
                                 .choices = {{"random", "Random"}, {"stratified", "Stratified"}},
                                 .expert = true};
inline const Param kPoolColumns{.key = "pool.columns",
                                .label = "Columns that join the pool",
                                .help = "Existing segmentations that get a vote in the consensus.",
                                .kind = ParamKind::Columns,
                                .unsetLabel = "None",
                                .expert = true};
inline const Param kBaselines{
    .key = "baselines",
    .label = "Columns to compare with",
    .help = "Existing segmentations, such as last year's, that are scored beside the new ones.",
    .kind = ParamKind::Columns,
    .unsetLabel = "None"};

// Edits. Each is a map from a segment's code.
inline const Param kChoices{.key = "choose",
                            .label = "Chosen solutions",
                            .help = "The place, from 1, of the solution to use within a segment, or within \"all\".",
                            .kind = ParamKind::Map};
inline const Param kMerges{
    .key = "merge", .label = "Merges", .help = "The segment that another is merged into.", .kind = ParamKind::Map};
inline const Param kDrills{.key = "drill",
                           .label = "Segments divided again",
                           .help = "The columns on which a segment is segmented again.",
                           .kind = ParamKind::Map};
inline const Param kNames{
    .key = "names", .label = "Segment names", .help = "Your own name for a segment.", .kind = ParamKind::Map};
inline const Param kColours{.key = "colours",
                            .label = "Segment colours",
                            .help = "Your own colour for a segment, as #RRGGBB.",
                            .kind = ParamKind::Map};
inline const Param kDescriptions{.key = "descriptions",
                                 .label = "Segment descriptions",
                                 .help = "Your own description of a segment.",
                                 .kind = ParamKind::Map};
inline const Param kActions{.key = "actions",
                            .label = "Suggested actions",
                            .help = "Your own marketing action for a segment.",
                            .kind = ParamKind::Map};

inline const Param kProfiles{
    .key = "profiles",
    .label = "Segment profiles",
    .help = "Written by a run: what a segment is like, by which it keeps its code and edits in the next.",
    .kind = ParamKind::Map};

inline const Param kKeptNames{
    .key = "kept_names",
    .label = "Names kept from an earlier run",
    .help = "Written by a run: an automatic name that a segment keeps for as long as it is true.",
    .kind = ParamKind::Map};

// What is laid over the clusterings, and outlasts them.
inline const Param kLabels{.key = "labels",
                           .label = "Column labels",
                           .help = "What a column is called in all names, tables and reports.",
                           .kind = ParamKind::Map};
inline const Param kUnits{.key = "units",
                          .label = "Column units",
                          .help = "A column's unit, such as days or €. Write none for no unit.",
                          .kind = ParamKind::Map};
inline const Param kCurrencySign{.key = "currency.sign",
                                 .label = "Currency",
                                 .help = "Stands before amounts of money, as £ or USD. It converts nothing.",
                                 .unsetLabel = "As in the file"};
inline const Param kRules{
    .key = "rules",
    .label = "Segments by rule",
    .help = "A segment's name, and the condition that puts a customer in it whatever the model says.",
    .kind = ParamKind::Map};
inline const Param kRuleOrder{
    .key = "rule_order",
    .label = "Order of the rules",
    .help = "The first rule that holds takes the customer. Those not named here come last, by name.",
    .kind = ParamKind::Lines};

inline const Param kCampaignSegments{.key = "campaign.segments",
                                     .label = "Segments",
                                     .help = "The codes or names of the segments to list.",
                                     .kind = ParamKind::Lines,
                                     .unsetLabel = "All"};
inline const Param kCampaignWhere{.key = "campaign.where",
                                  .label = "Only customers where",
                                  .help = "A condition, such as Churn = 'No'.",
                                  .unsetLabel = "Everyone"};
inline const Param kCampaignRank{.key = "campaign.rank_by",
                                 .label = "Rank by",
                                 .help = "A figure or a formula. The highest come first.",
                                 .kind = ParamKind::Column,
                                 .unsetLabel = "The file's order; value, with a cap"};
inline const Param kCampaignTop{.key = "campaign.top",
                                .label = "At most",
                                .help = "The number of customers, with those held out.",
                                .kind = ParamKind::Integer,
                                .fallback = "0",
                                .unsetLabel = "No cap"};
inline const Param kCampaignHoldout{
    .key = "campaign.holdout",
    .label = "Share held out",
    .help = "A control group, such as 0.1, drawn evenly from each segment. Do not contact them.",
    .kind = ParamKind::Real,
    .fallback = "0",
    .max = 0.9,
    .unsetLabel = "None"};

inline const Param kReportNotes{
    .key = "report.notes", .label = "Your notes", .help = "They follow the findings.", .unsetLabel = "None"};
inline const Param kReportLogo{.key = "report.logo",
                               .label = "Logo",
                               .help = "A PNG or JPEG picture.",
                               .kind = ParamKind::File,
                               .unsetLabel = "None"};
inline const Param kReportColour{.key = "report.colour",
                                 .label = "Brand colour",
                                 .help = "For headings and accents, as #RRGGBB.",
                                 .unsetLabel = "Blue"};
inline const Param kReportTitle{
    .key = "report.title", .label = "Title", .help = "The heading of the report.", .unsetLabel = "Customer segments"};
inline const Param kReportSections{
    .key = "report.sections",
    .label = "Sections",
    .help = "The parts that the report holds.",
    .kind = ParamKind::Choices,
    .fallback = "summary,changes,outlook,time,profile,segments,methods,uplift,ledger,settings",
    .choices = {{"summary", "Findings and overview"},
                {"changes", "What changed, if a file was scored"},
                {"outlook", "Forecasts, for order lines"},
                {"time", "Over time, for order lines"},
                {"profile", "Segments side by side"},
                {"segments", "A page for each segment"},
                {"methods", "How they were found"},
                {"uplift", "Booking uplift, if measured"},
                {"ledger", "Ledger"},
                {"settings", "Settings"}}};
inline const Param kReportCustomers{
    .key = "report.customers",
    .label = "Include single customers",
    .help = "Adds typical members' ids, and to a workbook a sheet of all customers to pivot.",
    .kind = ParamKind::Flag};
inline const Param kRadarAxes{.key = "radar.axes",
                              .label = "Radar axes",
                              .help = "The columns that the radars show.",
                              .kind = ParamKind::Columns,
                              .unsetLabel = "The inputs that differ most"};

inline const Param kCsvExact{
    .key = "csv.exact",
    .label = "Exact text in CSV files",
    .help =
        "For a CRM: no apostrophe before text that starts with = + - or @. Do not open such a file in a spreadsheet.",
    .kind = ParamKind::Flag};

void appendNew(Params& params, const Params& more);

Params preparationParams();
/// The settings of every clusterer and consensus method.
Params methodParams();
Params editParams();
/// Its values are places among the solutions of one fit, and mean nothing in another.
bool holdsPlaces(const Param& edit);
/// Those that change what is said of segments, and not who is in them.
Params wordingParams();
Params reportParams();
Params campaignParams();
/// Labels, units and rules: a change needs the data, but no new clustering.
Params overlayParams();
/// All that can change without a new clustering.
Params paramsAfterFit();
/// The names of its rules, in the order in which they are tried.
Names ruleNamesOf(const Settings& recipe);
/// A new rule comes last, and an empty formula removes one.
Settings withRule(Settings recipe, const std::string& name, const std::string& formula);
Params recipeParams();

/// Applies KEY=VALUE to one of the parameters. Throws InputError for an unknown key or a bad value.
void applyAssignment(Settings& settings, const Params& params, std::string_view assignment);

/// Without what it says of columns that only come into being later, with a preset's features.
Settings aboutColumnsOf(const Table& table, Settings recipe);

Settings without(Settings settings, const Params& params);
Settings only(const Settings& settings, const Params& params);

}  // namespace tessera
