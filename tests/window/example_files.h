#pragma once

#include <QAbstractItemView>
#include <QMessageBox>

#include "core/examples/examples.h"
#include "core/files/outputs.h"
#include "core/io/csv_writer.h"
#include "tests/support/files.h"
#include "tests/window/driver.h"

namespace tessera::test {

/// The tabs of Explore.
enum View : std::uint8_t {
    Overview,
    OneSegment,
    Compare,
    Profile,
    Distributions,
    Customers,
    Purchases,
    OverTime,
    History,
    Front,
    Methods
};

/// The tabs of Report.
enum Use : std::uint8_t { Reports, Campaigns, Scores, OneCustomer, Sql, BookingUplift };

/// One of the synthetic examples, by its place.
inline std::string exampleFile(const Scratch& folder, int kind, Index rows) {
    const std::string path = folder.path(fmt::format("{}{}.csv", examples()[kind].key, rows));
    Outputs outputs;
    writeCsv(examples()[kind].make({rows, 1}), outputs.open(path), {});
    outputs.commit();
    return path;
}

inline void clickCell(QAbstractItemView& view, int row, int column = 0, Qt::MouseButton with = Qt::LeftButton) {
    view.scrollTo(view.model()->index(row, column));
    QTest::mouseClick(view.viewport(), with, {}, view.visualRect(view.model()->index(row, column)).center());
}

inline void discardChanges(Driver& user) {
    user.onDialog([](QDialog& dialog) { dynamic_cast<QMessageBox&>(dialog).button(QMessageBox::Discard)->click(); });
}

}  // namespace tessera::test
