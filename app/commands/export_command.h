#pragma once

#include "app/commands/command.h"
#include "core/project/project.h"

namespace tessera {

inline const QCommandLineOption kDataOption("data", "Where the study's data is now, or its database.", "DATA");

struct AttachedStudy {
    Study study;
    /// As it was read.
    Table source;
};

/// The project's study with its data, under a recipe that calls for the same clusterings. Throws InputError where the
/// data is gone or has changed.
AttachedStudy attachData(const Invocation& call, const Project& project, const Settings& recipe);

Command exportCommand();

}  // namespace tessera
