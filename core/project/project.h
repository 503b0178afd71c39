#pragma once

#include "core/choice/uplift.h"
#include "core/score/scorer.h"
#include "core/study/study.h"

namespace tessera {

struct Run {
    int number = 0;
    std::shared_ptr<const Study> study;
    /// The last file that was scored with it; may be null.
    std::shared_ptr<const Scoring> scoring;
};

/// What a .tessera file holds. docs/file-formats.md describes it.
struct Project {
    /// A file's path, or a database's address. A password in it is never saved.
    std::string data;
    /// The settings in the forms, which may have moved on from the last run.
    Settings recipe;
    std::vector<Run> runs;
    /// The run that is shown; negative if there is none.
    int current = -1;
    std::shared_ptr<const Uplift> uplift;

    const Study* study() const { return current < 0 ? nullptr : runs[current].study.get(); }
    /// That of the run that is shown; null if there is none, or the segments have been changed since.
    const Scoring* scoring() const {
        return study() != nullptr && runs[current].scoring && runs[current].scoring->isOf(*study())
                   ? runs[current].scoring.get()
                   : nullptr;
    }
    /// Throws InputError if nothing was run yet.
    const Study& requireStudy() const;
    std::string dataName() const;
};

/// `path` is where the bytes will be saved, so that the data can be found again if both move together.
std::string projectBytes(const Project& project, const std::string& path, const RunContext& context);

/// Throws InputError for a file that is damaged or from a newer version. A study of more than `mostCustomers` comes
/// without its single customers.
Project loadProject(const std::string& path, const RunContext& context,
                    Index mostCustomers = std::numeric_limits<Index>::max());

bool isProjectPath(const std::string& path);

}  // namespace tessera
