#include <QApplication>
#include <QFileInfo>
#include <QTranslator>
#include <clocale>
#include <iostream>

#include "app/commands/command.h"
#include "core/base/platform.h"
#include "ui/window/main_window.h"

namespace {

template <class Application>
std::unique_ptr<QCoreApplication> start(int& argc, char** argv) {
    auto application = std::make_unique<Application>(argc, argv);
    // Qt adopts the user's locale, and the C libraries that we call would then write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    QCoreApplication::setOrganizationName("Tessera");
    QCoreApplication::setApplicationName("Tessera");
    return application;
}

int runInTerminal(int& argc, char** argv) {
    const std::stop_token stop = tessera::stopOnInterrupt();
    // Only a PDF needs fonts, and they need no display. Qt's remarks would mix with our one message.
    const bool paints = std::any_of(
        argv, argv + argc, [](const char* argument) { return tessera::lowerCase(argument).ends_with(".pdf"); });
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    qputenv("QT_QPA_PLATFORM", tessera::windowlessPlatform());
    tessera::prepareTerminal();
    const auto application = paints ? start<QGuiApplication>(argc, argv) : start<QCoreApplication>(argc, argv);
    return tessera::runCommandLine(QCoreApplication::arguments().mid(1), std::cout, std::cerr, stop);
}

int openWindow(int& argc, char** argv) {
    if (!tessera::hasDisplay()) {
        std::cerr
            << "tessera: There is no display for the window. `tessera --help` lists the commands that need none.\n";
        return 2;
    }
    const auto application = start<QApplication>(argc, argv);
    QGuiApplication::setDesktopFileName("tessera");
    QTranslator catalogue;
    if (catalogue.load(QLocale(), "tessera", "_", QCoreApplication::applicationDirPath() + "/../share/tessera") &&
        QCoreApplication::installTranslator(&catalogue)) {
        tessera::setTranslator([](std::string_view english) {
            return QCoreApplication::translate("", std::string(english).c_str()).toStdString();
        });
    }
    tessera::MainWindow window;
    window.show();
    if (QCoreApplication::arguments().size() > 1) window.open(QCoreApplication::arguments().at(1));
    return QApplication::exec();
}

}  // namespace

int main(int argc, char** argv) {
    tessera::prepareProcess();
#ifdef TESSERA_WINDOW_ONLY
    return openWindow(argc, argv);
#endif
    const bool command = argc > 1 && (std::ranges::count(tessera::commands(), argv[1], &tessera::Command::key) > 0 ||
                                      !QFileInfo(QFile::decodeName(argv[1])).isFile() || argc > 2);
    return command ? runInTerminal(argc, argv) : openWindow(argc, argv);
}
