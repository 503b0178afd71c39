#include "ui/widgets/parts.h"

#include <QKeyEvent>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QToolButton>

#include "ui/widgets/theme.h"

namespace tessera {
namespace {

/// Only from the first press on, since Qt takes twice as long to lay out a text that can be selected.
class SelectableLabel : public QLabel {
    void mousePressEvent(QMouseEvent* event) override {
        setTextInteractionFlags(textInteractionFlags() | Qt::TextSelectableByMouse);
        QLabel::mousePressEvent(event);
    }
};

/// Until something is typed in it, Undo and Redo are the window's.
class NumberBox : public WheelProof<QSpinBox> {
    bool event(QEvent* event) override {
        const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        if (key != nullptr && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) &&
            (cleanText() == textFromValue(value()) || text() == specialValueText()))
            return false;
        return QSpinBox::event(event);
    }
};

void addPieces(QBoxLayout& layout, const std::vector<Piece>& pieces, int margin) {
    layout.setContentsMargins(margin, margin, margin, margin);
    layout.setSpacing(kSpacing);
    for (const Piece& piece : pieces) {
        if (piece.widget) {
            layout.addWidget(piece.widget, piece.stretch);
        } else {
            layout.addStretch(1);
        }
    }
}

}  // namespace

QSpinBox* numberBox(const QString& accessibleName, int least, int most) {
    auto* box = new NumberBox;
    box->setAccessibleName(accessibleName);
    box->setRange(least, most);
    box->setKeyboardTracking(false);
    return box;
}

QLabel* label(const QString& text, const char* look) {
    auto* made = new SelectableLabel;
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    made->setWordWrap(true);
    made->setProperty("look", look);
    return made;
}

QPushButton* button(const QString& text, const char* name, const std::function<void()>& onClick, const char* look) {
    auto* made = new QPushButton(text);
    made->setObjectName(name);
    made->setProperty("look", look);
    QObject::connect(made, &QPushButton::clicked, made, onClick);
    return made;
}

QComboBox* comboBox(const QString& accessibleName, const char* name, const QStringList& entries,
                    const std::function<void()>& onPick) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setToolTip(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(16);
    box->addItems(entries);
    QObject::connect(box, &QComboBox::activated, box, onPick);
    return box;
}

void addChoices(QComboBox& box, const Param& param) {
    for (const Choice& choice : param.choices) {
        box.addItem(qt(translated(choice.label)), qt(choice.key));
        box.setItemData(box.count() - 1, asMarkup(translated(choice.help)), Qt::ToolTipRole);
    }
}

void setEntries(QComboBox& box, const std::vector<Choice>& entries) {
    const QVariant current = box.currentData();
    box.clear();
    for (const Choice& entry : entries) box.addItem(qt(entry.label), qt(entry.key));
    box.setCurrentIndex(std::max(0, box.findData(current)));
}

std::vector<Choice> choicesFrom(const Names& names) {
    std::vector<Choice> choices;
    for (const std::string& name : names) choices.push_back({name, name});
    return choices;
}

QWidget* row(const std::vector<Piece>& pieces) {
    auto* widget = new QWidget;
    addPieces(*new QHBoxLayout(widget), pieces, 0);
    return widget;
}

void fill(QWidget& parent, const std::vector<Piece>& pieces, int margin) {
    addPieces(*new QVBoxLayout(&parent), pieces, margin);
}

void refill(QWidget& parent, const std::vector<Piece>& pieces) {
    // Later, since one of them may be the button whose click brought us here.
    for (QWidget* child : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        child->hide();
        child->deleteLater();
    }
    delete parent.layout();
    fill(parent, pieces);
}

QWidget* column(const std::vector<Piece>& pieces) {
    auto* widget = new QWidget;
    fill(*widget, pieces);
    return widget;
}

QWidget* card(const std::vector<Piece>& pieces) {
    auto* frame = new QFrame;
    frame->setProperty("look", "card");
    fill(*frame, pieces, kPadding);
    return frame;
}

QWidget* tight(QWidget* stack) {
    stack->layout()->setSpacing(2);
    return stack;
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::ClickFocus);
    area->setWidget(content);
    return area;
}

QWidget* sideBySide(const char* name, QWidget* left, QWidget* right, int leftShare, int rightShare,
                    Qt::Orientation orientation) {
    auto* splitter = new QSplitter(orientation);
    splitter->addWidget(left);
    splitter->addWidget(right);
    splitter->setSizes({1000 * leftShare, 1000 * rightShare});
    const QString key = QString("layout/") + name;
    splitter->restoreState(QSettings().value(key).toByteArray());
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(kSpacing);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
    return splitter;
}

QWidget* folded(const QString& title, QWidget* content) {
    auto* toggle = new QToolButton;
    toggle->setObjectName("fold");
    toggle->setText(title);
    toggle->setCheckable(true);
    toggle->setAutoRaise(true);
    toggle->setIcon(QIcon(":/icons/right.png"));
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    content->hide();
    QObject::connect(toggle, &QToolButton::toggled, content, [toggle, content](bool open) {
        toggle->setIcon(QIcon(open ? ":/icons/down.png" : ":/icons/right.png"));
        content->setVisible(open);
    });
    return column({toggle, content});
}

}  // namespace tessera
