#include <QGuiApplication>
#include <clocale>
#include <iostream>

#include "app/commands/command.h"
#include "core/base/platform.h"

int main(int argc, char** argv) {
    const std::stop_token stop = tessera::stopOnInterrupt();
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    return tessera::runCommandLine(QCoreApplication::arguments().mid(1), std::cout, std::cerr, stop);
}
