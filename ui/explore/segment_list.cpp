#include <QColorDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QShortcut>
#include <QStyledItemDelegate>

#include "core/base/labels.h"
#include "core/recipe/recipe.h"
#include "core/study/edits.h"
#include "core/study/rule_segments.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/explore/rule_dialog.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

/// The list's own spacing would narrow an entry after its lines are counted, and so cut off the last.
class SpacedDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& entry) const override {
        return QStyledItemDelegate::sizeHint(option, entry) + QSize(0, 8);
    }
};

class SegmentList : public Page {
public:
    explicit SegmentList(Session& shown) : Page(shown, {&Session::studyChanged, &Session::selectionChanged}) {
        layout()->setContentsMargins({});
    }

private:
    QString obstacle() const override { return needsStudy(); }

    QWidget* build() override {
        list_ = new QListWidget;
        list_->setObjectName("segments");
        list_->setAccessibleName(say("Segments"));
        list_->setWordWrap(true);
        list_->setItemDelegate(new SpacedDelegate(list_));
        list_->setTextElideMode(Qt::ElideNone);
        list_->setResizeMode(QListView::Adjust);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(list_, &QListWidget::currentRowChanged, this,
                [this](int row) { session.select({row > 0 ? list_->item(row)->data(Qt::UserRole).toInt() : -1}); });
        connect(new QShortcut(Qt::Key_F2, list_), &QShortcut::activated, this, [this] { rename(); });
        connect(list_, &QListWidget::itemActivated, this, [this] { rename(); });
        QPushButton* merge = button(say("Merge into"), "merge", [] {});
        merge->setMenu(mergeMenu_ = new QMenu(merge));
        ofModel_ = row({merge, button(say("Divide…"), "divide", [this] { divide(); })});
        ofRule_ = row({button(say("Edit…"), "editRule", [this] { askRule(this, session, ruleName()); }),
                       button(say("Move up"), "raiseRule", [this] { raiseRule(); }),
                       button(say("Delete"), "deleteRule", [this] { deleteRule(); })});
        edits_ = column({row({button(say("Rename…"), "rename", [this] { rename(); }),
                              button(say("Colour…"), "recolour", [this] { recolour(); })}),
                         ofModel_, ofRule_});
        newRule_ = button(say("New segment by rule…"), "newRule", [this] { askRule(this, session); });
        return column({{list_, 1}, edits_, newRule_});
    }

    void refresh() override {
        const Study& study = *session.study();
        const Selection& selection = session.selection();
        const auto segments = study.segments();
        auto picked =
            selection.rows ? clusterSizes(gather(study.placement->segment, *selection.rows)) : std::vector<Index>();
        picked.resize(segments.size());
        const QSignalBlocker quiet(list_);
        list_->clear();
        mergeMenu_->clear();
        list_->addItem(say("All customers"));
        // Rules come first, in the order in which they are tried.
        Rows order = allRows(std::ssize(study.rules));
        std::ranges::copy_if(study.breakdown.ranked(), std::back_inserter(order),
                             [&](int s) { return s >= countOf(study.rules); });
        for (const auto s : order) {
            const Segment& segment = segments[s];
            const std::string size =
                selection.rows ? phrase("{} selected of {}", grouped(toReal(picked[s])), grouped(toReal(segment.size)))
                               : phrase("{} customers, {}", grouped(toReal(segment.size)),
                                        percent(toReal(segment.size) / toReal(study.ledger().used.count)));
            list_->addItem(new QListWidgetItem(swatchIcon(segment.colour), qt(titleOf(segment) + "\n" + size)));
            list_->item(list_->count() - 1)->setData(Qt::UserRole, s);
            if (s == selection.segment || study.isRule(segment.code)) continue;
            mergeMenu_->addAction(swatchIcon(segment.colour), qt(replaced(titleOf(segment), "&", "&&")), this,
                                  [this, into = segment.code] {
                                      if (const auto own = current())
                                          session.setRecipe(withMerge(session.recipe(), own->code, into),
                                                            say("Merge segments"));
                                  });
        }
        list_->setCurrentRow(selection.rows ? -1
                             : selection.segment < 0
                                 ? 0
                                 : toInt(std::ranges::find(order, selection.segment) - order.begin()) + 1);
        const bool isRule = selection.segment >= 0 && selection.segment < countOf(study.rules);
        ofModel_->setVisible(!isRule);
        ofRule_->setVisible(isRule);
        for (QWidget* control : {ofRule_, newRule_}) control->setEnabled(study.hasData());
        edits_->setEnabled(selection.segment >= 0);
    }

    std::optional<Segment> current() const {
        return session.selection().segment < 0
                   ? std::nullopt
                   : std::optional(session.study()->segments()[session.selection().segment]);
    }

    std::string ruleName() const {
        return ruleNameOf(*session.study(),
                          session.study()->placement->codes[std::max(0, session.selection().segment)]);
    }

    void raiseRule() {
        Names order = ruleNamesOf(session.recipe());
        const auto own = std::ranges::find(order, ruleName());
        if (own == order.begin() || own == order.end()) return;
        std::iter_swap(own, own - 1);
        session.setRecipe(Settings(session.recipe()).set(kRuleOrder, order), say("Move the rule up"));
    }

    void deleteRule() {
        if (const auto segment = current())
            session.setRecipe(withRule(withoutSegment(session.recipe(), segment->code), ruleName(), ""),
                              say("Delete the rule"));
    }

    void rename() {
        const auto segment = current();
        if (!segment) return;
        QDialog dialog(this);
        dialog.setWindowTitle(say("Segment {}", segment->code));
        auto* name = new QLineEdit(qt(segment->wording.name));
        auto* description = new QPlainTextEdit(qt(segment->wording.description));
        auto* action = new QPlainTextEdit(qt(segment->wording.action));
        std::vector<Piece> pieces;
        for (const auto& [title, editor] : {std::pair<QString, QWidget*>(say("Name"), name),
                                            {say("Description"), description},
                                            {say("Suggested action"), action}}) {
            editor->setAccessibleName(title);
            editor->setMaximumHeight(90);
            editor->setProperty("tabChangesFocus", true);
            pieces.insert(pieces.end(), {label(title), editor});
        }
        name->selectAll();
        if (!execDialog(dialog, pieces)) return;
        Settings recipe = session.recipe();
        for (const auto& [param, text, before] :
             {std::tuple(&kNames, name->text(), segment->wording.name),
              {&kDescriptions, description->toPlainText(), segment->wording.description},
              {&kActions, action->toPlainText(), segment->wording.action}}) {
            if (text != qt(before)) recipe.setEntry(*param, segment->code, text.simplified().toStdString());
        }
        session.setRecipe(recipe, say("Rename segment"));
    }

    void recolour() {
        const auto segment = current();
        if (!segment) return;
        for (int place = 0; place < 15; ++place) QColorDialog::setCustomColor(place, QColor(paletteColour(place)));
        const QColor colour = QColorDialog::getColor(QColor(segment->colour), this, say("Segment {}", segment->code));
        if (colour.isValid())
            session.setRecipe(Settings(session.recipe()).setEntry(kColours, segment->code, hexColour(colour.rgb())),
                              say("Recolour segment"));
    }

    void divide() {
        const auto segment = current();
        if (!segment) return;
        QDialog dialog(this);
        dialog.setWindowTitle(say("Divide segment {}", segment->code));
        auto* columns = new QListWidget;
        columns->setAccessibleName(say("Columns"));
        const auto study = session.study();
        Names names = study->features;
        for (const Names& more : {study->described, study->customers->table.names()}) {
            std::ranges::copy_if(more, std::back_inserter(names), [&](const std::string& name) {
                return std::ranges::count(names, name) == 0 && name != study->preparation.id;
            });
        }
        for (const std::string& name : names)
            (new QListWidgetItem(qt(labelOf(name, study->labels)), columns))->setCheckState(Qt::Unchecked);
        if (!execDialog(dialog, {label(say("Tick the columns on which to segment these customers again.")), columns}))
            return;
        Names chosen;
        for (int row = 0; row < columns->count(); ++row) {
            if (columns->item(row)->checkState() == Qt::Checked) chosen.push_back(names[row]);
        }
        if (!chosen.empty())
            session.setRecipe(withDrill(session.recipe(), segment->code, chosen), say("Divide segment"));
    }

    QListWidget* list_ = nullptr;
    QMenu* mergeMenu_ = nullptr;
    QWidget* edits_ = nullptr;
    QWidget* ofModel_ = nullptr;
    QWidget* ofRule_ = nullptr;
    QWidget* newRule_ = nullptr;
};

}  // namespace

Page* segmentList(Session& session) { return new SegmentList(session); }

}  // namespace tessera
