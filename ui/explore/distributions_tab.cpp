#include <QLayout>

#include "core/views/customer_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/figure_view.h"

namespace tessera {
namespace {

/// Makes the figure off the window's thread. Without one, the view takes no room.
template <class Make>
void fillIn(Jobs& jobs, FigureView* view, Make make) {
    jobs.run({view->objectName(), view}, std::move(make), [view](std::optional<Figure> figure) {
        view->setVisible(figure.has_value());
        if (figure) view->setFigure(std::move(*figure));
    });
}

class DistributionsTab : public ExploreTab {
public:
    DistributionsTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::selectionChanged}) {}

private:
    QString obstacle() const override { return needsStudyData(); }

    QWidget* build() override {
        column_ = comboBox(say("Column"), "distributed", {}, [this] { invalidate(); });
        return column(
            {row({label(say("Show"), "muted"), {column_, 1}, {}}), {row({{distribution_, 1}, {value_, 1}}), 1}});
    }

    void refresh() override {
        const auto study = session.study();
        setEntries(*column_, profiledColumns(*study, true));
        fillIn(session.jobs, distribution_,
               [study, name = currentKey(*column_), rows = session.selection().rows](const RunContext&) {
                   return distributionFigure(*study, name, rows ? *rows : Rows());
               });
        if (std::exchange(drawn_, study) != study)
            fillIn(session.jobs, value_, [study](const RunContext&) { return valueCurveFigure(*study); });
    }

    QComboBox* column_ = nullptr;
    FigureView* distribution_ = held(new FigureView("distribution"));
    FigureView* value_ = held(new FigureView("valueCurve"));
    std::shared_ptr<const Study> drawn_;
};

class DiagnosticsPage : public ExploreTab {
public:
    DiagnosticsPage(Session& shown, const QComboBox& level) : ExploreTab(shown, level) {
        layout()->setContentsMargins({});
    }

private:
    QString obstacle() const override { return needsStudyData(); }

    QWidget* build() override { return row({{silhouette_, 1}, {som_, 1}}); }

    void refresh() override {
        fillIn(session.jobs, silhouette_, [study = session.study(), place = stagePlace()](const RunContext& context) {
            return silhouetteFigure(*study, study->stages[place], context);
        });
        fillIn(session.jobs, som_, [study = session.study(), place = stagePlace()](const RunContext& context) {
            return somFigure(*study, study->stages[place], context);
        });
    }

    FigureView* silhouette_ = held(new FigureView("silhouette"));
    FigureView* som_ = held(new FigureView("som"));
};

}  // namespace

Page* diagnosticsPage(Session& session, const QComboBox& level) { return new DiagnosticsPage(session, level); }

Page* distributionsTab(Session& session, const QComboBox& level) { return new DistributionsTab(session, level); }

}  // namespace tessera
