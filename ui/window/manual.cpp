#include "ui/window/manual.h"

#include <QDialog>
#include <QFile>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "core/base/types.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

const QUrl kManualFolder("qrc:/manual/docs/");

class ManualView : public QTextBrowser {
public:
    ManualView() {
        setObjectName("manualPage");
        setAccessibleName(say("The manual"));
        document()->setDocumentMargin(2 * kPadding);
        connect(this, &QTextBrowser::sourceChanged, this, [this] { giveRoom(); });
    }

private:
    QVariant loadResource(int type, const QUrl& name) override {
        constexpr int kPictureWidth = 720;
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) return resource;
        QImage picture = QImage::fromData(resource.toByteArray())
                             .scaledToWidth(toInt(kPictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }

    /// Qt sets Markdown without any space between paragraphs or within tables.
    void giveRoom() {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();
            if (QTextCursor(block).currentTable() != nullptr || format.nonBreakableLines()) continue;
            format.setTopMargin(format.headingLevel() > 1 ? 2 * kSpacing : 0);
            format.setBottomMargin(kSpacing);
            QTextCursor(block).setBlockFormat(format);
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            auto* table = qobject_cast<QTextTable*>(frame);
            if (table == nullptr) continue;
            QTextTableFormat format = table->format();
            format.setCellPadding(kCellMargin / 2.0);
            format.setBorderCollapse(true);
            format.setBorderBrush(gridLineColour(palette()));
            table->setFormat(format);
        }
    }
};

/// The README's table lists the pages.
QListWidget* listOfPages() {
    static const QRegularExpression kEntry(R"(^\| \[(.+?)\]\(docs/(.+?)\))", QRegularExpression::MultilineOption);
    QFile readme(":/manual/README.md");
    readme.open(QIODevice::ReadOnly | QIODevice::Text);
    auto* list = new QListWidget;
    list->setAccessibleName(say("Pages"));
    list->setSpacing(2);
    for (const auto& entry : kEntry.globalMatch(QString(readme.readAll())))
        (new QListWidgetItem(entry.captured(1), list))->setData(Qt::UserRole, entry.captured(2));
    return list;
}

QDialog* manualWindow(QWidget& owner) {
    auto* window = new QDialog(&owner);
    auto* view = new ManualView;
    QListWidget* pages = listOfPages();
    QObject::connect(pages, &QListWidget::currentItemChanged, view, [view](const QListWidgetItem* page) {
        if (view->source().fileName() != page->data(Qt::UserRole))
            view->setSource(kManualFolder.resolved(page->data(Qt::UserRole).toString()));
    });
    QObject::connect(view, &QTextBrowser::sourceChanged, pages, [pages](const QUrl& page) {
        for (const QModelIndex& found :
             pages->model()->match(pages->model()->index(0, 0), Qt::UserRole, page.fileName()))
            pages->setCurrentRow(found.row());
    });
    window->setObjectName("manualWindow");
    window->setWindowTitle(say("Tessera's manual"));
    fill(*window, {sideBySide("manual", pages, view, 22, 78)}, kSpacing);
    window->resize(1100, 680);
    return window;
}

}  // namespace

void showManual(QWidget& owner, const QString& page) {
    auto* window = owner.findChild<QDialog*>("manualWindow");
    if (window == nullptr) window = manualWindow(owner);
    window->findChild<QTextBrowser*>()->setSource(kManualFolder.resolved(page));
    window->show();
    window->raise();
}

}  // namespace tessera
