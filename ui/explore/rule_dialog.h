#pragma once

#include "ui/session/session.h"

namespace tessera {

/// Lets the user make a segment by rule, or change the one of that name. The study must have its data.
void askRule(QWidget* parent, Session& session, const std::string& name = {});

}  // namespace tessera
