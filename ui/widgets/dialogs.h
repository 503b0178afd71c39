#pragma once

#include <QDialog>

#include "ui/widgets/parts.h"

namespace tessera {

/// Shows the pieces above OK and Cancel; true for OK.
bool execDialog(QDialog& dialog, std::vector<Piece> pieces);

/// Empty if the user backs out. The first of `filters` gives the default extension.
std::string askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& filters);

std::string askOpenPath(QWidget* parent, const QString& title, bool projectsToo = false);

}  // namespace tessera
