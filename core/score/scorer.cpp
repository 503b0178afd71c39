#include "core/score/scorer.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/import/import.h"
#include "core/import/import_params.h"
#include "core/recipe/plan.h"
#include "core/recipe/recipe.h"
#include "core/study/result_tables.h"

namespace tessera {
namespace {

/// The file's layout is found afresh, but each column keeps the kind that the study knew. A format that the study had
/// to be told is kept too, for a column that cannot tell it by itself.
Settings importSettingsFor(const Study& study, Settings settings) {
    for (const auto& [name, type] : study.sourceColumns) {
        const bool isId =
            name == study.preparation.id || (study.preparation.orders && name == study.preparation.orders->order);
        if (!settings.entry(kImportTypes, name).empty() || isId) continue;
        settings.setEntry(kImportTypes, name,
                          type == ColumnType::Text   ? "text"
                          : type == ColumnType::Date ? "date"
                                                     : "number");
    }
    return settings;
}

void countLevels(const Categories& categories, std::map<std::string, Index>& counts) {
    const auto sizes = clusterSizes(categories.codes);
    for (std::size_t code = 0; code < sizes.size(); ++code) {
        if (sizes[code] > 0) counts[categories.levels[code]] += sizes[code];
    }
}

}  // namespace

Scorer::Scorer(const Study& study, const Settings& settings, const RunContext& context)
    : study_(study),
      context_(context),
      preparation_(study.preparation),
      join_(loadJoin(settings.text(kJoinFile).empty() ? study.recipe : settings, context)) {
    const int k = countOf(study.breakdown.segments);
    summary_.sizes.resize(k);
    summary_.values.resize(k);
    for (const Distribution& distribution : study.distributions)
        summary_.distributions.push_back(distribution.emptied());
    if (preparation_.orders) preparation_.orders->asOf = asOfDay(settings);
    if (preparation_.id.empty() || study.placement->segment.empty()) return;
    summary_.movement = {Eigen::MatrixXd::Zero(k + 1, k + 1), Eigen::MatrixXd::Zero(k + 1, k + 1)};
    for (const auto row : study.customers->exclusions.kept()) {
        if (earlierIds_.add(study.customers->ids.text(row)) == countOf(earlierRows_)) earlierRows_.push_back(row);
    }
    metAgain_.resize(earlierRows_.size());
}

Table Scorer::score(const Table& batch) {
    Notices notices;
    const Table source = join_ && !preparation_.orders ? joined(batch, preparation_.id, *join_, notices) : batch;
    // The id and the value are not needed to find a segment.
    if (!preparation_.orders && !preparation_.id.empty() && !source.find(preparation_.id) &&
        preparation_.formulas.empty()) {
        summary_.notices.push_back(
            {Notice::Level::Warning, Notice::Topic::Data,
             phrase("The file has no column \"{}\", so rows are known by their number.", preparation_.id)});
        preparation_.id.clear();
        summary_.movement.reset();
    }
    const Customers customers =
        prepareCustomers(source, preparation_, join_ ? &*join_ : nullptr, state_, notices, context_);
    if (const double days = customers.asOf - customers.firstDay + 1;
        preparation_.orders && days > 0 && days < 0.9 * preparation_.orders->windowDays) {
        summary_.notices.push_back(
            {Notice::Level::Warning, Notice::Topic::Data,
             phrase("These orders cover {} days, and the study's covered {}. Customers who also bought before {} look "
                    "less valuable than they are: add their earlier orders to the file.",
                    grouped(days), grouped(preparation_.orders->windowDays), isoDate(customers.firstDay))});
    }
    const Rows kept = customers.exclusions.kept();
    placement_ = Placement(customers.table.rowCount(), kept);
    for (const Stage& stage : study_.stages) placement_.apply(stage.model, customers.table, context_);
    placement_.settle(study_.placement->codes);

    Exclusions remarks = customers.exclusions;
    const auto flag = [&] {
        for (const Stage& stage : study_.stages) {
            const Categories novel = stage.model.encoder.novelties(customers.table).categories();
            const auto counts = clusterSizes(novel.codes);
            for (int code = 0; code < countOf(counts); ++code) {
                if (counts[code] == 0) continue;
                remarks.exclude(novel.levels[code], [&](Index row) {
                    return novel.codes[row] == code &&
                           (stage.model.parent.empty() ||
                            placement_.codes[placement_.segment[row]].starts_with(stage.model.parent + "."));
                });
            }
        }
    };
    const auto tally = [&] {
        for (Distribution& distribution : summary_.distributions)
            distribution.add(customers.table.at(distribution.column), kept);
    };
    parallelRun(context_, {flag, tally, [&] { trackMovement(customers); }});
    summary_.rows += customers.table.rowCount();
    for (const auto row : kept) {
        ++summary_.sizes[placement_.segment[row]];
        summary_.values[placement_.segment[row]] += customers.values.empty()            ? kMissing
                                                    : std::isnan(customers.values[row]) ? 0
                                                                                        : customers.values[row];
    }
    countLevels(customers.exclusions.reasons, summary_.excluded);
    countLevels({gather(remarks.reasons.codes, kept), remarks.reasons.levels}, summary_.flagged);
    return segmentsTable(study_, customers, placement_)
        .with(Column::ofCategories("reason", std::move(remarks.reasons)));
}

void Scorer::trackMovement(const Customers& customers) {
    if (!summary_.movement) return;
    std::string id;
    for (const auto row : customers.exclusions.kept()) {
        id.clear();
        customers.ids.appendText(row, id);
        const int earlier = earlierIds_.find(id);
        if (earlier != kNoLabel) metAgain_[earlier] = true;
        const Index from =
            earlier == kNoLabel ? std::ssize(summary_.sizes) : study_.placement->segment[earlierRows_[earlier]];
        ++summary_.movement->customers(from, placement_.segment[row]);
        if (!customers.values.empty() && !std::isnan(customers.values[row]))
            summary_.movement->value(from, placement_.segment[row]) += customers.values[row];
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
    for (const auto& [reason, count] : summary.flagged) {
        summary.notices.push_back({Notice::Level::Warning, Notice::Topic::Result,
                                   phrase("Customers flagged because {}: {}.", reason, grouped(toReal(count)))});
    }
    return summary;
}

ScoreSummary scoreFile(const Study& study, const std::string& path, const Settings& settings, const RunContext& context,
                       const std::function<void(const Table&, bool)>& onBatch) {
    std::optional<Scorer> scorer;
    const auto take = [&](const Table& batch, bool first) {
        if (first) scorer.emplace(study, settings, context);
        onBatch(scorer->score(batch), first);
    };
    Notices notices;
    const Settings reading = importSettingsFor(study, settings);
    if (study.preparation.orders) {
        const Import import = importFile(path, reading, context);
        notices = import.notices;
        take(import.table, true);
    } else {
        // A copy is known by all its columns.
        Names columns;
        for (const auto& entry : study.sourceColumns) columns.push_back(entry.first);
        notices =
            importBatches(path, reading, study.preparation.duplicates == Duplicates::DropIdentical ? Names() : columns,
                          {}, context, take);
    }
    ScoreSummary summary = scorer->summary();
    summary.notices.insert(summary.notices.begin(), notices.begin(), notices.end());
    return summary;
}

}  // namespace tessera
