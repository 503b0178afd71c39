#pragma once

#include <functional>
#include <type_traits>

#include "core/base/context.h"
#include "core/base/types.h"

namespace tessera {

/// Caps the threads of the whole process; 0 uses every core.
void setThreadLimit(int threads);

/// Runs task(0) to task(count - 1) on the pool, and stops between tasks when asked. Loops may nest.
void parallelFor(Index count, const RunContext& context, const std::function<void(Index)>& task);

/// A thread that waits for a loop takes up any other task meanwhile. Within `work` it takes up only those of `work`,
/// which makes it safe to hold a lock around it.
void runIsolated(const std::function<void()>& work);

/// The tasks' results, in order.
template <class Task>
auto parallelMap(Index count, const RunContext& context, const Task& task) {
    std::vector<std::invoke_result_t<Task, Index>> results(count);
    parallelFor(count, context, [&](Index i) { results[i] = task(i); });
    return results;
}

/// Runs unlike tasks side by side.
inline void parallelRun(const RunContext& context, const std::vector<std::function<void()>>& tasks) {
    parallelFor(std::ssize(tasks), context, [&](Index i) { tasks[i](); });
}

inline Index blockCount(Index rows, Index blockSize) { return (rows + blockSize - 1) / blockSize; }

/// Runs task(begin, end) over fixed blocks of rows.
template <class Task>
void forBlocks(Index rows, Index blockSize, const RunContext& context, const Task& task) {
    parallelFor(blockCount(rows, blockSize), context,
                [&](Index block) { task(block * blockSize, std::min(rows, (block + 1) * blockSize)); });
}

/// Each fixed block's result, in order. Adding these up in order rounds the same for any number of threads.
template <class Task>
auto mapBlocks(Index rows, Index blockSize, const RunContext& context, const Task& task) {
    return parallelMap(blockCount(rows, blockSize), context,
                       [&](Index block) { return task(block * blockSize, std::min(rows, (block + 1) * blockSize)); });
}

}  // namespace tessera
