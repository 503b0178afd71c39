#include "core/schema/order_fields.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"
#include "core/schema/conform.h"
#include "core/schema/currencies.h"
#include "core/schema/guess.h"
#include "core/schema/relations.h"

namespace tessera {
namespace {

/// Enough to see which column is which.
constexpr Index kTellingLines = 60'000;
/// So many customers who came back, and never with another value, show that a column is the customer's own.
constexpr Index kTellingCustomers = 10;

double filledShare(const Column& column) {
    return 1 - toReal(column.missingCount()) / toReal(std::max<Index>(1, column.size()));
}

/// The first column with the highest score above 0.
template <class Score>
std::string bestColumn(const Table& table, const Score& score) {
    std::pair<double, std::string> best;
    for (const Column& column : table.columns()) {
        if (const double own = column.missingCount() < column.size() ? score(column, Words(column.name())) : 0;
            own > best.first)
            best = {own, column.name()};
    }
    return best.second;
}

bool couldName(const Column& column) {
    if (!column.holdsValues()) return column.type() != ColumnType::Date;
    return column.type() == ColumnType::Number &&
           std::ranges::none_of(column.numbers(), [](double value) { return value > std::floor(value); });
}

/// Codes of something that the vocabulary does not know.
bool couldBeUnnamedCustomer(const Column& column, const Words& name) {
    const auto hasDigit = [](const std::string& level) {
        return level.find_first_of("0123456789") != std::string::npos;
    };
    return !name.hasAny({Term::Postcode, Term::Contact, Term::Type, Term::Status, Term::Date, Term::Timestamp}) &&
           (namedLikeId(column.name()) || (name.has(Term::Customer) && shareOfLevels(column, hasDigit) > 0.5));
}

/// "Total tax" and "Shipping amount" do, but "Order total (inc. tax)" only mentions one.
bool namesACharge(const Words& name) {
    const auto placeOf = [&](std::initializer_list<Term> terms) {
        return std::ranges::find_if(name.all(), [&](const std::string& word) { return Words(word).hasAny(terms); }) -
               name.all().begin();
    };
    return name.has(Term::Charge) &&
           placeOf({Term::Charge}) <= placeOf({Term::Total, Term::Amount, Term::Revenue, Term::Net}) + 1;
}

/// Some shops' "item price" is for all of the line's units: divided by them, it gives the prices of single units.
bool isForAllUnits(const Column& price, const Column& quantity) {
    if (!price.holdsValues() || !quantity.holdsValues()) return false;
    const auto cents = [](double amount) { return std::round(100 * amount); };
    std::set<double> ofOne;
    for (Index line = 0; line < price.size(); ++line) {
        if (quantity.numbers()[line] == 1 && !price.isMissing(line)) ofOne.insert(cents(price.numbers()[line]));
    }
    Index several = 0;
    Index asIs = 0;
    Index divided = 0;
    for (Index line = 0; line < price.size(); ++line) {
        if (!(quantity.numbers()[line] > 1) || price.isMissing(line)) continue;
        ++several;
        asIs += toInt(ofOne.contains(cents(price.numbers()[line])));
        divided += toInt(ofOne.contains(cents(price.numbers()[line] / quantity.numbers()[line])));
    }
    constexpr Index kTellingLinesOfSeveral = 10;
    return several >= kTellingLinesOfSeveral && 10 * divided >= 9 * several && 2 * asIs < several;
}

Labels customersIn(const Column& ids) {
    const ColumnSchema addresses{.ignoresCase = true};
    return groupsOf({holdsEmailAddresses(ids) ? keysOf(ids, &addresses) : ids});
}

class FieldGuess {
public:
    FieldGuess(const Table& table, OrderFields known)
        : table_(headOf(table, kTellingLines)), fields_(std::move(known)) {}

    OrderFields fields() {
        if (fields_.customer.empty())
            fields_.customer = bestColumn(
                table_, [&](const Column& column, const Words& name) { return customerLikeness(column, name); });
        if (const Column* customer = table_.find(fields_.customer)) customers_ = customersIn(*customer);
        const auto guess = [&](std::string& field, double (FieldGuess::*likeness)(const Column&, const Words&) const) {
            if (field.empty())
                field = bestColumn(table_, [&](const Column& column, const Words& name) {
                    return isTaken(column) ? 0 : (this->*likeness)(column, name);
                });
        };
        guess(fields_.order, &FieldGuess::namedOrderLikeness);
        guess(fields_.date, &FieldGuess::dateLikeness);
        if (fields_.amount.empty()) fields_.amount = amount();
        guess(fields_.order, &FieldGuess::unnamedOrderLikeness);
        guess(fields_.line, &FieldGuess::lineLikeness);
        return fields_;
    }

private:
    bool isTaken(const Column& column) const {
        return column.name() == fields_.customer || column.name() == fields_.order;
    }

    /// How the file's first dates behave within the column's groups of lines.
    Constancy datesWithin(const Labels& groups) const {
        const auto date = std::ranges::find(table_.columns(), ColumnType::Date, &Column::type);
        return date == table_.columns().end() ? Constancy() : constancyWithin(groups, *date);
    }

    /// Of many customers some come back and some never do, which is not so for shops, agents or products.
    bool behavesLikeCustomers(const Labels& groups) const {
        constexpr Index kManyCustomers = 20;
        constexpr Index kOneIn = 20;
        const Constancy dates = datesWithin(groups);
        const Index returning = dates.groups - dates.constant;
        const Index all = clusterCount(groups);
        return all >= kManyCustomers && returning >= kTellingCustomers && kOneIn * (all - returning) >= all;
    }

    double customerLikeness(const Column& column, const Words& name) const {
        if (!couldName(column) || name.hasAny({Term::Order, Term::Payment, Term::Product, Term::Line})) return 0;
        if (name.has(Term::Person) && !name.areAll({Term::Person, Term::Customer, Term::Email})) return 0;
        const bool ofCustomer = name.has(Term::Customer);
        double rank = 0;
        if (ofCustomer && namedLikeId(column.name()) && !name.has(Term::Contact)) {
            rank = 6;
        } else if (name.areAll({Term::Customer})) {
            rank = 5;
        } else if (holdsEmailAddresses(column)) {
            rank = ofCustomer || name.areAll({Term::Email, Term::Contact, Term::NamePart}) ? 4.5 : 4;
        } else if (ofCustomer && name.areAll({Term::Customer, Term::Name})) {
            rank = 3;
        } else if (name.areAll({Term::Id}) || (name.has(Term::Name) && name.areAll({Term::Name, Term::NamePart}))) {
            rank = name.has(Term::Id) ? 2 : 1;
        }
        if (rank == 0 && !couldBeUnnamedCustomer(column, name)) return 0;
        const Labels groups = groupsOf({column});
        if (rank == 0) return behavesLikeCustomers(groups) ? (ofCustomer ? 2.5 : 0.5) : 0;
        const auto distinct = toReal(clusterCount(groups));
        // Some shops give a customer a new id with each order, and a lasting one beside it.
        if (const Constancy dates = datesWithin(groups); dates.constant == dates.groups) rank *= 0.95;
        // A card's type, or a bare id that never comes back, is not the customer; nor an id that most orders lack,
        // beside an address.
        const bool tellsApart = distinct > std::min(12.0, toReal(column.size()) / 50);
        const bool comesBack = rank > 2 || distinct < toReal(column.size() - column.missingCount());
        return rank * (tellsApart ? 1 : 0.1) * (comesBack ? 1 : 0.5) * (filledShare(column) < 0.5 ? 0.6 : 1);
    }

    /// The share of its groups of lines that belong to one customer.
    double withinOneCustomer(const Column& column) const {
        std::vector<double> customers(table_.rowCount(), kMissing);
        for (std::size_t row = 0; row < customers_.size(); ++row) {
            if (customers_[row] != kNoLabel) customers[row] = customers_[row];
        }
        const Constancy found = constancyWithin(groupsOf({column}), Column::ofNumbers("", std::move(customers)));
        return found.groups == 0 ? 1 : toReal(found.constant) / toReal(found.groups);
    }

    double namedOrderLikeness(const Column& column, const Words& name) const {
        if (!couldName(column) || !name.hasAny({Term::Order, Term::Payment}) ||
            name.hasAny({Term::Line, Term::Product}) ||
            (!namedLikeId(column.name()) && (name.all().size() > 1 || name.hasAny({Term::Revenue, Term::Amount}))))
            return 0;
        return withinOneCustomer(column) > 0.8 ? (name.has(Term::Order) ? 2 : 1) * filledShare(column) : 0;
    }

    /// Its groups of lines each have one customer and one date, and it is no coarser than those two.
    double unnamedOrderLikeness(const Column& column, const Words& name) const {
        const Column* date = table_.find(fields_.date);
        if (!couldName(column) || customers_.empty() || date == nullptr || filledShare(column) < 0.98 ||
            (column.type() != ColumnType::Text &&
             name.hasAny({Term::Revenue, Term::Amount, Term::Total, Term::Price})) ||
            column.name() == fields_.amount)
            return 0;
        const Labels groups = groupsOf({column});
        return constancyWithin(groups, *date).holds(3) && withinOneCustomer(column) > 0.98
                   ? 1 / toReal(clusterCount(groups))
                   : 0;
    }

    /// The same on all of a customer's orders, though not for all customers.
    bool isCustomersOwn(const Column& column) const {
        if (customers_.empty() || clusterCount(groupsOf({column})) < 2) return false;
        const Column* order = table_.find(fields_.order);
        const Constancy orders = order ? constancyWithin(customers_, *order) : Constancy();
        const Constancy own = constancyWithin(customers_, column);
        if (!order)
            return own.holds(kTellingCustomers) &&
                   !Words(column.name()).areAll({Term::Order, Term::Payment, Term::Date});
        const Index returning = orders.groups - orders.constant;
        return returning >= kTellingCustomers && 20 * (own.groups - own.constant) <= returning;
    }

    double dateLikeness(const Column& column, const Words& name) const {
        if (column.type() != ColumnType::Date || name.has(Term::Birth) || isCustomersOwn(column)) return 0;
        const double rank = name.has(Term::OtherEvent)                      ? 1
                            : name.has(Term::Order)                         ? 4
                            : name.hasAny({Term::Payment, Term::Timestamp}) ? 3
                                                                            : 2.5;
        const bool varies = clusterCount(groupsOf({column})) > 1 &&
                            (customers_.empty() || !constancyWithin(customers_, column).holds(kTellingCustomers));
        return rank * filledShare(column) * (varies ? 1 : 0.1);
    }

    double lineLikeness(const Column& column, const Words& name) const {
        if (!couldName(column) || name.has(Term::Product)) return 0;
        if (name.has(Term::Line) && (namedLikeId(column.name()) || name.areAll({Term::Line})))
            return column.type() == ColumnType::Text && !namedLikeId(column.name()) ? 0 : 2;
        // Any other id is a line's if the lines that share it are copies.
        if (!namedLikeId(column.name())) return 0;
        const int distinct = clusterCount(groupsOf({column}));
        return (name.areAll({Term::Id}) || name.has(Term::Payment)) && distinct == distinctLines() ? 1 : 0;
    }

    int distinctLines() const {
        std::vector<Column> columns = table_.columns();
        columns.insert(columns.begin(), Column::ofNumbers("", std::vector<double>(table_.rowCount())));
        return clusterCount(groupsOf(columns));
    }

    bool isMoney(const Column& column, const Words& name) const {
        if (column.type() != ColumnType::Number || isTaken(column) || namedLikeId(column.name()) ||
            namesACharge(name) ||
            name.hasAny({Term::Quantity, Term::Refund, Term::Reversed, Term::Count, Term::Measure}))
            return false;
        return !column.holdsValues() ||
               std::ranges::any_of(column.numbers(), [](double value) { return std::abs(value) > 0; });
    }

    double amountLikeness(const Column& column, const Words& name) const {
        if (!isMoney(column, name) || name.has(Term::Rate) || (name.has(Term::Price) && !name.has(Term::Total)))
            return 0;
        const double rank = name.has(Term::Revenue) || name.has(Term::Amount)       ? 2
                            : name.hasAny({Term::Total, Term::Subtotal, Term::Net}) ? 1.5
                                                                                    : 0;
        if (rank == 0 || (name.hasAny({Term::Customer, Term::Total}) && isCustomersOwn(column))) return 0;
        return rank * (isInOneCurrency(name) && currencyColumnFor(table_, "") != nullptr ? 4 : 1) *
               (name.has(Term::Charge) ? 0.5 : 1) * (name.has(Term::Subtotal) ? 0.45 : 1) *
               (name.has(Term::Net) && name.has(Term::Revenue) ? 1.1 : 1);
    }

    /// Less what a column beside it says was refunded.
    std::string netOfRefunds(const std::string& amount) const {
        const Words own(amount);
        const std::string refunds = bestColumn(table_, [&](const Column& column, const Words& name) {
            return toReal(column.type() == ColumnType::Number && name.hasAny({Term::Refund, Term::Reversed}) &&
                          name.hasAny({Term::Amount, Term::Total}) && !name.has(Term::Charge) &&
                          isInOneCurrency(name) == isInOneCurrency(own));
        });
        if (refunds.empty() || own.has(Term::Net)) return amount;
        const bool negative = table_.at(refunds).holdsValues() && momentsOf(table_.at(refunds).numbers()).min < 0;
        return fmt::format("{} {} ifmissing({}, 0)", neatColumn(amount), negative ? '+' : '-', neatColumn(refunds));
    }

    std::string amount() const {
        const std::string whole =
            bestColumn(table_, [&](const Column& column, const Words& name) { return amountLikeness(column, name); });
        std::string price = bestColumn(table_, [&](const Column& column, const Words& name) {
            return toReal(name.has(Term::Price) && column.name() != whole && isMoney(column, name));
        });
        std::string quantity = bestColumn(table_, [](const Column& column, const Words& name) {
            return toReal(column.type() == ColumnType::Number && name.has(Term::Quantity) &&
                          !name.hasAny({Term::Refund, Term::Reversed, Term::Price}));
        });
        // Beside a price, an "amount" of a few whole units is the quantity.
        constexpr double kFewUnits = 20;
        if (!whole.empty() && !price.empty() && quantity.empty() && table_.at(whole).holdsValues() &&
            couldName(table_.at(whole)) && momentsOf(table_.at(whole).numbers()).max <= kFewUnits)
            return neatColumn(whole) + "*" + neatColumn(price);
        if (!whole.empty()) return netOfRefunds(whole);
        if (price.empty()) return onlyColumnOfMoney();
        if (quantity.empty() || isForAllUnits(table_.at(price), table_.at(quantity))) return price;
        return neatColumn(quantity) + "*" + neatColumn(price);
    }

    /// For a language that the vocabulary lacks: the one column with currency signs or, beside order numbers, with
    /// cents.
    std::string onlyColumnOfMoney() const {
        Names found;
        for (const Column& column : table_.columns()) {
            const Words name(column.name());
            if (!isMoney(column, name) || name.has(Term::Rate) || !column.holdsValues()) continue;
            const auto isFinerThanCents = [](double value) {
                return std::abs(100 * value - std::round(100 * value)) > 1e-6;
            };
            if (!column.spelling().units.empty() ? column.spelling().units[0] != "%"
                                                 : !fields_.order.empty() && !couldName(column) &&
                                                       std::ranges::none_of(column.numbers(), isFinerThanCents))
                found.push_back(column.name());
        }
        return found.size() == 1 ? found[0] : "";
    }

    Table table_;
    OrderFields fields_;
    Labels customers_;
};

}  // namespace

OrderFields guessOrderFields(const Table& table, OrderFields known) {
    return FieldGuess(table, std::move(known)).fields();
}

bool holdsOrderLines(const Table& table, const std::string& customer) {
    if (std::ranges::count(table.columns(), ColumnType::Date, &Column::type) == 0) return false;
    const OrderFields fields = guessOrderFields(table, {customer});
    if (!table.find(fields.customer) || fields.date.empty() || fields.amount.empty()) return false;
    const Column& ids = table.at(fields.customer);
    const Labels customers = customersIn(ids);
    const auto varies = [&](const std::string& column) {
        const Constancy found = constancyWithin(customers, table.at(column));
        return found.constant < found.groups;
    };
    const bool manyRepeat = 4 * Index{clusterCount(customers)} < 3 * (ids.size() - ids.missingCount());
    // Other people's names and addresses come back too: a manager's, or a referrer's.
    const Words name(fields.customer);
    const bool sureOfCustomer = !customer.empty() || name.has(Term::Customer) ||
                                name.areAll({Term::Email, Term::Contact, Term::NamePart}) || name.areAll({Term::Id}) ||
                                (!fields.order.empty() && Words(fields.order).hasAny({Term::Order, Term::Payment}) &&
                                 (namedLikeId(fields.customer) || holdsEmailAddresses(ids)));
    // The date of the first or the last order is a customer's figure.
    return sureOfCustomer && !(Words(fields.date).startsWith(Term::NamePart) && Words(fields.date).has(Term::Order)) &&
           (fields.order.empty() ? manyRepeat && varies(fields.date) : manyRepeat || varies(fields.order));
}

bool repeatsOrderTotal(const std::string& amount, const Column& values, const Labels& orders) {
    bool namedAsTotal = false;
    for (const std::string& column : parseFormula(amount).columns()) {
        const Words name(column);
        if (name.hasAny({Term::Line, Term::Product, Term::Quantity}) ||
            (name.has(Term::Price) && !name.has(Term::Total)))
            return false;
        namedAsTotal = namedAsTotal || (name.has(Term::Total) && name.has(Term::Order));
    }
    const Constancy found = constancyWithin(orders, values);
    if (!found.holds()) return false;
    // Where most things cost the same, equal lines are chance.
    double equalByChance = 0;
    for (const Index size : clusterSizes(groupsOf({values})))
        equalByChance += std::pow(toReal(size) / toReal(values.size()), 2);
    constexpr double kUnlikely = 1e-3;
    return namedAsTotal || (found.groups >= 3 && std::pow(equalByChance, toReal(found.repeats)) < kUnlikely);
}

std::string guessSearchColumn(const Table& table) {
    const std::string choice = bestColumn(table, [](const Column& column, const Words& name) {
        return toReal(name.has(Term::Choice) && clusterCount(groupsOf({column})) == 2);
    });
    if (choice.empty()) return {};
    // The rarer of its two values is the choice.
    const Labels chosen = orderedBySize(groupsOf({table.at(choice)}));
    return bestColumn(table, [&](const Column& column, const Words& name) {
        if (!couldName(column) || (!name.has(Term::Search) && !namedLikeId(column.name()))) return 0.0;
        const Labels groups = groupsOf({column});
        std::vector<int> choices(clusterCount(groups));
        if (2 * std::ssize(choices) > column.size() || std::ssize(choices) < kTellingCustomers) return 0.0;
        for (std::size_t row = 0; row < groups.size(); ++row) {
            if (groups[row] != kNoLabel) choices[groups[row]] += toInt(chosen[row] == 1);
        }
        const auto several = std::ranges::count_if(choices, [](int count) { return count > 1; });
        const auto one = toReal(std::ranges::count(choices, 1)) / toReal(choices.size());
        return 50 * several <= std::ssize(choices) && (one > 0.5 || name.has(Term::Search)) ? one : 0.0;
    });
}

}  // namespace tessera
