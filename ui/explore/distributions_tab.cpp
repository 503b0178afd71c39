#include "core/views/customer_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/figure_view.h"

namespace tessera {
namespace {

class DistributionsTab : public ExploreTab {
public:
    DistributionsTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::selectionChanged}) {}

private:
    QString obstacle() const override { return needsStudyData(); }

    QWidget* build() override {
        column_ = comboBox(say("Column"), "distributed", {}, [this] { invalidate(); });
        std::vector<Piece> rows{
            row({column_, {}}), {row({{distribution_, 1}, {value_, 1}}), 1}, {row({{silhouette_, 1}, {som_, 1}}), 1}};
        for (const int i : {1, 2}) rows[i].widget->setMinimumHeight(440);
        return scrolling(column(rows));
    }

    template <class Make>
    void fillIn(FigureView* view, Make make) {
        session.jobs.run({view->objectName(), view}, std::move(make), [view](std::optional<Figure> figure) {
            if (figure) {
                view->setFigure(std::move(*figure));
            } else {
                view->setMessage(say("Name a customer value on the Prepare page to see how it adds up."));
            }
        });
    }

    void refresh() override {
        const auto study = session.study();
        setEntries(*column_, profiledColumns(*study, true));
        fillIn(distribution_, [study, name = currentKey(*column_), rows = session.selection().rows](const RunContext&) {
            return distributionFigure(*study, name, rows ? *rows : Rows());
        });
        const std::pair wanted(study, stagePlace());
        if (std::exchange(drawn_, wanted) == wanted) return;
        fillIn(value_, [study](const RunContext&) { return valueCurveFigure(*study); });
        fillIn(silhouette_, [wanted](const RunContext& context) {
            return silhouetteFigure(*wanted.first, wanted.first->stages[wanted.second], context);
        });
        fillIn(som_, [wanted](const RunContext& context) {
            return somFigure(*wanted.first, wanted.first->stages[wanted.second], context);
        });
    }

    QComboBox* column_ = nullptr;
    FigureView* distribution_ = held(new FigureView("distribution"));
    FigureView* value_ = held(new FigureView("valueCurve"));
    FigureView* silhouette_ = held(new FigureView("silhouette"));
    FigureView* som_ = held(new FigureView("som"));
    std::pair<std::shared_ptr<const Study>, int> drawn_;
};

}  // namespace

Page* distributionsTab(Session& session, const QComboBox& level) { return new DistributionsTab(session, level); }

}  // namespace tessera
