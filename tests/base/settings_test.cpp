#include "core/base/settings.h"

#include "core/base/error.h"
#include "tests/support/suite.h"

namespace tessera {

class SettingsTest : public QObject {
    Q_OBJECT

    const Param count_{.key = "count", .kind = ParamKind::Integer, .fallback = "3", .min = 1, .max = 9};
    const Param roles_{.key = "roles", .kind = ParamKind::Map, .choices = {{"id", "Id"}, {"input", "Input"}}};

private Q_SLOTS:
    void aValueAtItsDefaultIsNotAChange() {
        Settings settings;
        QCOMPARE(settings.integer(count_), 3);
        QCOMPARE(settings.parse(count_, " 5").integer(count_), 5);
        QVERIFY(settings.parse(count_, "3") == Settings());
    }

    void badValuesAreRefusedByKey() {
        Settings settings;
        VERIFY_REFUSED(settings.parse(count_, "10"), "count must be between 1 and 9");
        VERIFY_REFUSED(settings.parse(count_, "2.5"), "whole number");
        VERIFY_REFUSED(settings.parse(count_, "many"), "must be a number");
        VERIFY_REFUSED(settings.setEntry(roles_, "Age", "target"), "id, input");
    }

    void entriesIgnoreCase() {
        Settings settings;
        settings.setEntry(roles_, "Age", "ID").setEntry(roles_, "AGE", "Input");
        QCOMPARE(settings.map(roles_).size(), 1U);
        QCOMPARE(settings.entry(roles_, "age"), "input");
    }
};

TESSERA_SUITE(SettingsTest)

}  // namespace tessera

#include "settings_test.moc"
