#pragma once

#include <QCoreApplication>
#include <QTemporaryDir>

namespace tessera::test {

/// Before the application is made: no display, Qt's own dialogs, and settings and recovery copies under `home`.
inline void startAfresh(const QTemporaryDir& home) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toUtf8());
    QCoreApplication::setOrganizationName("Tessera");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

}  // namespace tessera::test
