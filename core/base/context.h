#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "core/base/error.h"

namespace tessera {

/// What a long computation needs from its caller: when to stop, and where to report.
struct RunContext {
    std::stop_token stop;
    /// Called from any thread, with the step's name and the share of it that is done.
    std::function<void(const std::string& step, double done)> onProgress;

    /// Call at least every few tens of milliseconds.
    void checkStop() const {
        if (stop.stop_requested()) throw Cancelled();
    }

    void report(const std::string& step, double done = 0) const {
        checkStop();
        if (onProgress) onProgress(step, done);
    }

    /// For work inside a step that reports for itself.
    RunContext quiet() const { return {stop, {}}; }
};

}  // namespace tessera
