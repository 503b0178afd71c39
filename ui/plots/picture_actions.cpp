#include "ui/plots/picture_actions.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QMessageBox>

#include "core/base/error.h"
#include "core/files/outputs.h"
#include "ui/widgets/dialogs.h"

namespace tessera {
namespace {

void savePicture(QWidget& widget, const std::function<QImage()>& picture, const std::function<std::string()>& svg) {
    const std::string path =
        askSavePath(&widget, say("Save the chart"), "chart", say("PNG image (*.png);;SVG drawing (*.svg)"));
    if (path.empty()) return;
    try {
        Outputs outputs;
        if (lowerCase(path).ends_with(".svg")) {
            outputs.write(path, svg());
        } else {
            picture().save(&outputs.open(path), "PNG");
        }
        outputs.commit();
    } catch (const InputError& error) {
        QMessageBox::warning(&widget, say("Save the chart"), asMarkup(error.what()));
    }
}

}  // namespace

void addPictureActions(QWidget& widget, const std::function<QImage()>& picture,
                       const std::function<std::string()>& svg) {
    widget.setContextMenuPolicy(Qt::ActionsContextMenu);
    widget
        .addAction(say("Copy the chart"), QKeySequence::Copy, &widget,
                   [picture] { QApplication::clipboard()->setImage(picture()); })
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    widget.addAction(say("Save the chart…"), &widget, [&widget, picture, svg] { savePicture(widget, picture, svg); });
}

}  // namespace tessera
