#include "ui/explore/explore_tab.h"

#include <QLayout>

#include "core/study/edits.h"
#include "core/views/method_views.h"
#include "ui/widgets/theme.h"

namespace tessera {

ExploreTab::ExploreTab(Session& shown, const QComboBox& level, Signals signals) : Page(shown, signals), level_(level) {
    layout()->setContentsMargins(0, kSpacing, 0, 0);
    connect(&session, &Session::studyChanged, this, &Page::invalidate);
    connect(&level, &QComboBox::activated, this, &Page::invalidate);
}

int ExploreTab::stagePlace() const {
    const auto& stages = session.study()->stages;
    return std::min(countOf(stages) - 1,
                    toInt(std::ranges::find(stages, currentKey(level_), &Stage::key) - stages.begin()));
}

int ExploreTab::chosenIn(const Breakdown& of) const {
    if (session.selection().segment < 0) return -1;
    const std::string& code = session.study()->placement->codes[session.selection().segment];
    const auto found = std::ranges::find_if(of.segments, [&](const Segment& segment) {
        return code == segment.code || code.starts_with(segment.code + ".");
    });
    return found == of.segments.end() ? -1 : toInt(found - of.segments.begin());
}

void ExploreTab::selectCode(const std::string& code) {
    const Names& codes = session.study()->placement->codes;
    if (const auto found = std::ranges::find(codes, code); found != codes.end())
        session.select({toInt(found - codes.begin())});
}

void ExploreTab::chooseSolution(int solution) {
    if (!session.study() || solution < 0 || solution >= stage().solutionCount()) return;
    session.setRecipe(withSolution(session.recipe(), stage(), solution),
                      say("Use {}", uncapitalised(optionTitle(stage(), solution))));
}

std::vector<Choice> profiledColumns(const Study& study, bool textToo) {
    std::vector<Choice> columns;
    for (const Names* names : {&study.features, &study.described}) {
        for (const std::string& name : study.hasData() ? *names : Names()) {
            const Column& column = study.customers->table.at(name);
            if (column.holdsValues() || (textToo && column.type() == ColumnType::Text))
                columns.push_back({name, labelOf(name, study.labels)});
        }
    }
    return columns;
}

}  // namespace tessera
