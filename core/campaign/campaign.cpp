#include "core/campaign/campaign.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"
#include "core/recipe/recipe.h"
#include "core/study/result_tables.h"
#include "core/study/terms.h"

namespace tessera {
namespace {

/// 1.96 for a two-sided test at 5%, and 0.84 for a power of 80%.
constexpr double kErrorsOfEffect = 2.8016;
/// Where the study has no goal to tell a rate.
constexpr double kUsualResponse = 0.05;

/// A code also stands for the segments within it.
std::vector<bool> chosenSegments(const Study& study, const Names& asked) {
    const auto segments = study.segments();
    std::vector<bool> chosen(segments.size(), asked.empty());
    for (const std::string& word : asked) {
        bool known = false;
        Names titles;
        for (std::size_t s = 0; s < segments.size(); ++s) {
            const std::string code = lowerCase(segments[s].code);
            titles.push_back(fmt::format("{} ({})", segments[s].code, segments[s].wording.name));
            if (code == lowerCase(word) || code.starts_with(word + ".") ||
                lowerCase(segments[s].wording.name) == lowerCase(word))
                chosen[s] = known = true;
        }
        if (!known)
            throw InputError(phrase("There is no segment \"{}\". The segments are: {}.", word, join(titles)),
                             "no-segment", {{phrase("Choose others"), kCampaignSegments.key}});
    }
    return chosen;
}

/// A customer's lot follows from their id, and not from their place in the file.
Seed lotOf(const Study& study, int row, Seed seed) { return deriveSeed(seed, hashOf(study.customers->ids.text(row))); }

/// Each segment's part of the total, by the largest remainders.
Rows controlsBySegment(const std::vector<Rows>& members, double share, Index customers) {
    Rows counts;
    Index left = std::lround(share * toReal(customers));
    const auto dueOf = [&](int s) { return share * toReal(members[s].size()); };
    for (int s = 0; s < countOf(members); ++s) left -= counts.emplace_back(toInt(dueOf(s)));
    for (const auto s : orderBy(std::ssize(members), [&](int i) { return counts[i] - dueOf(i); })) {
        if (left-- > 0 && counts[s] < countOf(members[s])) ++counts[s];
    }
    return counts;
}

/// One customer is drawn from each run of a segment's list, so that both groups have the same spread of ranks.
std::vector<bool> drawControls(const Study& study, const Campaign& campaign, double share, Seed seed) {
    auto members = rowsByCluster(gather(study.placement->segment, campaign.rows), countOf(study.placement->codes));
    const Rows counts = controlsBySegment(members, share, std::ssize(campaign.rows));
    std::vector<Seed> lots;
    lots.reserve(campaign.rows.size());
    for (const auto row : campaign.rows) lots.push_back(lotOf(study, row, seed));
    std::vector<bool> heldOut(campaign.rows.size());
    for (std::size_t s = 0; s < members.size(); ++s) {
        Rows& own = members[s];
        if (campaign.ranks.empty()) std::ranges::sort(own, {}, [&](int place) { return deriveSeed(lots[place], 1); });
        for (Index run = 0; run < counts[s]; ++run) {
            const std::span places(own.begin() + run * std::ssize(own) / counts[s],
                                   own.begin() + (run + 1) * std::ssize(own) / counts[s]);
            heldOut[std::ranges::min(places, {}, [&](int place) { return lots[place]; })] = true;
        }
    }
    return heldOut;
}

Campaign::Sensitivity sensitivityOf(const Study& study, const Campaign& campaign, const Table& figures) {
    const auto controls = toReal(campaign.controls());
    const double errors = kErrorsOfEffect * std::sqrt(1 / controls + 1 / (toReal(campaign.rows.size()) - controls));
    const bool hasChance =
        figures.find(kChanceColumn) != nullptr && study.customers->table.find(kChanceColumn) == nullptr;
    const double mean =
        hasChance ? momentsOf(gather(figures.at(kChanceColumn).numbers(), campaign.rows)).mean : kMissing;
    const double rate = mean > 0 && mean < 1 ? mean : kUsualResponse;
    const auto& values = study.customers->values;
    return {rate, errors * std::sqrt(rate * (1 - rate)),
            values.empty() ? kMissing : errors * momentsOf(gather(values, campaign.rows)).deviation};
}

}  // namespace

Campaign planCampaign(const Study& study, const Table& own, const Settings& settings, const RunContext& context) {
    Table figures = customerFigures(study, context);
    for (const Column& column : own.columns()) {
        if (figures.find(column.name()) == nullptr) figures = figures.with(column);
    }
    const auto chosen = chosenSegments(study, settings.names(kCampaignSegments));
    const std::string where = settings.text(kCampaignWhere);
    const auto passes = where.empty() ? std::vector(figures.rowCount(), true)
                                      : whereTrue(inColumnNames(where, figures, study), figures);
    Campaign campaign{.rows = study.customers->exclusions.kept()};
    std::erase_if(campaign.rows, [&](int row) { return !chosen[study.placement->segment[row]] || !passes[row]; });
    campaign.eligible = std::ssize(campaign.rows);

    const auto seed = static_cast<Seed>(settings.integer(kSeed));
    const Index cap = settings.integer(kCampaignTop);
    const std::string rank = settings.text(kCampaignRank);
    if (cap > 0 && rank.empty() && study.customers->values.empty())
        throw InputError(phrase("A cap needs a figure to rank by, and this study has no value."), "no-rank",
                         {{phrase("Name the figure"), kCampaignRank.key}});
    if (cap > 0 || !rank.empty()) {
        const auto ranks =
            rank.empty() ? study.customers->values
                         : evaluate(parseFormula(inColumnNames(asFormula(figures, rank), figures, study)), figures);
        // Ties fall by another lot than the hold-out's.
        std::vector<std::tuple<double, Seed, int>> keys;
        keys.reserve(campaign.rows.size());
        for (const auto row : campaign.rows)
            keys.emplace_back(std::fmin(kInfinity, -ranks[row]), lotOf(study, row, 0), row);
        std::ranges::sort(keys);
        campaign.rows.resize(cap > 0 ? std::min(cap, campaign.eligible) : campaign.eligible);
        for (std::size_t place = 0; place < campaign.rows.size(); ++place)
            campaign.rows[place] = std::get<2>(keys[place]);
        campaign.ranks = gather(ranks, campaign.rows);
    }
    if (const double share = settings.real(kCampaignHoldout); share > 0) {
        campaign.heldOut = drawControls(study, campaign, share, deriveSeed(seed, 1));
        if (campaign.controls() > 0 && campaign.controls() < std::ssize(campaign.rows))
            campaign.sensitivity = sensitivityOf(study, campaign, figures);
    }
    return campaign;
}

Table campaignTable(const Study& study, const Table& own, const Campaign& campaign, ListFormat format) {
    const Table segments = segmentsTable(study).rows(campaign.rows);
    Table table = withLast(withLast(asTyped(own, campaign.rows, format), segments.at("segment")),
                           segments.at("name").renamed("segment_name"));
    for (const std::string& name : campaign.explains ? Names{"confidence", "second_segment", "reason"} : Names())
        table = withLast(table, segments.at(name));
    if (campaign.heldOut.empty()) return table;
    return withLast(table, Column::ofCategories("group", {Labels(campaign.heldOut.begin(), campaign.heldOut.end()),
                                                          {"target", "control"}}));
}

}  // namespace tessera
