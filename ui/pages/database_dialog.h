#pragma once

#include <QWidget>

#include "core/base/settings.h"

namespace tessera {

/// Asks for a PostgreSQL server; empty if the user backs out. `settings` gains the table and the size of the sample.
std::string askDatabase(QWidget* parent, const std::string& known, Settings& settings);

}  // namespace tessera
