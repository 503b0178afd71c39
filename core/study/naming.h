#pragma once

#include "core/study/study.h"

namespace tessera {

/// Names, describes and advises on every segment, divided or not. An undivided one is set against all customers.
void nameSegments(Study& study, const std::vector<StagePlan>& plans);

}  // namespace tessera
