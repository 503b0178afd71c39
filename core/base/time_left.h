#pragma once

#include "core/base/stopwatch.h"
#include "core/base/text.h"

namespace tessera {

/// Tells how long a step will yet take, from its pace so far.
class TimeLeft {
public:
    /// The step, and the time left once it has been long enough at work to tell.
    std::string describe(const std::string& step, double done) {
        constexpr double kTellingSeconds = 2;
        constexpr double kMinute = 60;
        if (step != step_ || done < done_) *this = TimeLeft(step, done);
        if (since_.seconds() < kTellingSeconds || done <= done_) return step;
        const double left = since_.seconds() * (1 - done) / (done - done_);
        return left > 2 * kMinute ? phrase("{}, about {:.0f} minutes left", step, left / kMinute)
                                  : phrase("{}, about {:.0f} seconds left", step, std::max(2.0, left));
    }

    TimeLeft() = default;

private:
    TimeLeft(std::string step, double done) : step_(std::move(step)), done_(done) {}

    std::string step_;
    double done_ = 0;
    Stopwatch since_;
};

}  // namespace tessera
