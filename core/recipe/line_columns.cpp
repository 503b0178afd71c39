#include "core/recipe/line_columns.h"

#include "core/base/labels.h"
#include "core/base/random.h"
#include "core/formula/formula.h"
#include "core/schema/guess.h"
#include "core/schema/relations.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

/// About this many lines show how a column behaves.
constexpr Index kLinesLookedAt = 100'000;
constexpr Index kMostShareLevels = 20;
constexpr std::size_t kMostAssortments = 10;
/// A level of a customer's column, or of an assortment, recurs at least this often on average.
constexpr Index kCustomersPerLevel = 3;
constexpr Index kLinesPerLevel = 3;

/// Whole customers, drawn by a hash of their key, so that the order of the lines has no say.
Rows someCustomersLines(const Fitting& fitting) {
    const Categories& keys = fitting.table().at(kKeyColumn).categories();
    const double share = toReal(kLinesLookedAt) / toReal(keys.codes.size());
    std::vector<bool> drawn;
    drawn.reserve(keys.levels.size());
    for (const std::string& key : keys.levels) drawn.push_back(toReal(hashOf(key)) * 0x1.0p-64 <= share);
    return fitting.exclusions().kept([&](int line) { return keys.codes[line] != kNoLabel && drawn[keys.codes[line]]; });
}

bool isCode(const std::string& name) { return namedLikeId(name) || Words(name).has(Term::Postcode); }

bool reachesPeople(const ColumnSchema& column) {
    const Words name(column.name);
    return column.personal || name.hasAny({Term::Contact, Term::Email, Term::Person}) ||
           (name.has(Term::Name) && name.hasAny({Term::Customer, Term::NamePart}));
}

}  // namespace

LineColumns LineColumns::of(const Fitting& fitting, const OrderFields& fields) {
    const Rows lines = someCustomersLines(fitting);
    const Labels customers = compacted(gather(fitting.table().at(kKeyColumn).categories().codes, lines));
    const Names amountParts = parseFormula(asFormula(fitting.table(), fields.amount)).columns();
    LineColumns found;
    std::vector<std::tuple<bool, Index, std::string>> products;
    for (const ColumnSchema& schema : fitting.preparation.schema.columns) {
        const std::string& name = schema.name;
        const Words words(name);
        const Column* whole = fitting.table().find(name);
        if (whole == nullptr || name.starts_with('(') || schema.identifies || reachesPeople(schema) ||
            name == fields.date || !whole->spelling().ambiguity.empty())
            continue;
        const Column column = whole->rows(lines);
        const bool isText = column.type() == ColumnType::Text;
        const Index levels = clusterCount(groupsOf({column}));
        if (levels < 2) continue;

        const bool isProduct = words.hasAny({Term::Product, Term::Description}) &&
                               !words.hasAny({Term::Quantity, Term::Price, Term::Amount});
        if (isProduct && (isText || isCode(name)) && levels * kLinesPerLevel <= std::ssize(lines))
            products.emplace_back(isCode(name), -levels, name);
        if (isCode(name)) continue;
        const bool isPartOfAmount = std::ranges::count(amountParts, lowerCase(name), lowerCase) > 0;
        const bool isConstant = !isPartOfAmount && constancyWithin(customers, column).holds();
        if (isConstant && (!isText || levels * kCustomersPerLevel <= clusterCount(customers))) {
            found.ofCustomer.push_back(name);
            if (isText) found.assortments.push_back(name);
        } else if (isText && !isConstant && levels * kLinesPerLevel <= std::ssize(lines)) {
            found.assortments.push_back(name);
            if (levels <= kMostShareLevels) found.fewLevels.push_back(name);
        } else if (column.type() == ColumnType::Number && words.has(Term::Discount)) {
            found.discount = name;
        } else if (column.type() == ColumnType::Number && !words.has(Term::Rate) &&
                   (words.has(Term::Quantity) || (words.has(Term::Charge) && !isPartOfAmount))) {
            found.sums.push_back(name);
        }
    }
    // A product's name reads better than its code, which serves where there is no name.
    if (!products.empty()) found.product = std::get<2>(std::ranges::min(products));
    std::erase(found.assortments, found.product);
    if (!found.product.empty()) found.assortments.insert(found.assortments.begin(), found.product);
    found.assortments.resize(std::min(found.assortments.size(), kMostAssortments));
    return found;
}

}  // namespace tessera
