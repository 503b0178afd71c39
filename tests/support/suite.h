#pragma once

#include <QFileInfo>
#include <QTest>
#include <functional>
#include <memory>
#include <vector>

namespace tessera::test {

using SuiteFactory = std::function<std::unique_ptr<QObject>()>;

inline std::vector<SuiteFactory>& suites() {
    static std::vector<SuiteFactory> factories;
    return factories;
}

/// A file of the public data sets, which are kept beside the project and never in it.
inline QString sharedFile(const QString& path) { return TESSERA_SOURCE_DIR "/../shared/" + path; }

}  // namespace tessera::test

/// Adds a QtTest class to its folder's test program.
#define TESSERA_SUITE(Class) \
    const auto& registered##Class = tessera::test::suites().emplace_back([] { return std::make_unique<Class>(); });

#define SKIP_WITHOUT(path) \
    if (!QFileInfo::exists(path)) QSKIP("The public data sets are not beside the project.")

#define COMPARE_NEAR(actual, expected, tolerance)                               \
    QVERIFY2(std::abs(static_cast<double>(actual) - (expected)) <= (tolerance), \
             qPrintable(QString("%1 is not %2")                                 \
                            .arg(static_cast<double>(actual), 0, 'g', 12)       \
                            .arg(static_cast<double>(expected), 0, 'g', 12)))

/// Checks that the statement throws an exception whose message contains `words`.
#define VERIFY_REFUSED(statement, words)                                   \
    try {                                                                  \
        statement;                                                         \
        QFAIL("Nothing was thrown.");                                      \
    } catch (const tessera::InputError& refusal) {                         \
        QVERIFY2(QString(refusal.what()).contains(words), refusal.what()); \
    }
