#include "core/views/campaign_views.h"

#include "core/base/labels.h"
#include "core/study/terms.h"
#include "core/views/segment_views.h"

namespace tessera {

std::vector<ReportBlock> campaignBlocks(const Study& study, const Campaign& campaign) {
    const bool holdsOut = !campaign.heldOut.empty();
    Facts facts{{{grouped(toReal(campaign.rows.size())),
                  phrase("listed, of {} who qualify", grouped(toReal(campaign.eligible)))}}};
    if (holdsOut)
        facts.facts.insert(facts.facts.end(),
                           {{grouped(toReal(std::ssize(campaign.rows) - campaign.controls())), phrase("to contact")},
                            {grouped(toReal(campaign.controls())), phrase("held out")}});
    std::vector<ReportBlock> blocks{facts};

    if (const Campaign::Sensitivity& smallest = campaign.sensitivity; !std::isnan(smallest.rate)) {
        std::string text = phrase("a change of {} points in a rate of about {}", grouped(100 * smallest.rate, 1),
                                  wholePercent(smallest.baseRate));
        if (smallest.value > 0)
            text += phrase(", or of {} each in an amount that varies as {} does", study.money(smallest.value),
                           valueName(study));
        blocks.emplace_back(
            Paragraph{phrase("What the hold-out can show."),
                      phrase("Four times in five it would detect {}. A smaller effect could pass for chance.", text)});
    } else if (holdsOut) {
        blocks.emplace_back(Paragraph{{}, phrase("The list is too short for a hold-out of that share.")});
    }
    if (const Index excluded = study.ledger().read.count - study.ledger().used.count; excluded > 0)
        blocks.emplace_back(Paragraph{
            {},
            phrase("The study left out {} {}, which no list has.", grouped(toReal(excluded)), study.ledger().unit)});

    Grid grid{phrase("By segment"), {}, {{phrase("Segment")}, {phrase("Listed")}}};
    if (holdsOut) grid.headers.push_back({phrase("Held out")});
    const auto segments = study.segments();
    const auto members = rowsByCluster(gather(study.placement->segment, campaign.rows), countOf(segments));
    for (const auto s : study.breakdown.ranked()) {
        if (members[s].empty()) continue;
        auto& cells = grid.rows
                          .emplace_back(Grid::Row{{Cell::words(titleOf(segments[s]), segments[s].colour),
                                                   Cell::number(toReal(members[s].size()))},
                                                  s})
                          .cells;
        if (holdsOut)
            cells.push_back(Cell::number(toReal(std::ranges::count(gather(campaign.heldOut, members[s]), true))));
    }
    blocks.emplace_back(std::move(grid));
    return blocks;
}

}  // namespace tessera
