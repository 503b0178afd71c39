#pragma once

#include "core/project/project.h"

namespace tessera {

/// Throws the InputError for a damaged project, unless the condition holds.
void requireIntact(bool holds, const std::string& place = {});

/// Each is kNoLabel or below `count`.
bool labelsWithin(const Labels& labels, int count);

/// Checks that a project's parts fit together, so that nothing that reads it can step outside an array.
void checkProject(const Project& project);

}  // namespace tessera
