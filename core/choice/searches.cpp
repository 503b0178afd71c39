#include "core/choice/searches.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

std::vector<double> bookedFlags(const Table& table, const std::string& name) {
    const Column* column = table.find(name);
    const bool words = column != nullptr && column->type() == ColumnType::Text;
    const std::string formula = asFormula(table, name);
    return evaluate(
        parseFormula(
            words ? fmt::format("{0} = 'yes' or {0} = 'true' or {0} = 'y' or {0} = 'x' or {0} = 'booked'", formula)
                  : formula),
        table);
}

/// Keeps the criteria that vary within searches in a way that the earlier ones do not explain.
void dropRedundant(Searches& searches) {
    ChoiceSets& sets = searches.sets;
    Eigen::MatrixXd within = sets.attributes.transpose();
    for (Index g = 0; g < sets.count(); ++g) {
        auto own = within.middleRows(sets.starts[g], sets.size(g));
        own.rowwise() -= own.row(0).eval();
        own.rowwise() -= own.colwise().mean().eval();
    }
    const Eigen::VectorXd lengths = within.colwise().stableNorm();
    Rows kept;
    for (int c = 0; c < within.cols(); ++c) {
        for (const auto earlier : kept) within.col(c) -= within.col(c).dot(within.col(earlier)) * within.col(earlier);
        if (const double rest = within.col(c).stableNorm(); rest > 1e-6 * lengths[c]) {
            within.col(c) /= rest;
            kept.push_back(c);
            continue;
        }
        const std::string& name = searches.dropped.emplace_back(searches.criteria[c]);
        if (c == 0)
            throw InputError(
                phrase("The price \"{}\" is the same for every flight of a search, so there is nothing to rank by.",
                       name),
                "bad-choices");
        searches.notices.push_back(
            {Notice::Level::Warning, Notice::Topic::Prepare,
             lengths[c] == 0
                 ? phrase("\"{}\" is constant within every search, so it cannot explain a choice and is left out.",
                          name)
                 : phrase("\"{}\" is collinear with the criteria before it: it repeats them, and is left out.", name),
             "redundant-criterion"});
    }
    searches.criteria = gather(searches.criteria, kept);
    searches.scales = lengths(kept) / std::sqrt(toReal(within.rows()));
    sets.attributes = (searches.scales.cwiseInverse().asDiagonal() * sets.attributes(kept, Eigen::all)).eval();
}

/// The column's typical value in each search, and the share of searches in which it has no other.
std::pair<Column, double> bySearch(const Column& column, const std::vector<Rows>& groups) {
    const bool text = !column.holdsValues();
    const auto numbers = text ? std::span<const double>() : column.numbers();
    const auto codes = text ? column.categories().codes : std::span<const std::int32_t>();
    const auto key = [&](int row) { return text ? codes[row] : std::isnan(numbers[row]) ? kInfinity : numbers[row]; };
    Rows typical;
    double uniform = 0;
    for (Rows rows : groups) {
        std::ranges::sort(rows, {}, key);
        uniform += toReal(key(rows.front()) == key(rows.back()));
        const auto run = [&](int i) { return std::ranges::equal_range(rows, key(rows[i]), {}, key).size(); };
        typical.push_back(rows[text && key(rows.front()) != key(rows.back()) ? argMax(std::ssize(rows), run)
                                                                             : (rows.size() - 1) / 2]);
    }
    return {column.rows(typical), uniform / toReal(groups.size())};
}

}  // namespace

Settings withChoiceFields(const Table& table, Settings settings) {
    const auto named = [&](std::initializer_list<Term> terms, bool number) {
        Names found;
        for (const Column& column : table.columns()) {
            if (const Words name(column.name()); name.hasAny(terms) && !name.hasAny({Term::Stay, Term::Date}) &&
                                                 (!number || column.type() == ColumnType::Number))
                found.push_back(column.name());
        }
        return found;
    };
    for (const auto& [param, found] : {std::pair(&kChoiceSearch, named({Term::Search}, false)),
                                       {&kChoiceChosen, named({Term::Choice}, false)},
                                       {&kChoicePrice, named({Term::Price}, true)},
                                       {&kChoicePrice, named({Term::Charge}, true)}}) {
        if (settings.text(*param).empty() && !found.empty()) settings.set(*param, found[0]);
    }
    if (settings.names(kChoiceCriteria).empty()) settings.set(kChoiceCriteria, named({Term::Convenience}, true));
    return settings;
}

Searches groupSearches(const Table& table, const Settings& settings, const RunContext& context) {
    context.report(phrase("Grouping the flights by search"));
    for (const Param* needed : {&kChoiceSearch, &kChoiceChosen, &kChoicePrice}) {
        if (settings.text(*needed).empty())
            throw InputError(phrase("Booking uplift needs a column for \"{}\".", translated(needed->label)),
                             "no-column", {{phrase("Name it"), needed->key}});
    }
    Searches searches{.criteria = settings.names(kChoiceCriteria)};
    searches.criteria.insert(searches.criteria.begin(), settings.text(kChoicePrice));
    const auto values = parallelMap(std::ssize(searches.criteria), context, [&](Index c) {
        return evaluate(parseFormula(asFormula(table, searches.criteria[c])), table);
    });
    const auto flags = bookedFlags(table, settings.text(kChoiceChosen));
    const Labels searchOfRow = compacted(table.at(settings.text(kChoiceSearch)).asIds().categories().codes);
    auto groups = rowsByCluster(searchOfRow, clusterCount(searchOfRow));
    const auto booked = [&](int row) { return flags[row] > 0; };
    const auto incomplete = [&](int row) {
        return std::ranges::any_of(values, [&](const auto& column) { return std::isnan(column[row]); });
    };

    Exclusions exclusions(std::ssize(groups));
    exclusions.exclude(phrase("no booking"), [&](Index g) { return std::ranges::none_of(groups[g], booked); });
    exclusions.exclude(phrase("several bookings"),
                       [&](Index g) { return std::ranges::count_if(groups[g], booked) > 1; });
    Index unusable = std::ranges::count(searchOfRow, kNoLabel);
    for (Rows& rows : groups) unusable += static_cast<Index>(std::erase_if(rows, incomplete));
    exclusions.exclude(phrase("the booked flight lacks a criterion"),
                       [&](Index g) { return std::ranges::none_of(groups[g], booked); });

    searches.ledger = exclusions.ledger(phrase("searches"), {});
    for (const Ledger::Entry& entry : searches.ledger.excluded) {
        searches.notices.push_back({Notice::Level::Info, Notice::Topic::Prepare,
                                    phrase("Searches left out, since they show no single choice ({}): {}.",
                                           entry.reason, grouped(toReal(entry.count))),
                                    "searches-left-out"});
    }
    if (unusable > 0) {
        searches.notices.push_back(
            {Notice::Level::Warning, Notice::Topic::Prepare,
             phrase("Flights left out for lack of a search or a criterion: {}.", grouped(toReal(unusable))),
             "flights-left-out"});
    }
    groups = gather(groups, exclusions.kept());
    const auto single = std::ranges::count(groups, 1U, &Rows::size);
    if (std::ssize(groups) - single < 10)
        throw InputError(phrase("Only {} searches have one booking among several flights; at least 10 are needed.",
                                std::ssize(groups) - single),
                         "bad-choices");
    if (single > 0) {
        searches.notices.push_back({Notice::Level::Info, Notice::Topic::Prepare,
                                    phrase("Searches with one alternative, which say nothing of taste and are served "
                                           "equally by every ranking: {}.",
                                           grouped(toReal(single))),
                                    "single-alternatives"});
    }

    ChoiceSets& sets = searches.sets;
    Rows order;
    for (const Rows& rows : groups) {
        sets.taken.push_back(std::ssize(order) + (std::ranges::find_if(rows, booked) - rows.begin()));
        order.insert(order.end(), rows.begin(), rows.end());
        sets.starts.push_back(std::ssize(order));
    }
    sets.attributes = Eigen::MatrixXd::NullaryExpr(std::ssize(values), std::ssize(order),
                                                   [&](Index c, Index i) { return values[c][order[i]]; });
    dropRedundant(searches);

    const Names asked = settings.names(kChoiceSegmentBy);
    const Table described = asked.empty() ? table : table.select(asked);
    std::vector<Column> traits;
    for (auto& [column, uniform] : parallelMap(std::ssize(described.columns()), context,
                                               [&](Index i) { return bySearch(described.columns()[i], groups); })) {
        const bool ofTheSearch = uniform >= 0.6 && std::ranges::count(searches.criteria, column.name()) == 0 &&
                                 column.name() != table.at(settings.text(kChoiceSearch)).name();
        if (!asked.empty() || ofTheSearch) traits.push_back(std::move(column));
    }
    searches.traits = Table(std::move(traits));
    return searches;
}

}  // namespace tessera
