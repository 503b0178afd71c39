#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTextEdit>

#include "core/recipe/recipe.h"
#include "core/views/customer_views.h"
#include "core/views/order_views.h"
#include "core/views/outcome_views.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/block_widgets.h"

namespace tessera {
namespace {

/// Text that is edited where it stands, and is as tall as its lines.
class ProseEdit : public QTextEdit {
public:
    ProseEdit(const char* name, const QString& title, std::function<void(const QString&)> onEdited)
        : onEdited_(std::move(onEdited)) {
        setObjectName(name);
        setAccessibleName(title);
        setToolTip(say("Click to edit. Empty it for the automatic text."));
        setProperty("look", "prose");
        setAcceptRichText(false);
        setTabChangesFocus(true);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
                [this](QSizeF size) { setFixedHeight(toInt(size.height()) + 2 * frameWidth()); });
    }

private:
    void focusOutEvent(QFocusEvent* event) override {
        QTextEdit::focusOutEvent(event);
        if (!document()->isModified()) return;
        document()->setModified(false);
        onEdited_(toPlainText());
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            clearFocus();
        } else {
            QTextEdit::keyPressEvent(event);
        }
    }

    std::function<void(const QString&)> onEdited_;
};

class SegmentTab : public ExploreTab {
public:
    SegmentTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::selectionChanged}) {}

private:
    QWidget* build() override {
        name_ = new WheelProof<QComboBox>;
        name_->setObjectName("segmentName");
        name_->setAccessibleName(say("Name"));
        name_->setToolTip(say("Type a name, or pick another that is true of the segment."));
        name_->setProperty("look", "title");
        name_->setEditable(true);
        name_->setCompleter(nullptr);
        name_->setInsertPolicy(QComboBox::NoInsert);
        name_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        const auto named = [this] { reword(kNames, &Wording::name, name_->currentText()); };
        connect(name_, &QComboBox::activated, this, named);
        connect(name_->lineEdit(), &QLineEdit::editingFinished, this, named);
        description_ = new ProseEdit("segmentDescription", say("Who they are"), [this](const QString& text) {
            reword(kDescriptions, &Wording::description, text);
        });
        action_ = new ProseEdit("segmentAction", say("What to do"),
                                [this](const QString& text) { reword(kActions, &Wording::action, text); });
        return scrolling(column({card({name_, label(say("Who they are"), "heading"), description_,
                                       label(say("What to do"), "heading"), action_}),
                                 body_,
                                 {}}));
    }

    void reword(const Param& param, std::string Wording::* field, const QString& typed) {
        const std::string text = typed.simplified().toStdString();
        if (text == shown_.wording.*field) return;
        shown_.wording.*field = text;
        session.setRecipe(Settings(session.recipe()).setEntry(param, shown_.code, text), say("Reword segment"));
        invalidate();
    }

    void refresh() override {
        constexpr std::size_t kRowsShown = 10;
        const Study& study = *session.study();
        const int place = session.selection().segment >= 0 ? session.selection().segment : study.breakdown.ranked()[0];
        shown_ = study.segments()[place];
        Names names{shown_.wording.name};
        for (const Names& others : {Names{study.breakdown.segments[place].wording.name}, shown_.wording.otherNames})
            std::ranges::copy_if(others, std::back_inserter(names),
                                 [&](const std::string& name) { return name != shown_.wording.name; });
        name_->clear();
        setEntries(*name_, choicesFrom(names));
        description_->setPlainText(qt(shown_.wording.description));
        action_->setPlainText(qt(shown_.wording.action));

        const auto parts = widgetsFor({segmentFacts(study, place), radarFigure(study, study.breakdown, place),
                                       traitsGrid(study.breakdown, place, kRowsShown)});
        std::vector<Grid> grids;
        if (!study.breakdown.outcomes.empty()) grids.push_back(OutcomeView{study, study.breakdown}.drivers(place));
        if (study.orders) grids.push_back(purchasesGrid(study, place, kRowsShown));
        grids.push_back(typicalMembersGrid(study, place));
        std::erase_if(grids, [](const Grid& grid) { return grid.rows.empty(); });
        std::vector<Piece> pieces{
            parts[0], row({{parts[1].widget, 4},
                           {column({{parts[2].widget, 1}, card(widgetsFor(blocksOf(ruleParagraphs(shown_))))}), 6}})};
        std::ranges::copy(widgetsFor(blocksOf(grids)), std::back_inserter(pieces));
        refill(*body_, pieces);
    }

    Segment shown_;
    QComboBox* name_ = nullptr;
    ProseEdit* description_ = nullptr;
    ProseEdit* action_ = nullptr;
    QWidget* body_ = held(new QWidget);
};

}  // namespace

Page* segmentTab(Session& session, const QComboBox& level) { return new SegmentTab(session, level); }

}  // namespace tessera
