#include "core/views/customer_views.h"
#include "core/views/order_views.h"
#include "core/views/outcome_views.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/block_widgets.h"

namespace tessera {
namespace {

class SegmentTab : public ExploreTab {
public:
    SegmentTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::selectionChanged}) {}

private:
    QWidget* build() override { return scrolling(body_); }

    void refresh() override {
        const Study& study = *session.study();
        const int place = std::max(0, session.selection().segment);
        const Segment segment = study.segments()[place];
        std::vector<Piece> words = widgetsFor(blocksOf(segmentParagraphs(segment)));
        words.insert(words.begin(), label(qt(titleOf(segment)), "title"));
        const auto parts = widgetsFor({radarFigure(study, study.breakdown, place),
                                       traitsGrid(study.breakdown, place, 10), typicalMembersGrid(study, place)});
        std::vector<Piece> pieces{card(words), row({{parts[0].widget, 7}, {parts[1].widget, 9}}), parts[2], {}};
        std::vector<ReportBlock> blocks = leadOutcomeOf(study, place);
        if (study.orders && !study.orders->assortments.empty()) blocks.emplace_back(purchasesGrid(study, place));
        const auto outcome = widgetsFor(blocks);
        pieces.insert(pieces.begin() + 1, outcome.begin(), outcome.end());
        refill(*body_, pieces);
    }

    QWidget* body_ = held(new QWidget);
};

}  // namespace

Page* segmentTab(Session& session, const QComboBox& level) { return new SegmentTab(session, level); }

}  // namespace tessera
