#include <QApplication>
#include <QStandardPaths>
#include <clocale>

#include "tests/support/suite.h"

// Usage: test_FOLDER [CLASS [QtTest arguments]]
int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    QStandardPaths::setTestModeEnabled(true);

    QStringList arguments = QApplication::arguments();
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    int failures = 0;
    for (const auto& make : tessera::test::suites()) {
        const auto suite = make();
        if (QString(suite->metaObject()->className()).endsWith(wanted))
            failures += QTest::qExec(suite.get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}
