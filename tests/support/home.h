#pragma once

#include <QCoreApplication>
#include <QSettings>
#include <QTemporaryDir>

#include "core/base/platform.h"

namespace tessera::test {

/// Before the application is made: no display, Qt's own dialogs, and settings and recovery copies under `home`.
inline void startAfresh(const QTemporaryDir& home) {
    prepareProcess();
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", windowlessPlatform());
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toUtf8());
    // On Windows the settings would otherwise be the user's own, in the registry.
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.path());
    QCoreApplication::setOrganizationName("Tessera");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

}  // namespace tessera::test
