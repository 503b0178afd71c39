#include "ui/widgets/column_completer.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QStringListModel>

#include "core/formula/formula.h"
#include "ui/session/words.h"

namespace tessera {
namespace {

class ColumnCompleter : public QCompleter {
public:
    ColumnCompleter(QWidget& field, std::function<Names()> columns)
        : QCompleter(&field),
          line_(qobject_cast<QLineEdit*>(&field)),
          lines_(qobject_cast<QPlainTextEdit*>(&field)),
          columns_(std::move(columns)) {
        setModel(names_ = new QStringListModel(this));
        setCompletionMode(UnfilteredPopupCompletion);
        connect(this, qOverload<const QString&>(&QCompleter::activated), this,
                [this](const QString& name) { insert(name); });
        if (line_) connect(line_, &QLineEdit::textEdited, this, [this] { offer(); });
        if (lines_) connect(lines_, &QPlainTextEdit::textChanged, this, [this] { offer(); });
    }

private:
    /// The field would take the keys that accept an entry as its own.
    bool eventFilter(QObject* watched, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if ((key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Tab) || watched != popup() ||
            !popup()->currentIndex().isValid())
            return QCompleter::eventFilter(watched, event);
        insert(popup()->currentIndex().data().toString());
        return true;
    }

    /// With its opening bracket, if it has one. Empty within a quoted text.
    QString wordBeforeCursor() const {
        static const QRegularExpression kWord(R"((\[[^\]]*|[^\W\d]\w*)$)",
                                              QRegularExpression::UseUnicodePropertiesOption);
        const QString before = line_ ? line_->text().first(line_->cursorPosition())
                                     : lines_->toPlainText().first(lines_->textCursor().position());
        return before.count('\'') % 2 == 0 ? kWord.match(before).captured() : QString();
    }

    void offer() {
        auto* field = static_cast<QWidget*>(parent());
        if (!field->hasFocus()) return;
        const QString typed = wordBeforeCursor();
        const QString part = typed.mid(typed.startsWith('[') ? 1 : 0);
        QStringList fitting;
        for (const std::string& name : typed.size() > 1 || typed == "[" ? columns_() : Names()) {
            if (qt(name).contains(part, Qt::CaseInsensitive) && qt(name) != typed) fitting.append(qt(name));
        }
        names_->setStringList(fitting);
        // In a combo box the focus is the box's, and must stay there.
        setWidget(field->focusProxy() ? field->focusProxy() : field);
        if (fitting.isEmpty()) {
            popup()->hide();
            return;
        }
        complete();
        popup()->setCurrentIndex({});
    }

    void insert(const QString& name) {
        const int typed = toInt(wordBeforeCursor().size());
        const QString column = qt(neatColumn(name.toStdString()));
        if (line_) {
            line_->cursorBackward(true, typed);
            line_->insert(column);
        } else {
            QTextCursor cursor = lines_->textCursor();
            cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, typed);
            cursor.insertText(column);
        }
        popup()->hide();
    }

    QLineEdit* line_;
    QPlainTextEdit* lines_;
    std::function<Names()> columns_;
    QStringListModel* names_ = nullptr;
};

}  // namespace

void completeColumns(QWidget& field, std::function<Names()> columns) { new ColumnCompleter(field, std::move(columns)); }

}  // namespace tessera
