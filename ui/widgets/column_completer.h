#pragma once

#include <QWidget>
#include <functional>

#include "core/base/text.h"

namespace tessera {

/// Offers the columns whose names hold the word that is being typed in a QLineEdit or a QPlainTextEdit.
void completeColumns(QWidget& field, std::function<Names()> columns);

}  // namespace tessera
