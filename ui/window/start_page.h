#pragma once

#include "core/examples/examples.h"
#include "ui/widgets/parts.h"

namespace tessera {

struct StartActions {
    std::function<void()> browse;
    std::function<void()> connectDatabase;
    std::function<void(const QString& path)> open;
    std::function<void(const Example& example)> tryExample;
    std::function<void(const QString& path)> recover;
};

/// What the Data page shows until something is open.
QWidget* startPage(const StartActions& actions, const QStringList& recentFiles, const QStringList& unsavedWork);

}  // namespace tessera
