#include <QListWidget>
#include <QPushButton>
#include <QTimer>

#include "core/base/labels.h"
#include "core/io/list_file.h"
#include "core/recipe/recipe.h"
#include "core/views/campaign_views.h"
#include "core/views/segment_views.h"
#include "ui/deliver/result_page.h"
#include "ui/widgets/cell_view.h"
#include "ui/widgets/filter_builder.h"
#include "ui/widgets/notice_list.h"
#include "ui/widgets/rows_model.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

/// A list, with all that it takes to write it.
struct PlannedList {
    std::shared_ptr<const Study> study;
    Table own;
    Campaign campaign;
    std::vector<ReportBlock> blocks;
    Table preview;
    /// The figures that it could be ranked by.
    Names figures;
};

PlannedList planList(const std::shared_ptr<const Study>& study, const Table& source, const Settings& recipe,
                     const RunContext& context) {
    constexpr std::size_t kPreviewRows = 200;
    PlannedList list{study, ownColumns(*study, source)};
    list.campaign = planCampaign(*study, list.own, recipe, context);
    list.blocks = campaignBlocks(*study, list.campaign);
    Campaign head = list.campaign;
    head.rows.resize(std::min(kPreviewRows, head.rows.size()));
    head.heldOut.resize(std::min(kPreviewRows, head.heldOut.size()));
    list.preview = campaignTable(*study, list.own, head, ListFormat::Text);
    const Table figures = customerFigures(*study, context);
    for (const Column& column : figures.columns() | std::views::reverse) {
        if (column.holdsValues() && column.name() != study->preparation.id) list.figures.push_back(column.name());
    }
    return list;
}

class CampaignPage : public Page {
public:
    explicit CampaignPage(Session& shown)
        : Page(shown, {&Session::studyChanged, &Session::dataChanged, &Session::recipeChanged}) {}

private:
    QString obstacle() const override { return needsStudyData(); }

    QWidget* build() override {
        constexpr int kTypingPause = 300;
        segments_ = new QListWidget;
        segments_->setObjectName("campaignSegments");
        segments_->setAccessibleName(say("Segments to list"));
        connect(segments_, &QListWidget::itemChanged, this, [this] { takeTicks(); });
        pause_.setSingleShot(true);
        pause_.setInterval(kTypingPause);
        connect(&pause_, &QTimer::timeout, this, [this] {
            session.setRecipe(Settings(session.recipe()).set(kCampaignWhere, filter_->formula()),
                              say("Change the campaign's filter"));
            invalidate();
        });
        filter_ = new FilterBuilder(session.jobs, [this] {
            withdraw();
            pause_.start();
        });
        for (const auto signal : {&Session::studyChanged, &Session::recipeChanged})
            connect(&session, signal, this, [this] { withdraw(); });
        form_ = recipeForm({&kCampaignRank, &kCampaignTop, &kCampaignHoldout, &kCsvExact});
        exports_ = row({exportButton(say("CSV file…"), "csv", "primary"), exportButton(say("Excel…"), "xlsx", "")});
        table_ = new CellView(say("The first customers of the list"));
        table_->setObjectName("campaignList");
        table_->setModel(rows_ = new RowsModel(table_));
        constexpr int kPreviewHeight = 220;
        table_->setMinimumHeight(kPreviewHeight);
        QWidget* choices = scrolling(column({card({label(say("Segments"), "heading"), segments_,
                                                   label(say("Only customers where"), "heading"), filter_}),
                                             card({form_}),
                                             {}}));
        return sideBySide("campaign", column({{choices, 1}, exports_}), scrolling(column({summary_, {table_, 1}})), 36,
                          64);
    }

    QPushButton* exportButton(const QString& text, const std::string& extension, const char* look) {
        return button(
            text, ("campaign-" + extension).c_str(),
            [this, extension] {
                exportFile(qt("campaign." + extension), say("List (*.{})", extension),
                           [list = list_, recipe = session.recipe()](QFileDevice& file, const std::string& path,
                                                                     const RunContext& context) {
                               return writeList(*list->study, list->own, list->campaign, file, path, recipe, context);
                           });
            },
            look);
    }

    /// Until the new list is there, the old one cannot be exported.
    void withdraw() {
        session.jobs.cancel("campaign");
        exports_->setEnabled(false);
    }

    void takeTicks() {
        Names codes;
        for (int row = 0; row < segments_->count(); ++row) {
            if (segments_->item(row)->checkState() == Qt::Checked)
                codes.push_back(segments_->item(row)->data(Qt::UserRole).toString().toStdString());
        }
        session.setRecipe(Settings(session.recipe()).set(kCampaignSegments, codes),
                          say("Change the campaign's segments"));
    }

    void listSegments(const Study& study) {
        constexpr int kRowsShown = 8;
        const Names ticked = session.recipe().names(kCampaignSegments);
        const QSignalBlocker quiet(segments_);
        const int current = segments_->currentRow();
        segments_->clear();
        for (const Segment& segment : gather(study.segments(), study.breakdown.ranked())) {
            auto* item = new QListWidgetItem(swatchIcon(segment.colour), qt(titleOf(segment)), segments_);
            item->setData(Qt::UserRole, qt(segment.code));
            item->setCheckState(std::ranges::count(ticked, segment.code) > 0 ? Qt::Checked : Qt::Unchecked);
        }
        segments_->setCurrentRow(current);
        segments_->setToolTip(say("With none ticked, all are listed."));
        segments_->setFixedHeight(std::min(kRowsShown, segments_->count()) * segments_->sizeHintForRow(0) + 8);
    }

    void refresh() override {
        const auto study = session.study();
        withdraw();
        listSegments(*study);
        filter_->setStudy(study);
        if (pause_.isActive()) return;
        filter_->setFormula(session.recipe().text(kCampaignWhere));
        form_->setSettings(session.recipe(), list_ ? list_->figures : Names());
        const auto work = [study, data = session.data(), recipe = session.recipe()](const RunContext& context) {
            const bool same = data && data->fingerprint == study->fingerprint;
            return std::make_shared<const PlannedList>(
                planList(study, same ? data->import.table : Table(), recipe, context));
        };
        const auto onFailure = [this](const Notice& failure) {
            NoticeList* problem = recipeNotices();
            problem->setNotices({failure});
            refill(*summary_, {problem});
            rows_->setRows({});
        };
        session.jobs.run({"campaign", this, false, onFailure}, work, [this](std::shared_ptr<const PlannedList> list) {
            session.jobs.dispose(std::exchange(list_, std::move(list)));
            refill(*summary_, widgetsFor(list_->blocks));
            rows_->setRows(list_->preview);
            table_->fitColumns();
            form_->setSettings(session.recipe(), list_->figures);
            exports_->setEnabled(true);
        });
    }

    QListWidget* segments_ = nullptr;
    FilterBuilder* filter_ = nullptr;
    SettingsForm* form_ = nullptr;
    QWidget* exports_ = nullptr;
    QWidget* summary_ = held(new QWidget);
    CellView* table_ = nullptr;
    RowsModel* rows_ = nullptr;
    QTimer pause_;
    std::shared_ptr<const PlannedList> list_;
};

}  // namespace

Page* campaignPage(Session& session) { return new CampaignPage(session); }

}  // namespace tessera
