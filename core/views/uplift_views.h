#pragma once

#include "core/choice/uplift.h"
#include "core/report/document.h"

namespace tessera {

Section upliftSection(const Uplift& uplift);

}  // namespace tessera
