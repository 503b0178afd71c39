#include <QApplication>
#include <QTemporaryDir>
#include <clocale>

#include "tests/support/home.h"
#include "tests/support/suite.h"

// Usage: test_FOLDER [CLASS [QtTest arguments]]
int main(int argc, char** argv) {
    const QTemporaryDir home;
    tessera::test::startAfresh(home);
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");

    QStringList arguments = QApplication::arguments();
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    int failures = 0;
    int ran = 0;
    for (const auto& make : tessera::test::suites()) {
        const auto suite = make();
        if (!QString(suite->metaObject()->className()).endsWith(wanted)) continue;
        try {
            failures += QTest::qExec(suite.get(), arguments);
        } catch (const std::exception& error) {
            // QtTest names the test, but not what it threw.
            qCritical("Thrown: %s", error.what());
            return 1;
        }
        ++ran;
    }
    if (ran == 0) qCritical("There is no test class %s.", qPrintable(wanted));
    return ran > 0 && failures == 0 ? 0 : 1;
}
