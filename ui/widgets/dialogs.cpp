#include "ui/widgets/dialogs.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QSettings>

namespace tessera {
namespace {

std::string pathFrom(QFileDialog& dialog) {
    dialog.setDirectory(QSettings().value("folder", QDir::homePath()).toString());
    if (dialog.exec() != QDialog::Accepted) return {};
    QSettings().setValue("folder", dialog.directory().absolutePath());
    return dialog.selectedFiles().value(0).toStdString();
}

}  // namespace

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
    const std::string patterns = std::string("*.csv *.tsv *.txt *.xlsx *.xls *.sav *.zsav *.gz *.zip *.db *.sqlite") +
                                 (projectsToo ? " *.tessera" : "");
    QFileDialog dialog(parent, title, {}, say("Tables ({});;All files (*)", patterns));
    dialog.setFileMode(QFileDialog::ExistingFile);
    return pathFrom(dialog);
}

}  // namespace tessera
