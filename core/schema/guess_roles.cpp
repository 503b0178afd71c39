#include <algorithm>
#include <cmath>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/import/import_params.h"
#include "core/schema/conform.h"
#include "core/schema/guess.h"
#include "core/schema/relations.h"
#include "core/table/dictionary.h"

namespace tessera {
namespace {

/// With more distinct values than this, a column of codes is no category, and one of numbers measures something.
constexpr Index kFewCodes = 12;
constexpr Index kMostOutcomes = 20;
constexpr Index kMostCategories = 30;
/// In fewer rows, any numbers may happen to be all different.
constexpr Index kRowsToTell = 30;

/// A column with what is known of it.
struct Clues {
    Column column;
    Words name{""};
    ColumnSummary summary;
    /// With letter case, which ids keep.
    Index spellings = 0;

    bool isText() const { return column.type() == ColumnType::Text; }
    bool isUnique() const { return 100 * spellings >= 98 * summary.filled && summary.filled > 1; }
    bool namesAMeasure() const {
        return name.hasAny(
            {Term::Measure, Term::Revenue, Term::Amount, Term::Total, Term::Price, Term::Count, Term::Charge});
    }
    bool couldBeCodes() const { return isText() || (column.type() == ColumnType::Number && summary.whole); }
};

Clues cluesOf(const Column& column) {
    Clues clues{column, Words(column.name()), summariseColumn(column)};
    clues.spellings = clues.isText() ? std::ssize(column.categories().levels) : clues.summary.distinct;
    return clues;
}

/// Large numbers that are all different, spread as a counter or a lottery spreads them, and unrelated to the others.
bool isArbitraryNumber(const Clues& own, const std::vector<Clues>& all) {
    constexpr double kSmallest = 1e5;
    constexpr std::size_t kComparedRows = 5000;
    if (!own.column.holdsValues() || !own.couldBeCodes() || !own.isUnique() || own.summary.filled < kRowsToTell ||
        own.summary.min < 0 || own.summary.max < kSmallest || own.namesAMeasure())
        return false;
    const auto sorted = sortedValues(own.column.numbers());
    const double count = toReal(sorted.size());
    const double range = sorted.back() - sorted.front();
    double unevenness = 0;
    for (std::size_t i = 0; i < sorted.size(); ++i)
        unevenness = std::max(unevenness, std::abs((sorted[i] - sorted.front()) / range - toReal(i) / count));
    // Kolmogorov-Smirnov, at one in a thousand.
    const bool even = unevenness < 1.95 / std::sqrt(count) && quantile(sorted, 0.15) >= kSmallest;
    if (!even && range > sorted.front() / 5) return false;
    const auto head = own.column.numbers().first(std::min(kComparedRows, own.column.numbers().size()));
    const double chance = 4 / std::sqrt(toReal(head.size()));
    return std::ranges::none_of(all, [&](const Clues& other) {
        return &other != &own && other.column.holdsValues() &&
               std::abs(correlationOf(head, other.column.numbers())) > chance;
    });
}

/// From the least to the most likely to be the customer's id.
enum class IdLikeness : std::uint8_t {
    None,
    Repeated,
    Numbering,
    UniqueText,
    Named,
    NamedUnique,
    OfCustomer,
    JustId,
    OfCustomerUnique
};

IdLikeness idLikeness(const Clues& clues) {
    if (!clues.couldBeCodes()) return IdLikeness::None;
    const ColumnSummary& summary = clues.summary;
    const bool named = namedLikeId(clues.column.name());
    const bool ofCustomer = clues.name.hasAny({Term::Customer, Term::Search}) && !clues.name.has(Term::Contact);
    const bool justId = clues.name.areAll({Term::Id});
    if (2 * clues.spellings <= summary.filled)
        return named && (ofCustomer || justId) && clues.spellings > kFewCodes ? IdLikeness::Repeated : IdLikeness::None;
    if (named && ofCustomer) return clues.isUnique() ? IdLikeness::OfCustomerUnique : IdLikeness::OfCustomer;
    if (named && justId && clues.isUnique()) return IdLikeness::JustId;
    if (named) return clues.isUnique() && !clues.name.has(Term::Line) ? IdLikeness::NamedUnique : IdLikeness::Named;
    if (!clues.isUnique()) return IdLikeness::None;
    if (clues.name.areAll({Term::Customer})) return IdLikeness::Named;
    if (clues.isText()) return IdLikeness::UniqueText;
    if (clues.namesAMeasure()) return IdLikeness::None;
    const bool counts = summary.distinct == summary.filled &&
                        summary.max - summary.min < 1.1 * toReal(summary.filled) &&
                        (summary.filled >= kRowsToTell || summary.min <= 1);
    const bool serial = clues.name.endsWith(Term::Serial) && summary.filled >= kRowsToTell;
    const bool longCodes = summary.min >= 1e8 && summary.max < 10 * summary.min && clues.column.spelling().digitsOnly;
    return counts || serial || longCodes ? IdLikeness::Numbering : IdLikeness::None;
}

std::vector<IdLikeness> idLikenesses(const std::vector<Clues>& all, const RunContext& context) {
    auto likeness = parallelMap(std::ssize(all), context, [&](Index c) { return idLikeness(all[c]); });
    Rows arbitrary = allRows(std::ssize(all));
    std::erase_if(arbitrary, [&](int c) { return likeness[c] != IdLikeness::None || !isArbitraryNumber(all[c], all); });
    // Where they are most of what there is, they are what was measured.
    if (2 * std::ssize(arbitrary) <= std::ranges::count(likeness, IdLikeness::None)) {
        for (const auto c : arbitrary) likeness[c] = IdLikeness::Numbering;
    }
    return likeness;
}

bool namesOrReachesPeople(const Clues& clues) {
    const Words& name = clues.name;
    if (holdsEmailAddresses(clues.column)) return true;
    const bool varied = clues.summary.distinct > kFewCodes;
    if (clues.isText() && name.has(Term::Name) &&
        name.areAll({Term::Name, Term::NamePart, Term::Person, Term::Customer}))
        return true;
    constexpr Index kFewPeople = 3;
    const bool several = clues.summary.distinct > kFewPeople;
    if (several && !name.hasAny({Term::Product, Term::Grouping, Term::Type, Term::Order, Term::Payment}) &&
        (holdsPeoplesNames(clues.column) || (varied && holdsPhonesOrStreets(clues.column))))
        return true;
    if (clues.isText() && name.has(Term::Person) && !name.hasAny({Term::Type, Term::Status, Term::Grouping}) &&
        ((varied && name.areAll({Term::Person})) || (several && shareOfLevels(clues.column, isShapedLikeName) > 0.5)))
        return true;
    constexpr double kShortestPhoneNumber = 1e5;
    return name.hasAny({Term::Contact, Term::Email}) && varied &&
           (clues.isText() || clues.summary.min >= kShortestPhoneNumber) &&
           name.areAll({Term::Contact, Term::Email, Term::Person, Term::NamePart, Term::Customer, Term::Serial,
                        Term::Line, Term::Converted});
}

/// Such as who referred the customer, under whatever name.
bool repeatsPeopleOf(const Column& column, const Dictionary& people) {
    return shareOfLevels(column, [&](const std::string& level) { return people.find(lowerCase(level)) != kNoLabel; }) >
           0.5;
}

bool looksLikeOutcome(const Clues& clues) {
    const Index distinct = clues.summary.distinct;
    const std::string bare = lowerCase(clues.column.name());
    if (distinct > kMostOutcomes) return false;
    if (clues.name.has(Term::Segmentation) || bare == "class") return true;
    // A number with more values counts something.
    if (clues.name.has(Term::Outcome) || bare == "y") return distinct <= 3 || (clues.isText() && bare != "y");
    constexpr Index kMostStatuses = 6;
    return clues.isText() && distinct <= kMostStatuses &&
           std::ranges::any_of(clues.column.categories().levels, [&](const std::string& level) {
               const Words words(level);
               return words.has(Term::Reversed) ||
                      (words.has(Term::Ending) && (distinct == 2 || clues.name.has(Term::Status)));
           });
}

std::pair<Role, std::string> guessRole(const Clues& clues, bool isId, bool personal, Index customers) {
    const ColumnSummary& summary = clues.summary;
    if (summary.filled == 0) return {Role::Ignore, phrase("It is empty.")};
    if (personal) return {Role::Ignore, phrase("It names or reaches people.")};
    if (summary.distinct == 1) return {Role::Ignore, phrase("It has one value only.")};
    if (isId) return {Role::Ignore, phrase("It is an id, or names each row.")};
    const bool postcode =
        clues.name.has(Term::Postcode) && !clues.name.hasAny({Term::Count, Term::Quantity, Term::Total, Term::Rate});
    if (clues.couldBeCodes() && (namedLikeId(clues.column.name()) || postcode) && summary.distinct > kFewCodes)
        return {Role::Ignore, phrase("It holds codes, which measure nothing.")};
    if (clues.isText() && summary.distinct > kMostOutcomes &&
        3 * summary.distinct > std::min(summary.filled, customers))
        return {Role::Ignore, phrase("It is free text.")};
    if (looksLikeOutcome(clues))
        return {Role::Describe, phrase("It looks like an outcome, which segments should explain and not use.")};
    if (clues.isText() && hasTooManyCategories(clues.column))
        return {Role::Describe, phrase("It has too many categories to group by.")};
    if (2 * summary.filled < clues.column.size()) return {Role::Describe, phrase("It is mostly missing.")};
    return {Role::Input, {}};
}

std::vector<bool> personalColumns(const std::vector<Clues>& all, const Settings& settings) {
    std::vector<bool> personal;
    Dictionary people;
    const auto texts = std::ranges::count_if(all, &Clues::isText);
    for (const Clues& clues : all) {
        personal.push_back(namesOrReachesPeople(clues));
        if (!personal.back() || !clues.isText() || texts == 1 || holdsEmailAddresses(clues.column)) continue;
        for (const std::string& level : clues.column.categories().levels) people.add(lowerCase(level));
    }
    for (std::size_t c = 0; c < all.size(); ++c) {
        const std::string asked = settings.entry(kPersonal, all[c].column.name());
        // A first name may also be a town's, so only whole names give another column away.
        const bool repeats = people.size() > 0 && repeatsPeopleOf(all[c].column, people) &&
                             shareOfLevels(all[c].column, [](const std::string& level) {
                                 return level.find(' ') != std::string::npos;
                             }) > 0.5;
        personal[c] = asked.empty() ? personal[c] || repeats : asked == "yes";
    }
    return personal;
}

}  // namespace

bool hasTooManyCategories(const Column& column) { return summariseColumn(column).distinct > kMostCategories; }

bool namedLikeId(std::string_view name) {
    const Words words(name);
    if (words.all().empty()) return name == "#";
    if (words.endsWith(Term::Id) || words.all()[0] == "id" || words.all()[0] == "unnamed" || lowerCase(name) == "index")
        return true;
    const bool ofSomething =
        words.hasAny({Term::Customer, Term::Order, Term::Payment, Term::Line, Term::Product, Term::Search});
    if (words.endsWith(Term::Serial) || words.endsWith(Term::Code) || name.ends_with('#'))
        return words.all().size() == 1 || ofSomething;
    // As in French or Spanish; "num orders" is a count.
    return words.all().size() > 1 && (words.startsWith(Term::Code) || words.all()[0] == "numero") && ofSomething;
}

InputKind kindOfInput(const Column& column, const Settings& settings, bool fromName) {
    if (const std::string asked = settings.entry(kKinds, column.name()); !asked.empty())
        return static_cast<InputKind>(placeOfChoice(kKinds, asked));
    if (column.type() == ColumnType::Text) {
        const Names& levels = column.categories().levels;
        const auto allAre = [&](Term term) {
            return levels.size() > 2 &&
                   std::ranges::all_of(levels, [&](const std::string& level) { return Words(level).spell(term); });
        };
        return allAre(Term::DayName)     ? InputKind::Weekday
               : allAre(Term::MonthName) ? InputKind::Month
                                         : InputKind::Category;
    }
    if (!fromName || column.type() == ColumnType::Date || !column.holdsValues()) return InputKind::Number;
    const Words name(column.name());
    const std::string glued = join(name.all(), "");
    const bool weekday = name.has(Term::Weekday) || glued.ends_with("weekday") || glued.ends_with("dayofweek");
    const bool hour = name.has(Term::Hour) && !name.has(Term::Rate);
    if (!weekday && !hour && !name.has(Term::Grouping)) return InputKind::Number;
    const ColumnSummary summary = summariseColumn(column);
    if (summary.min >= 0 && weekday && summary.max <= 7) return InputKind::Weekday;
    if (summary.min >= 0 && hour && summary.max <= 24) return InputKind::Hour;
    return name.has(Term::Grouping) && summary.whole && summary.distinct <= kFewCodes ? InputKind::Category
                                                                                      : InputKind::Number;
}

Schema guessRoles(const Table& table, Schema schema, const Settings& settings, const RunContext& context) {
    const auto all =
        parallelMap(std::ssize(table.columns()), context, [&](Index c) { return cluesOf(table.columns()[c]); });
    if (all.empty()) return schema;
    const auto likeness = idLikenesses(all, context);
    const auto personal = personalColumns(all, settings);
    // An e-mail address names a customer better than their name or phone does, and so does any number.
    const int id = argMax(std::ssize(all), [&](int c) {
        const bool address = holdsEmailAddresses(all[c].column);
        const bool lastResort = likeness[c] == IdLikeness::UniqueText && personal[c] && !address;
        return std::tuple(lastResort ? IdLikeness::Repeated : likeness[c], !lastResort, address);
    });
    const Index customers = likeness[id] == IdLikeness::None ? table.rowCount() : all[id].spellings;
    const bool isSurvey = all[id].name.spell(Term::Paradata);
    std::vector<ColumnSchema> columns;
    Names amounts;
    for (std::size_t c = 0; c < all.size(); ++c) {
        const Column& column = all[c].column;
        const ColumnSchema* known = c < schema.columns.size() && schema.columns[c].name == column.name()
                                        ? &schema.columns[c]
                                        : schema.find(column.name());
        ColumnSchema& own = columns.emplace_back(known ? *known : ColumnSchema{.name = column.name(), .derived = true});
        own.personal = personal[c];
        own.ignoresCase = holdsEmailAddresses(column);
        own.kind = kindOfInput(column, settings);
        std::tie(own.role, own.reason) = guessRole(all[c], likeness[c] != IdLikeness::None, personal[c], customers);
        if (isSurvey && own.role == Role::Input && all[c].name.spell(Term::Paradata))
            std::tie(own.role, own.reason) =
                std::pair(Role::Describe, phrase("It tells how the survey was taken, and is no answer."));
        if (settings.flag(kImportStack) && own.role == Role::Input && column.name() == kSheetColumn)
            std::tie(own.role, own.reason) = std::pair(Role::Describe, phrase("It names the sheet of each row."));
        if (own.derived && column.name().starts_with('(')) own.role = Role::Ignore;
        if (own.role == Role::Input && column.type() == ColumnType::Number && all[c].summary.distinct > kFewCodes)
            amounts.push_back(own.name);
    }
    if (likeness[id] != IdLikeness::None) columns[id].role = Role::Id;
    schema.columns = std::move(columns);
    for (const std::string& name : guessValueColumns(table, amounts)) schema.find(name)->role = Role::Value;
    return schema;
}

Schema guessSchema(const Table& table, const Settings& settings, const RunContext& context) {
    const Schema reading = guessReading(table, settings, context);
    return guessRoles(conformed(table, reading), reading, settings, context);
}

Schema applyRoles(Schema schema, const Table& table, const Settings& settings) {
    const auto demote = [&](Role from, Role to) {
        for (ColumnSchema& column : schema.columns) column.role = column.role == from ? to : column.role;
    };
    const auto assign = [&](const std::string& name, Role role) {
        if (role == Role::Id) demote(Role::Id, Role::Ignore);
        schema.find(table.at(name).name())->role = role;
    };
    if (const Names inputs = settings.names(kInputs); !inputs.empty()) {
        const Names value = schema.with({Role::Value});
        demote(Role::Input, Role::Describe);
        demote(Role::Value, Role::Describe);
        const Names chosen = table.select(inputs).names();
        // A part of the value alone is not the value.
        const bool whole =
            std::ranges::all_of(value, [&](const std::string& name) { return std::ranges::count(chosen, name) > 0; });
        for (const std::string& name : chosen)
            assign(name, whole && std::ranges::count(value, name) > 0 ? Role::Value : Role::Input);
    }
    const NameMap roles = settings.map(kRoles);
    if (std::ranges::any_of(roles, [](const auto& entry) { return entry.second == "value"; }))
        demote(Role::Value, Role::Input);
    for (const auto& [name, key] : roles) assign(name, static_cast<Role>(placeOfChoice(kRoles, key)));
    if (const std::string id = settings.text(kId); !id.empty()) assign(id, Role::Id);
    return schema;
}

}  // namespace tessera
