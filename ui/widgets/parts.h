#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QWheelEvent>

#include "core/base/settings.h"
#include "ui/session/words.h"

// Small pieces that pages are put together from.
namespace tessera {

/// Scrolling past a field must not change it.
template <class Editor>
class WheelProof : public Editor {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Its value changes when the typing is over.
QSpinBox* numberBox(const QString& accessibleName, int least, int most);
/// Plain text that wraps. `look` is one of the theme's: title, alert, heading, muted, info or warning.
QLabel* label(const QString& text, const char* look = "");
/// `name` is for tests and scripts.
QPushButton* button(const QString& text, const char* name, const std::function<void()>& onClick, const char* look = "");
/// Calls back when the user picks an entry.
QComboBox* comboBox(const QString& accessibleName, const char* name, const QStringList& entries,
                    const std::function<void()>& onPick);
/// The parameter's choices, each with its help as a tooltip.
void addChoices(QComboBox& box, const Param& param);
/// Keeps the current entry if it is still there.
void setEntries(QComboBox& box, const std::vector<Choice>& entries);
std::vector<Choice> choicesFrom(const Names& names);
inline std::string currentKey(const QComboBox& box) { return box.currentData().toString().toStdString(); }

/// A widget and how eagerly it takes spare room. Without a widget, it is the spare room.
struct Piece {
    Piece(QWidget* content = nullptr, int eagerness = 0) : widget(content), stretch(eagerness) {}

    QWidget* widget;
    int stretch;
};

QWidget* row(const std::vector<Piece>& pieces);
QWidget* column(const std::vector<Piece>& pieces);
/// Lays the pieces out in `parent`, from the top down.
void fill(QWidget& parent, const std::vector<Piece>& pieces, int margin = 0);
/// Replaces what fill() put there.
void refill(QWidget& parent, const std::vector<Piece>& pieces);
QWidget* card(const std::vector<Piece>& pieces);
/// For lines that belong together, such as a figure and its label.
QWidget* tight(QWidget* stack);
QWidget* scrolling(QWidget* content);
/// The user can move the line between the two, and it is remembered under `name`.
QWidget* sideBySide(const char* name, QWidget* left, QWidget* right, int leftShare, int rightShare,
                    Qt::Orientation orientation = Qt::Horizontal);
/// Hidden until its title is clicked.
QWidget* folded(const QString& title, QWidget* content);

}  // namespace tessera
