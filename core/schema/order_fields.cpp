#include "core/schema/order_fields.h"

#include <algorithm>
#include <cmath>
#include <map>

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

Labels customersIn(const Column& ids) {
    const ColumnSchema addresses{.ignoresCase = true};
    return groupsOf({holdsEmailAddresses(ids) ? keysOf(ids, &addresses) : ids});
}

class FieldGuess {
public:
    FieldGuess(const Table& table, OrderFields known)
        : table_(headOf(table, kTellingLines)), fields_(std::move(known)) {}

    OrderFields fields() {
        if (fields_.customer.empty()) fields_.customer = bestColumn(table_, customerLikeness);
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

    static double customerLikeness(const Column& column, const Words& name) {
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
        const auto distinct = toReal(clusterCount(groupsOf({column})));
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
        if (!couldName(column) || customers_.empty() || !date || filledShare(column) < 0.98 ||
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
        const bool includes = name.all().size() > 2 && (name.startsWith(Term::Total) || name.startsWith(Term::Amount) ||
                                                        name.startsWith(Term::Revenue) || name.startsWith(Term::Net));
        if (column.type() != ColumnType::Number || isTaken(column) || namedLikeId(column.name()) ||
            (name.has(Term::Charge) && !includes) ||
            name.hasAny({Term::Quantity, Term::Refund, Term::Reversed, Term::Count, Term::Measure}))
            return false;
        return !column.holdsValues() ||
               std::ranges::any_of(column.numbers(), [](double value) { return std::abs(value) > 0; });
    }

    double amountLikeness(const Column& column, const Words& name) const {
        if (!isMoney(column, name) || name.has(Term::Rate) || (name.has(Term::Price) && !name.has(Term::Total)))
            return 0;
        const double rank = name.has(Term::Revenue) || name.has(Term::Amount) ? 2
                            : name.hasAny({Term::Total, Term::Net})           ? 1.5
                                                                              : 0;
        if (rank == 0 || (name.hasAny({Term::Customer, Term::Total}) && isCustomersOwn(column))) return 0;
        return rank * (isInOneCurrency(name) && currencyColumnFor(table_, "") != nullptr ? 4 : 1) *
               (name.has(Term::Charge) ? 0.5 : 1);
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
        const std::string price = bestColumn(table_, [&](const Column& column, const Words& name) {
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
        return price.empty() || quantity.empty() ? price : neatColumn(quantity) + "*" + neatColumn(price);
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
    const Constancy dates = constancyWithin(customers, table.at(fields.date));
    const Constancy orders = fields.order.empty() ? Constancy() : constancyWithin(customers, table.at(fields.order));
    const bool manyRepeat = 4 * Index{clusterCount(customers)} < 3 * (ids.size() - ids.missingCount());
    // Other people's names and addresses come back too: a manager's, or a referrer's.
    const Words name(fields.customer);
    const bool sureOfCustomer = !customer.empty() || name.has(Term::Customer) ||
                                name.areAll({Term::Email, Term::Contact, Term::NamePart}) ||
                                namedLikeId(fields.customer);
    // The date of the first or the last order is a customer's figure.
    return sureOfCustomer && !(Words(fields.date).startsWith(Term::NamePart) && Words(fields.date).has(Term::Order)) &&
           ((manyRepeat && (dates.constant < dates.groups || !fields.order.empty())) ||
            orders.constant < orders.groups);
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
