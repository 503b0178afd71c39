#pragma once

#include <QFileInfo>
#include <QTest>
#include <functional>
#include <memory>
#include <vector>

#include "core/base/error.h"

namespace tessera::test {

using SuiteFactory = std::function<std::unique_ptr<QObject>()>;

inline std::vector<SuiteFactory>& suites() {
    static std::vector<SuiteFactory> factories;
    return factories;
}

/// A file of the public data sets, which are kept beside the project and never in it.
inline QString sharedFile(const QString& path) { return TESSERA_SOURCE_DIR "/../shared/" + path; }

inline QString wordsOfRefusal(const InputError& refusal) {
    std::string words = std::string(refusal.what()) + " " + refusal.code;
    for (const Remedy& remedy : refusal.remedies) words += " " + remedy.key + "=" + remedy.value;
    return QString::fromStdString(words);
}

/// A synthetic file with one of the faults that real exports have.
inline std::string faultFile(const std::string& name) { return TESSERA_SOURCE_DIR "/tests/faults/files/" + name; }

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

/// Checks that the statement throws an InputError whose message, code or remedies contain `words`.
#define VERIFY_REFUSED(statement, words)                                                  \
    try {                                                                                 \
        statement;                                                                        \
        QFAIL("Nothing was thrown.");                                                     \
    } catch (const tessera::InputError& refusal) {                                        \
        QVERIFY2(tessera::test::wordsOfRefusal(refusal).contains(words), refusal.what()); \
    }
