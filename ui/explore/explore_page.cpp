#include "ui/explore/explore_page.h"

#include <QTabWidget>

#include "ui/explore/explore_tab.h"
#include "ui/widgets/notice_list.h"

namespace tessera {
namespace {

constexpr int kCustomersTab = 5;

class ExplorePage : public Page {
public:
    explicit ExplorePage(Session& shown)
        : Page(shown,
               {&Session::studyChanged, &Session::dataChanged, &Session::recipeChanged, &Session::problemsChanged}) {}

private:
    QString obstacle() const override { return needsStudy(); }

    QWidget* build() override {
        level_ = comboBox(say("Which level of segments the views show"), "level", {}, [] {});
        auto* tabs = new QTabWidget;
        tabs->setObjectName("views");
        tabs->setAccessibleName(say("Views"));
        tabs->setDocumentMode(true);
        for (const auto& [title, make] : {std::pair(say("Overview"), &overviewTab),
                                          {say("Segment"), &segmentTab},
                                          {say("Profile"), &profileTab},
                                          {say("Pareto front"), &frontTab},
                                          {say("Methods"), &methodsTab},
                                          {say("Customers"), &customersTab},
                                          {say("Distributions"), &distributionsTab},
                                          {say("History"), &historyTab}}) {
            tabs->addTab(make(session, *level_), title);
        }
        for (const auto& [title, make] : {std::pair(say("Purchases"), &purchasesTab), {say("Over time"), &timeTab}})
            orderTabs_.push_back(tabs->addTab(make(session, *level_), title));
        connect(&session, &Session::customersWanted, this, [this] { tabs_->setCurrentIndex(kCustomersTab); });
        tabs_ = tabs;
        tabs->setCornerWidget(level_);
        return column({notices_, {sideBySide("explore", segmentList(session), tabs, 23, 77), 1}});
    }

    void refresh() override {
        const Study& study = *session.study();
        std::vector<Choice> levels{{"", phrase("All segments")}};
        for (const Stage& stage : study.stages) levels.push_back({stage.key(), stage.title});
        setEntries(*level_, levels);
        for (const int tab : orderTabs_) tabs_->setTabVisible(tab, study.orders != nullptr);
        level_->setVisible(study.stages.size() > 1);
        Notices notices = session.problems(Notice::Topic::Result);
        if (session.isStale())
            notices.push_back({Notice::Level::Warning, Notice::Topic::Result,
                               phrase("The settings or the data have changed since these segments were found. Press "
                                      "Run to bring them up to date."),
                               "stale"});
        std::ranges::copy_if(study.notices, std::back_inserter(notices), [](const Notice& notice) {
            return notice.level == Notice::Level::Warning && notice.topic != Notice::Topic::Data;
        });
        notices_->setNotices(notices);
    }

    NoticeList* notices_ = recipeNotices();
    QComboBox* level_ = nullptr;
    QTabWidget* tabs_ = nullptr;
    std::vector<int> orderTabs_;
};

}  // namespace

Page* explorePage(Session& session) { return new ExplorePage(session); }

}  // namespace tessera
