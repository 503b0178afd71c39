#pragma once

#include "ui/pages/page.h"

namespace tessera {

/// The segments, beside a tab for each view of them.
Page* explorePage(Session& session);

}  // namespace tessera
