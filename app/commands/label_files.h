#pragma once

#include "app/commands/command.h"
#include "core/ensemble/pool.h"
#include "core/segment/strategies.h"

// What the commands share that read and write files of cluster labels.
namespace tessera {

QCommandLineOption labelsOutputOption();

/// A clustering for each column; a blank is a row without a label. Labels are numbered in the order of their names.
std::vector<Member> readLabels(const Invocation& call, const std::string& path, Settings settings);

Column labelColumn(const std::string& name, Labels labels);

/// With their agreement with a pool, or else their quality on the data.
Grid solutionsGrid(const std::vector<Solution>& solutions, bool agreement);

}  // namespace tessera
