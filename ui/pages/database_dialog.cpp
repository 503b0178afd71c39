#include "ui/pages/database_dialog.h"

#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>

#include "core/import/database.h"
#include "core/import/import_params.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/settings_form.h"

namespace tessera {

std::string askDatabase(QWidget* parent, const std::string& known, Settings& settings) {
    QDialog dialog(parent);
    dialog.setWindowTitle(say("Read a PostgreSQL table"));
    auto* address = new QLineEdit(qt(withoutPassword(known)));
    address->setPlaceholderText("postgres://user@host:5432/database");
    auto* password = new QLineEdit;
    password->setEchoMode(QLineEdit::Password);
    password->setPlaceholderText(say("Never saved"));
    auto* fields = new QWidget;
    auto* layout = new QFormLayout(fields);
    layout->setContentsMargins({});
    layout->addRow(say("&Address"), address);
    layout->addRow(say("&Password"), password);
    Settings edited = settings;
    auto* form = new SettingsForm({&kImportSheet, &kImportSample},
                                  [&](const Settings& changed, const QString&) { edited = changed; });
    form->setSettings(settings);
    if (!execDialog(dialog, {fields, form}) || address->text().trimmed().isEmpty()) return {};
    settings = edited;
    return withPassword(address->text().trimmed().toStdString(), password->text().toStdString());
}

}  // namespace tessera
