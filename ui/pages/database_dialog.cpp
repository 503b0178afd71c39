#include "ui/pages/database_dialog.h"

#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QUrl>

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
    QUrl url(address->text().contains("://") ? address->text().trimmed() : "postgres://" + address->text().trimmed());
    url.setScheme("postgres");
    if (!password->text().isEmpty()) url.setPassword(password->text(), QUrl::DecodedMode);
    settings = edited;
    return url.toString(QUrl::FullyEncoded).toStdString();
}

}  // namespace tessera
