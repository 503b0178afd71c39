#pragma once

#include <QWidget>

namespace tessera {

/// Opens a page of docs/ in a window of its own, beside the list of pages.
void showManual(QWidget& owner, const QString& page);

}  // namespace tessera
