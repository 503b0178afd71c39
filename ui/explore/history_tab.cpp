#include <QHeaderView>

#include "core/views/movement_views.h"
#include "core/views/record_views.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/grid_view.h"

namespace tessera {
namespace {

class HistoryTab : public ExploreTab {
public:
    HistoryTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level) {}

private:
    QWidget* build() override {
        runs_ = new GridView("runs");
        runs_->onPick = [this](int place) { session.showRun(place); };
        other_ = comboBox(say("Run to compare with"), "compare", {}, [this] { invalidate(); });
        comparison_ = column({row({label(say("Compare with")), other_, {}}), {flow_, 1}});
        return sideBySide(
            "history",
            column(
                {label(say("Each run is kept, and any two can be compared. Click one to show it, with its settings."),
                       "muted"),
                 {runs_, 1}}),
            comparison_, 38, 62, Qt::Vertical);
    }

    void refresh() override {
        const Project& project = session.project();
        Grid grid{phrase("Runs"),
                  {},
                  {{phrase("Run")},
                   {phrase("Segments")},
                   {phrase("Distinctness"),
                    phrase("How much nearer customers are to their own segment than to the next, from -1 to 1.")},
                   {phrase("Verdict")},
                   {phrase("Settings")}}};
        std::vector<Choice> others;
        for (int place = 0; place < countOf(project.runs); ++place) {
            const Study& study = *project.runs[place].study;
            Names settings;
            for (const Grid::Row& setting : settingsGrid(study.recipe).rows)
                settings.push_back(setting.cells[0].text + ": " + setting.cells[2].text);
            grid.rows.push_back(
                {{Cell::number(project.runs[place].number), Cell::number(toReal(study.breakdown.segments.size())),
                  Cell::number(study.stages.back().adoption->shown.quality.silhouette, Cell::Format::Score),
                  Cell::words(headlineFacts(study).facts.back().value), Cell::words(join(settings, "; "))},
                 place,
                 place == project.current});
            if (place != project.current)
                others.insert(others.begin(), {std::to_string(place), phrase("Run {}", project.runs[place].number)});
        }
        runs_->setGrid(std::move(grid));

        if (runs_->hasFocus()) runs_->selectId(project.current);
        setEntries(*other_, others);
        comparison_->setVisible(!others.empty());
        if (others.empty()) {
            session.jobs.cancel("compare");

            return;
        }
        const auto compare = [from = project.runs[std::stoi(currentKey(*other_))],
                              to = project.runs[project.current]](const RunContext&) {
            return flowBetweenStudies(*from.study, phrase("Run {}", from.number), *to.study,
                                      phrase("Run {}", to.number));
        };
        session.jobs.run({"compare", this}, compare, [this](Figure figure) { flow_->setFigure(std::move(figure)); });
    }

    GridView* runs_ = nullptr;
    QComboBox* other_ = nullptr;
    QWidget* comparison_ = nullptr;
    FigureView* flow_ = held(new FigureView("runFlow"));
};

}  // namespace

Page* historyTab(Session& session, const QComboBox& level) { return new HistoryTab(session, level); }

}  // namespace tessera
