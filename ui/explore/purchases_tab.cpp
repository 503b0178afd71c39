#include "core/views/order_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/block_widgets.h"
#include "ui/widgets/grid_view.h"

namespace tessera {
namespace {

class PurchasesTab : public ExploreTab {
public:
    PurchasesTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level) {}

private:
    QString obstacle() const override {
        return session.study() && session.study()->orders ? QString() : say("This view is for order lines.");
    }

    QWidget* build() override {
        column_ = comboBox(say("What to break spend down by"), "assortment", {}, [this] { invalidate(); });
        table_ = new GridView("purchases");
        table_->setAccessibleName(say("Purchases"));
        assortment_ = card({row({column_, {caption_, 1}}), table_});
        return scrolling(column({assortment_, rest_, {}}));
    }

    void refresh() override {
        const Study& study = *session.study();
        std::vector<Choice> columns;
        columns.reserve(study.orders->assortments.size());
        for (const Assortment& assortment : study.orders->assortments)
            columns.push_back({assortment.column, labelOf(assortment.column, study.labels)});
        setEntries(*column_, columns);
        assortment_->setVisible(!columns.empty());
        if (!columns.empty()) {
            Grid grid = assortmentGrid(study, study.orders->assortments[std::max(0, column_->currentIndex())]);
            caption_->setText(qt(grid.caption));
            table_->setGrid(std::move(grid));
            table_->fitHeight();
        }
        std::vector<ReportBlock> blocks = forecastBlocks(study);
        blocks.insert(blocks.begin(), rfmGrid(study));
        refill(*rest_, widgetsFor(blocks));
    }

    QComboBox* column_ = nullptr;
    QLabel* caption_ = held(label({}, "muted"));
    GridView* table_ = nullptr;
    QWidget* assortment_ = nullptr;
    QWidget* rest_ = held(new QWidget);
};

}  // namespace

Page* purchasesTab(Session& session, const QComboBox& level) { return new PurchasesTab(session, level); }

}  // namespace tessera
