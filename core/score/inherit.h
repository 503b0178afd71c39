#pragma once

#include "core/study/study.h"

namespace tessera {

/// The fresh study's recipe, with the names and colours of the earlier segments that its own match.
Settings inheritWording(const Study& fresh, const Study& earlier, const Table& source, const RunContext& context);

}  // namespace tessera
