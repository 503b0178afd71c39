#include <QHeaderView>
#include <QLineEdit>
#include <QRegularExpression>

#include "core/base/labels.h"
#include "core/formula/formula.h"
#include "core/io/csv_writer.h"
#include "core/io/list_file.h"
#include "core/study/terms.h"
#include "core/table/row_query.h"
#include "core/views/customer_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/map_view.h"
#include "ui/widgets/cell_view.h"
#include "ui/widgets/column_completer.h"
#include "ui/widgets/notice_list.h"
#include "ui/widgets/rows_model.h"

namespace tessera {
namespace {

/// A filter with a comparison or a list in it is a formula; any other is words to look for.
Rows filtered(const Study& study, const Table& table, Rows rows, const std::string& filter, const RunContext& context) {
    if (filter.find_first_of("<>=") == std::string::npos &&
        !QString::fromStdString(filter).contains(
            QRegularExpression(R"(\b(in|missing) *\()", QRegularExpression::CaseInsensitiveOption)))
        return filter.empty() ? rows : rowsContaining(table, std::move(rows), filter, context);
    const auto holds = whereTrue(inColumnNames(filter, table, study), table);
    std::erase_if(rows, [&](int row) { return !holds[row]; });
    return rows;
}

class CustomersTab : public ExploreTab {
public:
    CustomersTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::selectionChanged}) {}

private:
    QWidget* build() override {
        map_ = new MapView(session);
        across_ = comboBox(say("Across"), "across", {}, [this] { invalidate(); });
        upward_ = comboBox(say("Upward"), "upward", {}, [this] { invalidate(); });
        filter_ = new QLineEdit;
        filter_->setObjectName("filter");
        filter_->setAccessibleName(say("Filter"));
        filter_->setPlaceholderText(say("Filter by words, or a condition such as confidence < 0.2"));
        filter_->setClearButtonEnabled(true);
        completeColumns(*filter_,
                        [this] { return session.study() ? session.study()->customers->table.names() : Names(); });
        connect(filter_, &QLineEdit::textChanged, this, [this] { relist(); });
        for (const auto signal : {&Session::studyChanged, &Session::selectionChanged})
            connect(&session, signal, this, [this] { relist(); });

        table_ = new CellView(say("Customers"));
        table_->setObjectName("customers");
        table_->setModel(rows_ = new RowsModel(table_));
        table_->setAlternatingRowColors(true);
        table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
        table_->horizontalHeader()->setSortIndicatorShown(true);
        connect(table_->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &Page::invalidate);
        count_->setObjectName("count");
        count_->setWordWrap(false);
        actions_ = row({button(say("Select these"), "selectRows", [this] { session.select({.rows = listed_}); }),
                        button(say("Export…"), "exportRows", [this] { exportRows(); })});
        actions_->setEnabled(false);
        QWidget* tools = row({{filter_, 1}, count_, actions_});
        mapCard_ = card({row({{label(say("Draw a loop around customers to select them; click to clear."), "muted"), 1},
                              across_,
                              upward_}),
                         {map_, 1}});
        return sideBySide("customers", mapCard_, column({tools, problem_, {table_, 1}}), 58, 42, Qt::Vertical);
    }

    /// Until the new list is there, nothing can be done with the old one.
    void relist() {
        session.jobs.cancel("customers");
        listed_.reset();
        actions_->setEnabled(false);
        invalidate();
    }

    void refresh() override {
        refreshMap();
        const auto list = [study = session.study(), selection = session.selection(),
                           filter = filter_->text().trimmed().toStdString(),
                           by = table_->horizontalHeader()->sortIndicatorSection(),
                           order = table_->horizontalHeader()->sortIndicatorOrder()](const RunContext& context) {
            const Table table = customersTable(*study);
            Rows rows = filtered(*study, table, selection.rowsIn(*study), filter, context);
            if (by >= 0 && by < countOf(table.columns()))
                rows = sortedRows(table.columns()[by], std::move(rows), order == Qt::AscendingOrder);
            const auto excluded = std::ranges::count(gather(study->placement->segment, rows), kNoLabel);
            return std::tuple(study, table, std::make_shared<const Rows>(std::move(rows)), excluded);
        };
        const auto onFailure = [this](const Notice& failure) {
            rows_->setRows({});
            count_->setText(say("Nobody is listed"));
            problem_->setNotices({failure});
        };
        session.jobs.run({"customers", this, false, onFailure}, list, [this](const auto& result) {
            const auto& [study, table, rows, excluded] = result;
            std::vector<Colour> colours;
            for (const Segment& segment : study->segments()) colours.push_back(segment.colour);
            rows_->setRows(table, listed_ = rows, colours, study->labels);
            actions_->setEnabled(true);
            table_->fitColumns();

            const std::string placed = grouped(toReal(std::ssize(*rows) - excluded));
            count_->setText(excluded == 0 ? say("{} customers", placed)
                                          : say("{} customers, and {} excluded", placed, grouped(toReal(excluded))));
            problem_->setNotices({});
        });
    }

    void refreshMap() {
        const auto study = session.study();
        mapCard_->setVisible(study->hasData());
        std::vector<Choice> columns = profiledColumns(*study, false);
        columns.insert(columns.begin(), {"", phrase("All inputs")});
        for (QComboBox* box : {across_, upward_}) setEntries(*box, columns);
        // One column alone cannot make a map, so the other axis takes one too.
        for (QComboBox* box : {across_, upward_}) {
            if (box->currentIndex() == 0 && across_->currentIndex() + upward_->currentIndex() > 0 &&
                std::get<2>(drawn_).empty()) {
                box->setCurrentIndex(
                    across_->currentIndex() + upward_->currentIndex() == 1 ? std::min(2, box->count() - 1) : 1);
            }
        }
        if (across_->currentIndex() == 0 || upward_->currentIndex() == 0) {
            across_->setCurrentIndex(0);
            upward_->setCurrentIndex(0);
        }
        const int place = &breakdown() == &study->breakdown ? 0 : stagePlace();
        const auto wanted = std::tuple(study, place, currentKey(*across_), currentKey(*upward_));
        if (std::exchange(drawn_, wanted) == wanted || !study->hasData()) {
            map_->redraw();
            return;
        }
        const auto work = [wanted](const RunContext& context) {
            const auto& [of, stage, x, y] = wanted;
            return std::make_shared<const CustomerMap>(customerMap(*of, of->stages[stage], x, y, context));
        };
        session.jobs.run({"map", this}, work, [this, study](std::shared_ptr<const CustomerMap> map) {
            map_->setMap(std::move(map), study);
        });
    }

    void exportRows() {
        const auto write = [study = session.study(), data = session.data(), rows = listed_](
                               QFileDevice& file, const std::string& path, const RunContext& context) {
            const bool same = data && data->fingerprint == study->fingerprint;
            return writeList(*study, ownColumns(*study, same ? data->import.table : Table()),
                             {.rows = *rows, .explains = true}, file, path, study->recipe, context);
        };
        exportFile("customers.csv", say("CSV file (*.csv);;Workbook (*.xlsx)"), write);
    }

    MapView* map_ = nullptr;
    QWidget* mapCard_ = nullptr;
    QComboBox* across_ = nullptr;
    QComboBox* upward_ = nullptr;
    QWidget* actions_ = nullptr;
    QLineEdit* filter_ = nullptr;
    QLabel* count_ = held(label({}));
    NoticeList* problem_ = held(new NoticeList);
    CellView* table_ = nullptr;
    RowsModel* rows_ = nullptr;
    std::shared_ptr<const Rows> listed_;
    std::tuple<std::shared_ptr<const Study>, int, std::string, std::string> drawn_;
};

}  // namespace

Page* customersTab(Session& session, const QComboBox& level) { return new CustomersTab(session, level); }

}  // namespace tessera
