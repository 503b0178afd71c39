#include "core/prepare/orders.h"

#include "core/base/labels.h"
#include "core/prepare/formula.h"

namespace tessera {
namespace {

/// The first column that fits and has one of the words, trying the lists of words in order.
template <class Fits>
std::string columnNamed(const Table& table, std::initializer_list<std::string_view> lists, const Fits& fits) {
    for (const std::string_view words : lists) {
        for (const Column& column : table.columns()) {
            if ((words.empty() || hasWord(column.name(), words)) && fits(column)) return column.name();
        }
    }
    return {};
}

/// Among numbered customers, a word such as "guest" stands for many people, and so for none.
Labels customersOf(const Column& column, const Column& ids) {
    Labels codes = ids.categories().codes;
    for (const auto line : column.spelling().badRows) {
        if (ids.text(line).find_first_of("0123456789") == std::string::npos) codes[line] = kNoLabel;
    }
    return codes;
}

/// To a millionth, so that the order of the lines leaves no trace.
std::vector<double> roundedSums(std::vector<double> sums) {
    for (double& sum : sums) sum = std::abs(sum) < 1e9 ? std::round(sum * 1e6) / 1e6 : sum;
    return sums;
}

}  // namespace

OrderLines guessOrderLines(const Table& table) {
    const auto isId = [](const Column& column) {
        return column.type() != ColumnType::Date && (namedLikeId(column.name()) || wordsOf(column.name()).size() == 1);
    };
    const auto isMoney = [](const Column& column) {
        return column.type() == ColumnType::Number && !namedLikeId(column.name()) &&
               !hasWord(column.name(), "tax,discount,cost,quantity,qty");
    };
    OrderLines fields;
    fields.customer = columnNamed(table, {kCustomerWords}, isId);
    fields.order = columnNamed(table, {"invoice,order,transaction,receipt,basket,booking,invoiceno,orderid"}, isId);
    fields.date = columnNamed(table, {"invoice,order,transaction,purchase,sale", ""},
                              [](const Column& c) { return c.type() == ColumnType::Date; });
    const std::string amount =
        columnNamed(table, {"amount,sales,revenue,spend,turnover,umsatz,betrag", "total,value,net"}, isMoney);
    const std::string price = columnNamed(table, {"price,unitprice,fare"}, isMoney);
    const std::string quantity =
        columnNamed(table, {"quantity,qty,units"}, [](const Column& c) { return c.type() == ColumnType::Number; });
    fields.amount = !amount.empty()                     ? amount
                    : price.empty() || quantity.empty() ? price
                                                        : neatColumn(quantity) + "*" + neatColumn(price);
    if (fields.customer.empty())
        fields.customer = columnNamed(table, {"id"}, [&](const Column& c) { return wordsOf(c.name()).size() == 1; });
    return fields;
}

bool holdsOrderLines(const Table& table, const std::vector<ColumnRole>& roles) {
    const OrderLines fields = guessOrderLines(table);
    if (fields.customer.empty() || fields.date.empty() || fields.amount.empty()) return false;
    const ColumnSummary& ids = std::ranges::find(roles, fields.customer, &ColumnRole::name)->summary;
    return 4 * ids.distinct < 3 * ids.filled;
}

OrderTotals totalOrders(const Table& table, const OrderLines& fields, std::span<const double> amounts,
                        Exclusions& lines) {
    const Column ids = table.at(fields.customer).asIds();
    const Column& dateColumn = table.at(fields.date);
    const auto dates = dateColumn.numbers();
    if (dateColumn.type() != ColumnType::Date) {
        throw InputError(
            phrase("The column \"{0}\" holds numbers, not dates. Choose another for orders.date, or set "
                   "import.types.{0}=date.",
                   fields.date));
    }
    OrderTotals totals{.asOf = -kInfinity, .firstDay = kInfinity};
    for (Index line = 0; line < table.rowCount(); ++line) {
        totals.asOf = std::max(totals.asOf, dates[line]);
        if (dates[line] < totals.firstDay && lines.isKept(line)) totals.firstDay = dates[line];
    }
    totals.asOf = std::floor(std::isnan(fields.asOf) ? totals.asOf : fields.asOf);
    totals.firstDay = std::floor(totals.firstDay);
    const Labels customerCodes = customersOf(table.at(fields.customer), ids);
    lines.exclude(phrase("no customer id"), [&](Index line) { return customerCodes[line] == kNoLabel; });
    lines.exclude(phrase("no date"), [&](Index line) { return std::isnan(dates[line]); });
    lines.exclude(phrase("no amount"), [&](Index line) { return std::isnan(amounts[line]); });
    lines.exclude(phrase("after the as-of date"), [&](Index line) { return dates[line] >= totals.asOf + 1; });
    if (fields.windowDays > 0) {
        lines.exclude(phrase("before the window that the study covers"),
                      [&](Index line) { return dates[line] < totals.asOf + 1 - fields.windowDays; });
    }

    totals.customerOfLine = compacted(customerCodes);
    const int count = clusterCount(totals.customerOfLine);
    const std::vector<double> costs =
        fields.cost.empty() ? std::vector<double>() : evaluate(parseFormula(fields.cost), table);
    const Column orders = fields.order.empty() ? Column() : table.at(fields.order).asIds();
    const std::span<const std::int32_t> orderCodes =
        fields.order.empty() ? std::span<const std::int32_t>() : orders.categories().codes;
    std::vector<double> recency(count, kMissing);
    std::vector<double> frequency(count);
    std::vector<double> spend(count);
    std::vector<double> cost(count);
    std::vector<bool> active(count);
    Rows firstLines;
    std::vector<std::pair<std::int32_t, std::int32_t>> purchases;
    for (int line = 0; line < table.rowCount(); ++line) {
        const auto customer = totals.customerOfLine[line];
        if (customer == countOf(firstLines)) firstLines.push_back(line);
        if (!lines.isKept(line)) continue;
        active[customer] = true;
        spend[customer] += amounts[line];
        if (!costs.empty() && !std::isnan(costs[line])) cost[customer] += costs[line];
        if (amounts[line] < 0) continue;
        recency[customer] = std::fmin(recency[customer], totals.asOf - std::floor(dates[line]));
        if (orderCodes.empty() || orderCodes[line] == kNoLabel) {
            ++frequency[customer];
        } else if (const std::pair purchase(customer, orderCodes[line]);
                   purchases.empty() || purchases.back() != purchase) {
            purchases.push_back(purchase);
        }
    }
    std::ranges::sort(purchases);
    purchases.erase(std::ranges::unique(purchases).begin(), purchases.end());
    for (const auto& purchase : purchases) ++frequency[purchase.first];

    totals.exclusions = Exclusions(count);
    totals.exclusions.exclude(phrase("no orders in the period"), [&](Index customer) { return !active[customer]; });
    totals.exclusions.exclude(phrase("only returned goods"), [&](Index customer) { return frequency[customer] == 0; });
    totals.customers =
        Table({ids.rows(firstLines), Column::ofNumbers("R", std::move(recency)),
               Column::ofNumbers("F", std::move(frequency)), Column::ofNumbers("M", roundedSums(std::move(spend)))});
    if (!fields.cost.empty())
        totals.customers = totals.customers.with(Column::ofNumbers("C", roundedSums(std::move(cost))));
    return totals;
}

}  // namespace tessera
