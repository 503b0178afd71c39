#include "core/schema/line_kinds.h"

#include <algorithm>

#include "core/base/labels.h"
#include "core/formula/formula.h"
#include "core/schema/relations.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

constexpr std::size_t kMostStatuses = 30;
constexpr std::size_t kLongestStatus = 4;

bool saysSale(const std::string& level) { return Words(level).areAll({Term::Sale}); }

/// Not the customer's status, nor a product's type, nor an e-mail's fate.
bool describesTheOrder(const Column& column) {
    const Words name(column.name());
    if (name.hasAny({Term::Customer, Term::Email}) || (name.has(Term::Product) && !name.has(Term::Status)))
        return false;
    return name.has(Term::Status) ||
           (name.has(Term::Type) && name.areAll({Term::Type, Term::Order, Term::Payment, Term::Line})) ||
           std::ranges::any_of(column.categories().levels, saysSale);
}

/// Such as a plan that was cancelled, whose orders were still paid: several customers have it on all their orders, and
/// nobody on only some.
bool isCustomersOwnStatus(const Column& column, const Labels& customers, const Column* orders) {
    constexpr Index kTelling = 10;
    const Constancy own = constancyWithin(customers, column);
    const Constancy returning = orders ? constancyWithin(customers, *orders) : Constancy{own.groups};
    return own.constant == own.groups && returning.groups - returning.constant >= kTelling &&
           column.categories().levels.size() > 1 && std::ranges::none_of(column.categories().levels, saysSale);
}

class LevelJudge {
public:
    LevelJudge(const Column& column, std::span<const double> amounts, const Column* orders)
        : column_(column), amounts_(amounts), orders_(orders) {}

    LineKind kindOf(int code) const {
        const Words words(column_.categories().levels[code]);
        if (words.spell(Term::Failed)) return LineKind::Void;
        if (words.all().size() > kLongestStatus) return LineKind::Sale;
        if (words.has(Term::Failed) && !words.has(Term::Negation)) return LineKind::Void;
        // A return is also a kind of ticket, and credit a kind of card.
        const bool besideSales =
            words.areAll({Term::Return}) && std::ranges::any_of(column_.categories().levels, saysSale);
        if (words.has(Term::Refund) &&
            (words.areAll({Term::Refund, Term::Order, Term::Payment, Term::Negation, Term::Sale}) ||
             words.spell(Term::Refund)))
            return LineKind::Refund;
        if (besideSales) return LineKind::Refund;
        return words.has(Term::Reversed) && !words.has(Term::Negation) && !isBookedAsRefunds(code) ? LineKind::Void
                                                                                                   : LineKind::Sale;
    }

private:
    /// The lines are negative themselves, or most have a negative line in their order that takes them back.
    bool isBookedAsRefunds(int code) const {
        const Labels& codes = column_.categories().codes;
        const Labels orders = orders_ ? groupsOf({*orders_}) : Labels(codes.size(), kNoLabel);
        std::vector<bool> refunded(clusterCount(orders));
        for (std::size_t line = 0; line < codes.size(); ++line) {
            if (amounts_[line] < 0 && codes[line] != code && orders[line] != kNoLabel) refunded[orders[line]] = true;
        }
        Index sales = 0;
        Index takenBack = 0;
        for (std::size_t line = 0; line < codes.size(); ++line) {
            if (codes[line] != code || !(amounts_[line] > 0)) continue;
            ++sales;
            takenBack += toInt(orders[line] != kNoLabel && refunded[orders[line]]);
        }
        return 2 * takenBack >= sales;
    }

    const Column& column_;
    std::span<const double> amounts_;
    const Column* orders_;
};

}  // namespace

Names StatusColumn::levelsOf(LineKind kind) const {
    Names levels;
    for (const auto& [level, own] : kinds) {
        if (own == kind) levels.push_back(level);
    }
    return levels;
}

Names StatusColumn::furtherLevelsOf(LineKind kind) const {
    Names levels = wordsFor(kind == LineKind::Refund ? Term::Refund : Term::Failed);
    if (kind == LineKind::Void) std::ranges::copy(wordsFor(Term::Reversed), std::back_inserter(levels));
    std::erase_if(levels, [&](const std::string& level) { return kinds.contains(level); });
    return levels;
}

std::vector<StatusColumn> guessStatusColumns(const Table& lines, const OrderFields& fields,
                                             std::span<const double> amounts, const Settings& settings) {
    std::vector<StatusColumn> found;
    const Column* orders = lines.find(fields.order);
    for (const Column& cells : lines.columns()) {
        if (cells.type() != ColumnType::Text || cells.categories().levels.size() > kMostStatuses ||
            cells.name() == fields.customer || cells.name() == fields.order || cells.name().starts_with('('))
            continue;
        const Column column = cells.inOneSpelling();
        const Names& levels = column.categories().levels;
        const bool describes =
            describesTheOrder(column) && !isCustomersOwnStatus(column, groupsOf({lines.at(fields.customer)}), orders);
        StatusColumn status{column.name()};
        bool tells = describes && std::ranges::any_of(levels, saysSale);
        for (int code = 0; code < countOf(levels); ++code) {
            const std::string asked = settings.entry(kLineKinds, levels[code]);
            const LineKind kind = !asked.empty() ? static_cast<LineKind>(placeOfChoice(kLineKinds, asked))
                                  : describes    ? LevelJudge(column, amounts, orders).kindOf(code)
                                                 : LineKind::Sale;
            status.kinds[lowerCase(levels[code])] = kind;
            tells = tells || kind != LineKind::Sale;
        }
        if (tells) found.push_back(std::move(status));
    }
    return found;
}

std::vector<std::pair<std::string, std::string>> guessVoidMarks(const Table& lines, const Schema& schema,
                                                                const OrderFields& fields, const Settings& settings) {
    std::vector<std::pair<std::string, std::string>> marks;
    for (const Column& column : lines.columns()) {
        const Words name(column.name());
        const ColumnSchema* own = schema.find(column.name());
        if (own == nullptr || !name.has(Term::Reversed) ||
            name.hasAny({Term::Customer, Term::Negation, Term::Amount, Term::Total}) || column.name() == fields.date ||
            settings.entry(kLineKinds, column.name()) == "sale")
            continue;
        const std::string cell = quotedColumn(column.name());
        if (column.type() == ColumnType::Date && column.holdsValues())
            marks.emplace_back(column.name(), "not missing(" + cell + ")");
        if (own->noAndYes.empty()) continue;
        marks.emplace_back(column.name(), column.type() == ColumnType::Text ? isAmong(column.name(), {own->noAndYes[1]})
                                                                            : "ifmissing(" + cell + ", 0)");
    }
    // A customer's own mark, such as the day on which they left, stands on orders that were paid.
    std::erase_if(marks, [&](const auto& mark) {
        const Column marked = formulaColumn("", mark.second, lines);
        const Labels customers = groupsOf({lines.at(fields.customer)});
        const Constancy own = constancyWithin(customers, marked);
        return own.constant == own.groups && 2 * own.groups > clusterCount(customers) &&
               std::ranges::count(marked.numbers(), 1.0) > 0;
    });
    return marks;
}

}  // namespace tessera
