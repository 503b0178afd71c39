#include "ui/widgets/parts.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QToolButton>

namespace tessera {
namespace {

void addPieces(QBoxLayout& layout, const std::vector<Piece>& pieces, int margin) {
    layout.setContentsMargins(margin, margin, margin, margin);
    layout.setSpacing(8);
    for (const Piece& piece : pieces)
        piece.widget ? layout.addWidget(piece.widget, piece.stretch) : layout.addStretch(1);
}

std::string pathFrom(QFileDialog& dialog) {
    dialog.setDirectory(QSettings().value("folder").toString());
    if (dialog.exec() != QDialog::Accepted) return {};
    QSettings().setValue("folder", dialog.directory().absolutePath());
    return dialog.selectedFiles().value(0).toStdString();
}

}  // namespace

QLabel* label(const QString& text, const char* look) {
    auto* made = new QLabel;
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    made->setWordWrap(true);
    made->setProperty("look", look);
    made->setTextInteractionFlags(Qt::TextSelectableByMouse);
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
    fill(*frame, pieces, 10);
    return frame;
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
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
    splitter->setHandleWidth(8);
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
    toggle->setArrowType(Qt::RightArrow);
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    content->hide();
    QObject::connect(toggle, &QToolButton::toggled, content, [toggle, content](bool open) {
        toggle->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
        content->setVisible(open);
    });
    return column({toggle, content});
}

void NoticeList::setNotices(const Notices& notices) {
    if (notices == shown_) return;
    shown_ = notices;
    constexpr std::size_t kAtOnce = 3;
    std::vector<Piece> first;
    std::vector<Piece> rest;
    for (const Notice& notice : notices)
        (first.size() < kAtOnce ? first : rest)
            .emplace_back(label(qt(notice.text), notice.level == Notice::Level::Warning ? "warning" : "info"));
    if (!rest.empty()) first.emplace_back(folded(say("{} more", rest.size()), scrolling(column(rest))));
    refill(*this, first);
    setVisible(!notices.empty());
}

bool execDialog(QDialog& dialog, std::vector<Piece> pieces) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    pieces.emplace_back(buttons);
    fill(dialog, pieces, 14);
    dialog.setMinimumWidth(480);
    return dialog.exec() == QDialog::Accepted;
}

std::string askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& filters) {
    QFileDialog dialog(parent, title, {}, filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto followFilter = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0));
    };
    followFilter(filters);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, followFilter);
    dialog.selectFile(suggestion);
    return pathFrom(dialog);
}

std::string askOpenPath(QWidget* parent, const QString& title, bool projectsToo) {
    const std::string patterns =
        std::string("*.csv *.tsv *.txt *.xlsx *.xls *.db *.sqlite") + (projectsToo ? " *.tessera" : "");
    QFileDialog dialog(parent, title, {}, say("Tables ({});;All files (*)", patterns));
    dialog.setFileMode(QFileDialog::ExistingFile);
    return pathFrom(dialog);
}

}  // namespace tessera
