#include "ui/explore/explore_page.h"

#include <QTabWidget>

#include "ui/explore/explore_tab.h"
#include "ui/widgets/notice_list.h"

namespace tessera {
namespace {

class ExplorePage : public Page {
public:
    explicit ExplorePage(Session& shown)
        : Page(shown,
               {&Session::studyChanged, &Session::dataChanged, &Session::recipeChanged, &Session::problemsChanged}) {
        connect(&session.jobs, &Jobs::changed, this, [this] {
            if (!session.study()) invalidate();
        });
    }

private:
    QString obstacle() const override {
        if (session.study() || !session.problems(Notice::Topic::Model).empty()) return {};
        return session.jobs.isRunning("run") ? say("Finding the segments…") : needsStudy();
    }

    QWidget* build() override {
        level_ = comboBox(say("Which level of segments the views show"), "level", {}, [] {});
        auto* tabs = new QTabWidget;
        tabs->setObjectName("views");
        tabs->setAccessibleName(say("Views"));
        tabs->setDocumentMode(true);
        const auto add = [&](const QString& title, Page* (*make)(Session&, const QComboBox&)) {
            return tabs->addTab(make(session, *level_), title);
        };
        add(say("Overview"), overviewTab);
        const int segment = add(say("Segment"), segmentTab);
        add(say("Compare"), compareTab);
        add(say("Profile"), profileTab);
        add(say("Distributions"), distributionsTab);
        const int customers = add(say("Customers"), customersTab);
        orderTabs_ = {add(say("Purchases"), purchasesTab), add(say("Over time"), timeTab)};
        add(say("History"), historyTab);
        add(say("Pareto front"), frontTab);
        add(say("Methods"), methodsTab);
        connect(&session, &Session::customersWanted, this, [tabs, customers] { tabs->setCurrentIndex(customers); });
        connect(&session, &Session::segmentWanted, this, [tabs, segment] { tabs->setCurrentIndex(segment); });
        tabs_ = tabs;
        body_ = sideBySide("explore", column({level_, {segmentList(session), 1}}), tabs, 21, 79);
        return column({notices_, {body_, 1}, {spare_, 1}});
    }

    void refresh() override {
        Notices notices = session.problems(Notice::Topic::Model);
        body_->setVisible(session.study() != nullptr);
        spare_->setVisible(session.study() == nullptr);
        if (!session.study()) {
            notices_->setNotices(notices);
            return;
        }
        const Study& study = *session.study();
        std::vector<Choice> levels{{"", phrase("All segments")}};
        for (const Stage& stage : study.stages) levels.push_back({stage.key(), stage.title});
        setEntries(*level_, levels);
        for (const int tab : orderTabs_) tabs_->setTabVisible(tab, study.orders != nullptr);
        level_->setVisible(study.stages.size() > 1);
        std::ranges::copy(session.problems(Notice::Topic::Result), std::back_inserter(notices));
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
    QWidget* body_ = nullptr;
    QWidget* spare_ = held(column({{}}));
    std::vector<int> orderTabs_;
};

}  // namespace

Page* explorePage(Session& session) { return new ExplorePage(session); }

}  // namespace tessera
