#pragma once

#include "ui/pages/page.h"

namespace tessera {

/// Asks what the segments should help with, and offers the outcomes that the data has.
Page* goalQuestion(Session& session);

}  // namespace tessera
