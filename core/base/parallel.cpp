#include "core/base/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>

namespace tessera {

void setThreadLimit(int threads) {
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (threads > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

void parallelFor(Index count, const RunContext& context, const std::function<void(Index)>& task) {
    const auto run = [&](Index i) {
        context.checkStop();
        task(i);
    };
    if (count == 1) {
        run(0);
        return;
    }
    // In a group of its own, or a failure elsewhere would cut this loop short without throwing.
    tbb::task_group_context group(tbb::task_group_context::isolated);
    tbb::parallel_for(Index{0}, count, run, tbb::simple_partitioner(), group);
}

void runIsolated(const std::function<void()>& work) { tbb::this_task_arena::isolate(work); }

}  // namespace tessera
