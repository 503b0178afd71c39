#include "core/views/findings.h"
#include "core/views/order_views.h"
#include "core/views/record_views.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/explore/outcome_panel.h"
#include "ui/plots/block_widgets.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

/// A row of the table of what to do: the segment, its figures, and the action.
QWidget* segmentCard(const Grid& actions, const Grid::Row& segment, const std::string& description,
                     const std::function<void()>& onOpen) {
    constexpr int kSwatchSize = 20;
    auto* swatch = new QLabel;
    swatch->setPixmap(swatchIcon(segment.cells[0].swatch.value_or(kGrey)).pixmap(kSwatchSize));
    QPushButton* open = button(say("Open"), "openSegment", onOpen);
    open->setFlat(true);
    open->setAccessibleName(say("Open {}", segment.cells[0].text));
    std::vector<Piece> figures;
    for (std::size_t column = 1; column + 1 < actions.headers.size(); ++column)
        figures.emplace_back(tight(tessera::column({label(qt(segment.cells[column].text), "title"),
                                                    label(qt(actions.headers[column].text), "muted"),
                                                    {}})),
                             1);
    QWidget* whole = card({row({swatch, {label(qt(segment.cells[0].text), "heading"), 1}, open}),
                           row(figures),
                           label(qt(description)),
                           {},
                           label(qt(segment.cells.back().text), "info")});
    whole->setObjectName("segmentCard");
    return whole;
}

QWidget* findingsCard(const Study& study) {
    constexpr int kFindingWidth = 440;
    std::vector<Piece> findings;
    for (const Paragraph& finding : findingsOf(study))
        findings.emplace_back(tight(card({label(qt(finding.lead), "heading"), label(qt(finding.text), "muted"), {}})));
    return tiled(findings, kFindingWidth);
}

class OverviewTab : public ExploreTab {
public:
    OverviewTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::selectionChanged}) {}

private:
    QWidget* build() override {
        outcome_ = new OutcomePanel([this] { invalidate(); },
                                    [this](int place) { selectCode(breakdown().segments[place].code); });
        return scrolling(column({findings_, cards_, outcome_, outlook_, trust_, {}}));
    }

    void refresh() override {
        const Study& study = *session.study();
        refill(*findings_, {widgetsFor({headlineFacts(study)})[0], findingsCard(study)});
        showCards(study);
        outcome_->display(study, breakdown(), chosenIn(breakdown()));
        outlook_->setVisible(study.orders != nullptr);
        if (study.orders) {
            QPushButton* lapsing = button(say("List those about to lapse"), "listLapsing",
                                          [this] { session.showCustomers(aboutToLapse(*session.study()->customers)); });
            lapsing->setEnabled(study.hasData());
            refill(*outlook_, {widgetsFor({outlookGrid(study)})[0], row({lapsing, {}})});
        }
        std::vector<Piece> trust = widgetsFor(blocksOf(verdicts(study)));
        trust.insert(trust.begin(),
                     {label(say("How far to trust this"), "heading"), widgetsFor({readingParagraph(study)})[0]});
        refill(*trust_, {card(trust)});
    }

    void showCards(const Study& study) {
        constexpr int kCardWidth = 420;
        const Grid actions = actionsGrid(study, breakdown());
        const auto segments = study.edited(breakdown());
        std::vector<Piece> cards;
        for (const Grid::Row& own : actions.rows) {
            const auto open = [this, code = segments[own.id].code] {
                selectCode(code);
                Q_EMIT session.segmentWanted();
            };
            cards.emplace_back(segmentCard(actions, own, segments[own.id].wording.description, open));
            cards.back().widget->setProperty("chosen", own.id == chosenIn(breakdown()));
        }
        refill(*cards_, {label(say("The segments, and what to do"), "heading"), tiled(cards, kCardWidth)});
    }

    OutcomePanel* outcome_ = nullptr;
    QWidget* findings_ = held(new QWidget);
    QWidget* cards_ = held(new QWidget);
    QWidget* outlook_ = held(new QWidget);
    QWidget* trust_ = held(new QWidget);
};

}  // namespace

Page* overviewTab(Session& session, const QComboBox& level) { return new OverviewTab(session, level); }

}  // namespace tessera
