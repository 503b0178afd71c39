#include "core/score/scorer.h"

#include <filesystem>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/import/database.h"
#include "core/recipe/recipe.h"
#include "core/recipe/sources.h"
#include "core/study/result_tables.h"

namespace tessera {
namespace {

void countLevels(const Categories& categories, std::map<std::string, Index>& counts) {
    const auto sizes = clusterSizes(categories.codes);
    for (std::size_t code = 0; code < sizes.size(); ++code) {
        if (sizes[code] > 0) counts[categories.levels[code]] += sizes[code];
    }
}

/// What the study was told of its second table and had accepted, unless the scoring is told otherwise.
Settings withStudys(Settings settings, const Study& study) {
    Params params{&kJoinFile};
    if (settings.text(kJoinFile).empty()) appendNew(params, secondImportParams());
    for (const Param* param : params) {
        if (!settings.isSet(*param)) settings.set(*param, study.recipe.value(*param));
    }
    for (const auto& [code, answer] : study.recipe.map(kAccepted)) settings.setEntry(kAccepted, code, answer);
    return settings;
}

bool readsSecondTable(const Study& study, const Join& join) {
    const auto isJoined = [&](const ColumnSchema* column) { return join.columns.contains(column->name); };
    return join.columns.empty() || std::ranges::any_of(study.preparation.columnsRead(study.scoredColumns()), isJoined);
}

}  // namespace

Scoring Scoring::of(const Study& study, const std::string& path, ScoreSummary summary) {
    std::erase_if(summary.notices, std::mem_fn(&Notice::quotesCustomer));
    Seed model = 0;
    for (const Segment& segment : study.breakdown.segments) model = deriveSeed(model, segment.size);
    return {std::filesystem::path(withoutPassword(path)).filename().string(), study.placement->codes, model,
            std::move(summary)};
}

bool Scoring::isOf(const Study& study) const {
    return codes == study.placement->codes && model == of(study, {}, {}).model;
}

Params scoringParams() {
    Params params{&kOrdersAsOf, &kJoinFile, &kJoinId, &kAccepted};
    appendNew(params, secondImportParams());
    return params;
}

Scorer::Scorer(const Study& study, const Settings& settings, const RunContext& context)
    : study_(study),
      preparation_(study.preparation.forScoring(study.scoredColumns())),
      given_{withStudys(settings, study), asOfDay(settings), {}, context} {
    given_.keepsLines = false;
    if (!preparation_.find<Aggregate>()) given_.batches = &batches_;
    std::erase_if(preparation_.steps, [&](const Step& step) {
        return std::holds_alternative<Join>(step) && !readsSecondTable(study, std::get<Join>(step));
    });
    for (Step& step : preparation_.steps) {
        auto* join = std::get_if<Join>(&step);
        if (!join) continue;
        given_.second = readSecondTable(given_.settings, asStudied(preparation_, study.scoredColumns(), true), context);
        if (!settings.text(kJoinId).empty()) join->secondId = settings.text(kJoinId);
    }
    const int k = countOf(study.breakdown.segments);
    summary_.sizes.resize(k);
    summary_.values.resize(k);
    for (const Distribution& distribution : study.distributions)
        summary_.distributions.push_back(distribution.emptied());
    if (preparation_.id.empty() || study.placement->segment.empty()) return;
    summary_.movement = {Eigen::MatrixXd::Zero(k + 1, k + 1), Eigen::MatrixXd::Zero(k + 1, k + 1)};
    for (const auto row : study.customers->exclusions.kept()) {
        if (earlierIds_.add(keyOf(study.customers->ids, row)) == countOf(earlierRows_)) earlierRows_.push_back(row);
    }
    metAgain_.resize(earlierRows_.size());
}

std::string Scorer::keyOf(const Column& ids, Index row) const {
    return idsIgnoreCase_ ? asciiLowerCase(ids.text(row)) : ids.text(row);
}

Table Scorer::score(Table batch) {
    // The id is not needed to find a segment.
    const ColumnSchema* id = preparation_.schema.find(preparation_.id);
    if (id && !id->derived && !batch.find(id->name) && !preparation_.find<Aggregate>() && !preparation_.find<Join>()) {
        summary_.notices.push_back(
            {Notice::Level::Warning, Notice::Topic::Data,
             phrase("The file has no column \"{}\", so rows are known by their number.", preparation_.id), "no-id"});
        preparation_.id.clear();
        std::erase_if(preparation_.steps, [](const Step& step) { return std::holds_alternative<Dedupe>(step); });
        summary_.movement.reset();
    }
    Notices notices;
    const Customers customers = replay(preparation_, study_.scoredColumns(), std::move(batch), given_, notices);
    // Those of one batch among many would count only its rows.
    if (!given_.batches)
        std::tie(summary_.ledgers, summary_.coverage) = std::pair(customers.ledgers, customers.coverage);
    if (!given_.batches) std::ranges::move(notices, std::back_inserter(summary_.notices));
    const Rows kept = customers.exclusions.kept();
    placement_ = study_.place(customers.table, kept, given_.context);

    Exclusions remarks;
    Labels previous;
    const auto tally = [&] {
        for (Distribution& distribution : summary_.distributions)
            distribution.add(customers.table.at(distribution.column), kept);
    };
    parallelRun(given_.context,
                {[&] { remarks = remarksOn(customers); }, tally, [&] { previous = trackMovement(customers); }});
    summary_.rows += customers.table.rowCount();
    for (const auto row : kept) {
        ++summary_.sizes[placement_.segment[row]];
        summary_.values[placement_.segment[row]] += customers.values.empty()            ? kMissing
                                                    : std::isnan(customers.values[row]) ? 0
                                                                                        : customers.values[row];
    }
    countLevels(customers.exclusions.reasons, summary_.excluded);
    countLevels({gather(remarks.reasons.codes, kept), remarks.reasons.levels}, summary_.flagged);
    Table result =
        segmentsTable(study_, customers, placement_).with(Column::ofCategories("reason", std::move(remarks.reasons)));
    if (summary_.movement)
        result = result.with(Column::ofCategories("previous_segment", {std::move(previous), placement_.codes}));
    for (const Column& column : forecastColumns(preparation_, customers)) result = result.with(column);
    return result;
}

Exclusions Scorer::remarksOn(const Customers& customers) const {
    Exclusions remarks = customers.exclusions;
    for (const Stage& stage : study_.stages) {
        std::vector<Column> findings;
        findings.push_back(stage.model.encoder.novelties(customers.table));
        if (preparation_.remarksOnFills)
            findings.insert(findings.begin(), stage.model.encoder.fills(customers.table, preparation_.schema));
        for (const Column& finding : findings) {
            const Categories& found = finding.categories();
            const auto counts = clusterSizes(found.codes);
            for (int code = 0; code < countOf(counts); ++code) {
                if (counts[code] == 0) continue;
                remarks.exclude(found.levels[code], [&](Index row) {
                    return found.codes[row] == code &&
                           (stage.model.parent.empty() ||
                            placement_.codes[placement_.segment[row]].starts_with(stage.model.parent + "."));
                });
            }
        }
    }
    return remarks;
}

Labels Scorer::trackMovement(const Customers& customers) {
    if (!summary_.movement) return {};
    Labels previous(customers.table.rowCount(), kNoLabel);
    for (const auto row : customers.exclusions.kept()) {
        const int earlier = earlierIds_.find(keyOf(customers.ids, row));
        if (earlier != kNoLabel) metAgain_[earlier] = true;
        const Index from =
            earlier == kNoLabel ? std::ssize(summary_.sizes) : study_.placement->segment[earlierRows_[earlier]];
        if (earlier != kNoLabel) previous[row] = toInt(from);
        ++summary_.movement->customers(from, placement_.segment[row]);
        if (!customers.values.empty() && !std::isnan(customers.values[row]))
            summary_.movement->value(from, placement_.segment[row]) += customers.values[row];
    }
    return previous;
}

void Scorer::requireInputs() const {
    for (std::size_t i = 0; i < summary_.distributions.size(); ++i) {
        const Distribution& now = summary_.distributions[i];
        const Distribution& then = study_.distributions[i];
        const double rows = sumOf(now.counts);
        // One customer with a blank is no sign of a broken export, nor are a few in a column that was often blank.
        constexpr double kRarelyBlank = 0.05;
        constexpr double kUnlikely = 1e-3;
        if (now.counts.back() < rows ||
            std::pow(std::max(kRarelyBlank, then.counts.back() / sumOf(then.counts)), rows) > kUnlikely)
            continue;
        askUnlessAccepted(given_.settings, "blank-input",
                          phrase("\"{}\" is blank for every customer of this file, and the segments rest on it. Export "
                                 "the file again with that column filled.",
                                 now.column),
                          phrase("Score them without it"));
    }
}

ScoreSummary Scorer::summary() const {
    ScoreSummary summary = summary_;
    const auto& values = study_.customers->values;
    for (std::size_t earlier = 0; summary.movement && earlier < metAgain_.size(); ++earlier) {
        if (metAgain_[earlier]) continue;
        const auto row = earlierRows_[earlier];
        ++summary.movement->customers(study_.placement->segment[row], std::ssize(summary.sizes));
        if (!values.empty() && !std::isnan(values[row]))
            summary.movement->value(study_.placement->segment[row], std::ssize(summary.sizes)) += values[row];
    }
    if (const auto* period = preparation_.find<Period>()) {
        summary.notices.push_back(
            {Notice::Level::Info, Notice::Topic::Prepare,
             phrase("Orders and spend count over a window of {} days, as in the study: from {} to {}.",
                    grouped(period->days), isoDate(summary.coverage.asOf + 1 - period->days),
                    isoDate(summary.coverage.asOf)),
             "window"});
    }
    for (const auto& [reason, count] : summary.flagged) {
        summary.notices.push_back({Notice::Level::Warning, Notice::Topic::Result,
                                   phrase("Customers flagged because {}: {}.", reason, grouped(toReal(count))),
                                   "flagged"});
    }
    return summary;
}

ScoreSummary scoreFile(const Study& study, const std::string& path, const Settings& settings, const RunContext& context,
                       const std::function<void(const Table&, bool)>& onBatch) {
    std::optional<Scorer> scorer;
    const auto take = [&](Table batch, bool first) {
        if (first) scorer.emplace(study, settings, context);
        onBatch(scorer->score(std::move(batch)), first);
    };
    const Preparation preparation = study.preparation.forScoring(study.scoredColumns());
    const ImportOptions options = asStudied(preparation, study.scoredColumns());
    Notices notices;
    if (preparation.find<Aggregate>()) {
        Import import = importFile(path, settings, context, options);
        notices = import.notices;
        import.lines = Rows();
        take(std::move(import.table), true);
    } else {
        Names columns;
        for (const ColumnSchema* column : preparation.columnsRead(study.scoredColumns()))
            columns.push_back(column->name);
        // A copy is known by all its columns.
        if (const auto* copies = preparation.find<Dedupe>(); copies && copies->wholeRow) columns.clear();
        notices = importBatches(path, settings, columns, options, context, take);
    }
    scorer->requireInputs();
    ScoreSummary summary = scorer->summary();
    summary.notices.insert(summary.notices.begin(), notices.begin(), notices.end());
    return summary;
}

}  // namespace tessera
