#include "ui/deliver/deliver_page.h"

#include <QTabWidget>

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
    tabs->addTab(upliftPage(session), say("Booking uplift"));
    return tabs;
}

}  // namespace tessera
