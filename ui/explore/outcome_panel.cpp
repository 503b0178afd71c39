#include "ui/explore/outcome_panel.h"

#include <QLayout>

#include "ui/plots/block_widgets.h"
#include "ui/session/words.h"

namespace tessera {

OutcomePanel::OutcomePanel(const std::function<void()>& onChange, const std::function<void(int)>& onPick)
    : which_(comboBox(say("Outcome shown"), "outcome", {}, onChange)) {
    constexpr int kChartHeight = 340;
    finding_->setObjectName("finding");
    table_->setAccessibleName(say("The outcome by segment"));
    table_->onPick = gains_->onPick = onPick;
    QWidget* charts = row({{bars_->atLeast(kChartHeight), 3}, {gains_->atLeast(kChartHeight), 2}});

    QWidget* figures = card({row({{finding_, 1}, which_}), table_, caption_});
    fill(*this, {figures, charts, drivers_});
}

void OutcomePanel::display(const Study& study, const Breakdown& breakdown, int selected) {
    setVisible(!breakdown.outcomes.empty());
    if (breakdown.outcomes.empty()) return;
    std::vector<Choice> entries;
    entries.reserve(breakdown.outcomes.size());
    for (const OutcomeProfile& profile : breakdown.outcomes)
        entries.push_back({profile.outcome.formula, profile.outcome.label});
    // Another goal is shown first, whichever outcome was looked at before.
    if (which_->itemData(0).toString() != qt(entries[0].key)) which_->clear();
    setEntries(*which_, entries);
    which_->setVisible(entries.size() > 1);

    const OutcomeView view{study, breakdown, std::max(0, which_->currentIndex())};
    const Paragraph finding = view.finding();
    Grid grid = view.grid();
    finding_->setText(qt(finding.lead));
    caption_->setText(qt(finding.text + " " + grid.caption));
    table_->setGrid(std::move(grid));
    table_->fitHeight();
    table_->selectId(selected);

    bars_->setFigure(view.bars());
    const auto gains = view.gains();
    gains_->setVisible(gains.has_value());
    if (gains) gains_->setFigure(*gains);
    const Grid drivers = view.drivers();
    refill(*drivers_, drivers.rows.empty() ? std::vector<Piece>() : widgetsFor({drivers}));
}

}  // namespace tessera
