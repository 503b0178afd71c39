#include "ui/deliver/deliver_page.h"

#include <QTabWidget>

#include "core/choice/searches.h"
#include "core/recipe/recipe.h"
#include "ui/deliver/result_page.h"

namespace tessera {

QWidget* deliverPage(Session& session) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName("uses");
    tabs->setAccessibleName(say("Uses of the segments"));
    tabs->setDocumentMode(true);
    tabs->addTab(reportPage(session), say("Report"));
    tabs->addTab(campaignPage(session), say("Campaign"));
    tabs->addTab(scorePage(session), say("Score a new file"));
    tabs->addTab(lookupPage(session), say("Try one customer"));
    tabs->addTab(sqlPage(session), say("SQL"));
    const int uplift = tabs->addTab(upliftPage(session), say("Booking uplift"));
    const auto offerUplift = [&session, tabs, uplift] {
        const Settings fields = session.data() ? withChoiceFields(session.data()->import.table, {}) : Settings();
        tabs->setTabVisible(uplift, session.project().uplift != nullptr || fields.isSet(kChoiceSearch) ||
                                        session.recipe().text(presetParam()) == "flight-search");
    };
    for (const auto signal : {&Session::dataChanged, &Session::recipeChanged, &Session::studyChanged})
        QObject::connect(&session, signal, tabs, offerUplift);
    offerUplift();
    return tabs;
}

}  // namespace tessera
