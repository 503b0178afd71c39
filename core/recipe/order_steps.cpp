#include "core/recipe/order_steps.h"

#include <algorithm>
#include <cmath>

#include "core/base/labels.h"
#include "core/recipe/conversion.h"
#include "core/recipe/order_features.h"
#include "core/recipe/recipe.h"
#include "core/schema/conform.h"
#include "core/schema/currencies.h"
#include "core/schema/guess.h"
#include "core/schema/line_kinds.h"
#include "core/schema/relations.h"

namespace tessera {
namespace {

const std::string kCostColumn = "(cost)";
const std::string kOrderTotalColumn = "(order total)";
/// Real files have a few lines that cannot be read; more say that something is wrong with the export.
constexpr double kToleratedLoss = 0.05;

OrderFields fieldsGiven(const Table& table, const Settings& recipe) {
    const auto column = [&](const Param& param) {
        return recipe.text(param).empty() || lowerCase(recipe.text(param)) == "none"
                   ? ""
                   : table.at(recipe.text(param)).name();
    };
    return {column(kId), column(kOrderColumn), column(kOrderDate), recipe.text(kOrderAmount), column(kOrderLine)};
}

/// Whoever names the date or the amount but no order column means each line to count as an order.
bool countsOrders(const Settings& recipe) {
    return !recipe.text(kOrderColumn).empty() ? lowerCase(recipe.text(kOrderColumn)) != "none"
                                              : recipe.text(kOrderDate).empty() && recipe.text(kOrderAmount).empty();
}

class OrderSteps {
public:
    OrderSteps(Plan& plan, Fitting& fitting, const Settings& recipe)
        : plan_(plan),
          fit_(fitting),
          recipe_(recipe),
          fields_(guessOrderFields(fitting.table(), fieldsGiven(fitting.table(), recipe))) {}

    void add() {
        requireFields();
        fit_.setUnit(phrase("order lines"));
        amount_ = asFormula(table(), fields_.amount);
        fit_.add(Derive{kAmountColumn, amount_});
        identifyColumns();
        fillFromOrders();
        fit_.add(Identify{phrase("no customer id"), fields_.customer});
        for (const auto& [name, formula] : recipe_.map(kExcludedLines))
            fit_.add(Filter{name, "not ifmissing(" + formula + ", 0)"});
        leaveOutVoids();
        leaveOutIncomplete();
        leaveOutCopies();
        convert();
        const std::string cost = recipe_.text(kOrderCost);
        if (!cost.empty())
            fit_.add(Derive{kCostColumn, "(" + asFormula(table(), cost) + ")" + (rate_.empty() ? "" : " * " + rate_)});
        // What was given away still has its cost.
        if (cost.empty()) fit_.add(Filter{phrase("an amount of 0"), quotedColumn(kAmountColumn) + " <> 0"});
        markPurchases();
        fit_.add(Period{.date = fields_.date, .heldBack = daysHeldBack(table().at(fields_.date), recipe_)});
        addUp(!cost.empty());
        describe();
    }

private:
    const Table& table() const { return fit_.table(); }
    Schema& schema() { return fit_.preparation.schema; }
    std::span<const double> amounts() const { return table().at(kAmountColumn).numbers(); }

    /// A later file may lack a column that changed nothing here.
    void addStepOn(const std::string& column, Step step) {
        const Index before = fit_.exclusions().keptCount();
        fit_.add(std::move(step));
        if (ColumnSchema* own = schema().find(column))
            own->optional = own->optional && fit_.exclusions().keptCount() == before;
    }

    void requireFields() const {
        for (const auto& [param, field] :
             {std::pair(&kId, &fields_.customer), {&kOrderDate, &fields_.date}, {&kOrderAmount, &fields_.amount}}) {
            if (!field->empty()) continue;
            throw InputError(
                phrase("Order lines need a customer id, a date and an amount, and no column was found for \"{}\".",
                       translated(param->label)),
                "no-order-field", {{phrase("Name its column"), param->key}});
        }
        if (table().at(fields_.date).type() == ColumnType::Number) {
            throw InputError(phrase("The column \"{}\" holds numbers, not dates.", fields_.date), "numbers-for-dates",
                             {{phrase("Read them as dates"), "import.types." + fields_.date, "date"},
                              {phrase("Name another column"), kOrderDate.key}});
        }
    }

    void identifyColumns() {
        if (!fields_.order.empty()) {
            fit_.identify(fields_.order);
            orders_ = groupsOf({keysOf(table().at(fields_.order), nullptr)});
        }
        ColumnSchema& customer = fit_.identify(fields_.customer);
        customer.ignoresCase = holdsEmailAddresses(table().at(fields_.customer));
        if (lowerCase(recipe_.entry(kMissingCodes, fields_.customer)) != "none") {
            for (const double code : customer.missingCodes) customer.missingWords.push_back(fmt::format("{}", code));
            std::ranges::copy(guessPlaceholders(table().at(fields_.customer), orders_),
                              std::back_inserter(customer.missingWords));
            std::ranges::sort(customer.missingWords);
        }
        fit_.preparation.id = fields_.customer;
    }

    /// Some shops write what is the order's on its first line only.
    void fillFromOrders() {
        if (orders_.empty()) return;
        for (const std::string& name : table().names()) {
            const Column column = table().at(name);
            const bool matters = name == fields_.customer || name == fields_.date ||
                                 Words(name).hasAny({Term::Status, Term::Currency, Term::Reversed});
            if (!matters || column.missingCount() == 0 || constancyWithin(orders_, column).groups > 0) continue;
            std::vector<bool> filled(clusterCount(orders_));
            for (Index line = 0; line < column.size(); ++line) {
                if (orders_[line] != kNoLabel && !column.isMissing(line)) filled[orders_[line]] = true;
            }
            const auto lacks = [&](int line) {
                return orders_[line] != kNoLabel && filled[orders_[line]] && column.isMissing(line);
            };
            if (std::ranges::any_of(allRows(column.size()), lacks))
                fit_.add(Spread{name, name, Spread::How::FillBlanks, {fields_.order}});
        }
    }

    void leaveOutVoids() {
        const std::string amount = quotedColumn(kAmountColumn);
        for (const StatusColumn& status : guessStatusColumns(table(), fields_, amounts(), recipe_)) {
            Names refunds = status.levelsOf(LineKind::Refund);
            if (ColumnSchema* own = schema().find(status.name)) own->optional = refunds.empty();
            for (const std::string& level : refunds) {
                fit_.notices().push_back(
                    {Notice::Level::Info,
                     Notice::Topic::Prepare,
                     phrase("Lines whose {} is \"{}\" are refunds, and lower the spend.", status.name, level),
                     "refunds",
                     {{phrase("Count them as sales"), kLineKinds.key + "." + level, "sale"}}});
            }
            for (const std::string& level : status.levelsOf(LineKind::Void))
                addStepOn(status.name,
                          Filter{phrase("{} is {}", status.name, level), "not " + isAmong(status.name, {level})});
            fit_.add(Filter{phrase("{} says that it was not paid", status.name),
                            fmt::format("not ({} and ifmissing({}, 0) > 0)",
                                        isAmong(status.name, status.furtherLevelsOf(LineKind::Void)), amount)});
            std::ranges::copy(status.furtherLevelsOf(LineKind::Refund), std::back_inserter(refunds));
            fit_.add(
                Derive{kAmountColumn, fmt::format("if({0}, -abs({1}), {1})", isAmong(status.name, refunds), amount)});
        }
        for (const auto& [column, formula] : guessVoidMarks(table(), schema(), fields_, recipe_)) {
            schema().find(column)->optional = true;
            addStepOn(column, Filter{phrase("marked in {}", column),
                                     fmt::format("not (({}) and ifmissing({}, 0) > 0)", formula, amount)});
        }
    }

    void leaveOutIncomplete() {
        const Column& amounts = table().at(kAmountColumn);
        const std::string hasAmount = "not missing(" + quotedColumn(kAmountColumn) + ")";
        if (!orders_.empty() && amounts.missingCount() > 0 && constancyWithin(orders_, amounts).groups == 0) {
            fit_.add(Spread{kOrderTotalColumn, kAmountColumn, Spread::How::FillBlanks, {fields_.order}});
            fit_.add(Filter{phrase("its order's total is on another line"),
                            hasAmount + " or missing(" + quotedColumn(kOrderTotalColumn) + ")"});
        }
        fit_.add(Filter{phrase("no date"), "not missing(" + quotedColumn(fields_.date) + ")", kToleratedLoss});
        fit_.add(Filter{phrase("no amount"), hasAmount, kToleratedLoss});
    }

    void leaveOutCopies() {
        Names key{fields_.order, kKeyColumn, kAmountColumn};
        std::erase(key, "");
        if (!fields_.line.empty() && lowerCase(recipe_.text(kOrderLine)) != "none") {
            fit_.identify(fields_.line).optional = true;
            Names withLine = key;
            withLine.insert(withLine.begin(), {fields_.line, fields_.date});
            addStepOn(fields_.line, Dedupe{phrase("repeats an earlier line's {}", fields_.line), withLine});
        }
        const std::string asked = recipe_.text(kAmountOf);
        if (asked == "order" && orders_.empty())
            throw InputError(phrase("To count an order's total once, the order's number is needed."), "no-order-field",
                             {{phrase("Name its column"), kOrderColumn.key}});
        if (orders_.empty() || asked == "line") return;
        Labels counted = orders_;
        const auto values = amounts();
        for (std::size_t line = 0; line < counted.size(); ++line) {
            // A refund may bear its order's number.
            if (!fit_.exclusions().isKept(toInt(line)) || values[line] < 0) counted[line] = kNoLabel;
        }
        if (asked != "order" && !repeatsOrderTotal(amount_, table().at(kAmountColumn), counted)) return;
        fit_.add(Dedupe{phrase("repeats its order's total"), key});
        fit_.notices().push_back(
            {Notice::Level::Info,
             Notice::Topic::Prepare,
             phrase("{} is the same on all the lines of an order, so it counts once for each.", fields_.amount),
             "order-totals",
             {{phrase("Count it on every line"), kAmountOf.key, "line"}}});
    }

    void convert() {
        // The price, in a formula such as quantity * price.
        const Names columns = parseFormula(amount_).columns();
        const auto money =
            std::ranges::find_if(columns, [](const std::string& name) { return !Words(name).has(Term::Quantity); });
        const Conversion conversion =
            conversionOf(money == columns.end() ? "" : *money, table(), fit_.exclusions(), schema(), recipe_);
        if (conversion.filter) fit_.add(*conversion.filter);
        rate_ = conversion.rate;
        if (!rate_.empty()) fit_.add(Derive{kAmountColumn, quotedColumn(kAmountColumn) + " * " + rate_});
    }

    /// An order that a voucher on its next line pays for in full is an order of 0.
    void markPurchases() {
        std::string purchase = quotedColumn(kAmountColumn) + " > 0";
        constexpr int kSale = 1;
        constexpr int kRefund = 2;
        const auto values = amounts();
        std::vector<int> signs(clusterCount(orders_));
        for (std::size_t line = 0; line < orders_.size(); ++line) {
            if (orders_[line] != kNoLabel && values[line] != 0)
                signs[orders_[line]] |= values[line] > 0 ? kSale : kRefund;
        }
        if (std::ranges::count(signs, kSale | kRefund) > 0) {
            fit_.add(
                Spread{kOrderTotalColumn, kAmountColumn, Spread::How::Sum, {fields_.order, kKeyColumn, fields_.date}});
            purchase += " and abs(" + quotedColumn(kOrderTotalColumn) + ") > 1e-6";
        }
        fit_.add(Derive{kPurchaseColumn, purchase});
    }

    void addUp(bool withCost) {
        Aggregate customers{
            .id = fields_.customer,
            .measures = {{"R", Measure::How::Least, kAgeColumn, kPurchaseColumn},
                         {"F", Measure::How::Count, countsOrders(recipe_) ? fields_.order : "", kPurchaseColumn},
                         {"M", Measure::How::Sum, kAmountColumn}},
            .lineUnit = phrase("order lines"),
            .unit = phrase("customers"),
            .value = kAmountColumn,
            .presence = kAgeColumn};
        if (withCost) customers.measures.push_back({"C", Measure::How::Sum, kCostColumn});
        OrderFeatures features(plan_, fit_, fields_, recipe_);
        features.addMeasures(customers);
        fit_.add(std::move(customers));
        fit_.add(Filter{phrase("only returned goods"), "not missing(R) or M >= 0"});
        fit_.add(Filter{phrase("only orders of 0"), "not missing(R)"});
        features.addFormulas();
    }

    void describe() {
        const std::string orders = countsOrders(recipe_) && !fields_.order.empty()
                                       ? phrase("orders by {}", fields_.order)
                                       : phrase("each line is an order");
        fit_.preparation.reading = phrase(
            "These are order lines: customers are known by {}, {}, the date is {}, and the value is {}.",
            fields_.customer, orders, fields_.date,
            rate_.empty() ? formulaInWords(amount_) : phrase("{} at your exchange rates", formulaInWords(amount_)));
    }

    Plan& plan_;
    Fitting& fit_;
    const Settings& recipe_;
    OrderFields fields_;
    /// As formulas.
    std::string amount_;
    std::string rate_;
    /// Each line's order; empty without their numbers.
    Labels orders_;
};

}  // namespace

Settings withOrderFields(const Table& table, Settings recipe) {
    const OrderFields fields = guessOrderFields(
        table, {recipe.text(kId), recipe.text(kOrderColumn), recipe.text(kOrderDate), recipe.text(kOrderAmount)});
    if (countsOrders(recipe)) recipe.set(kOrderColumn, fields.order);
    return recipe.set(kId, fields.customer).set(kOrderDate, fields.date).set(kOrderAmount, fields.amount);
}

Params orderParams() {
    return {&kOrderColumn,  &kOrderDate,     &kOrderAmount, &kOrderCost, &kOrdersAsOf,
            &kOrderHorizon, &kExcludedLines, &kAmountOf,    &kOrderLine, &kLineKinds};
}

void addUpOrders(Plan& plan, Fitting& fitting, const Settings& recipe) { OrderSteps(plan, fitting, recipe).add(); }

}  // namespace tessera
