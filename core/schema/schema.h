#pragma once

#include "core/base/settings.h"
#include "core/schema/column_summary.h"

namespace tessera {

/// In the order of kRoles's choices.
enum class Role : std::uint8_t { Id, Input, Describe, Value, Ignore };
/// How an input is compared, in the order of kKinds's choices.
enum class InputKind : std::uint8_t { Number, Category, Weekday, Month, Hour };

inline const Param kId{.key = "id",
                       .label = "Customer id",
                       .help = "The column that names each customer in the results.",
                       .kind = ParamKind::Column,
                       .unsetLabel = "Automatic"};
inline const Param kInputs{.key = "columns",
                           .label = "Segment on",
                           .help = "The columns that decide who belongs together. Others only describe the segments.",
                           .kind = ParamKind::Columns,
                           .unsetLabel = "Automatic"};
inline const Param kRoles{
    .key = "roles",
    .label = "Column roles",
    .help = "What each column is for. The value column is an input that also measures each segment's worth.",
    .kind = ParamKind::Map,
    .choices = {
        {"id", "Id"}, {"input", "Input"}, {"describe", "Describe only"}, {"value", "Value"}, {"ignore", "Ignore"}}};
inline const Param kKinds{
    .key = "kinds",
    .label = "Kinds of input",
    .help = "How an input is compared: a store number is a category, and Sunday lies next to Monday.",
    .kind = ParamKind::Map,
    .choices = {{"number", "Number"},
                {"category", "Category"},
                {"weekday", "Day of the week"},
                {"month", "Month"},
                {"hour", "Hour of the day"}}};
inline const Param kMissingCodes{
    .key = "missing",
    .label = "Codes for missing",
    .help = "The values that stand for none in a column, such as 999, -99. Write none to keep every value.",
    .kind = ParamKind::Map,
    .expert = true};
inline const Param kPersonal{
    .key = "personal",
    .label = "Personal columns",
    .help = "Whether a column names or reaches people. Such a column never appears in a result.",
    .kind = ParamKind::Map,
    .choices = {{"yes", "Personal"}, {"no", "Not personal"}},
    .expert = true};

/// A word that recurs among numbers or dates, such as "never". It becomes a flag of its own beside the column.
struct State {
    /// Where those customers count among the column's values.
    enum class Place : std::uint8_t { Middle, Lowest, Highest };

    std::string word;
    Place place = Place::Middle;

    bool operator==(const State&) const = default;
};

/// What Tessera takes a column to be. It is guessed once, stored with the study, and replayed on later data.
struct ColumnSchema {
    std::string name;
    ColumnFormat format;
    /// Numbers or dates that stand for none; and such texts, in lower case.
    std::vector<double> missingCodes;
    Names missingWords;
    std::vector<State> states;
    /// A yes-or-no column's two spellings, "no" first. Later data may spell them in any usual way.
    Names noAndYes;
    /// A cell that cannot be read counts as missing. Otherwise its row gets no segment.
    bool tolerant = true;
    /// Later data may lack the column.
    bool optional = false;
    /// Made by a formula or from a state, and not read.
    bool derived = false;
    /// Its cells name something, so they are kept to the digit whatever they look like.
    bool identifies = false;
    /// E-mail addresses are the same in any letter case.
    bool ignoresCase = false;
    bool personal = false;
    InputKind kind = InputKind::Number;
    Role role = Role::Ignore;
    /// In words, where the file gives them.
    std::string label;
    /// The currency signs that its cells bear, or "%".
    std::string unit;
    /// Why it was given the role that was guessed.
    std::string reason;

    ColumnType type() const;
    std::string flagOf(const State& state) const { return name + ": " + state.word; }
    bool bearsCurrency() const { return !unit.empty() && unit != "%"; }
    /// The column that tells each cell's currency sign.
    std::string currencyColumn() const { return "(currency of " + name + ")"; }

    bool operator==(const ColumnSchema&) const = default;
};

struct Schema {
    std::vector<ColumnSchema> columns;

    /// Ignoring case; null if there is none.
    const ColumnSchema* find(std::string_view name) const;
    ColumnSchema* find(std::string_view name);
    Names with(std::initializer_list<Role> roles) const;
    /// For each row, whether the column lacks a value and has no state either.
    std::vector<bool> blanksIn(const Table& table, const std::string& column) const;

    bool operator==(const Schema&) const = default;
};

}  // namespace tessera
