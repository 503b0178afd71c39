#include "ui/session/jobs.h"

#include <atomic>

#include "core/base/stopwatch.h"
#include "ui/session/words.h"

namespace tessera {

Jobs::~Jobs() {
    for (Running& running : running_) running.thread.request_stop();
    running_.clear();
}

void Jobs::start(Job job, std::function<std::function<void()>(const RunContext&)> work) {
    cancel(job.lane);
    const auto running = running_.insert(running_.end(), {std::move(job), {}});
    const auto finish = [this, running](const std::function<void()>& deliver) {
        const bool wanted = running->isLive() && running->job.owner;
        running_.erase(running);
        if (wanted) deliver();
        Q_EMIT changed();
    };
    running->thread =
        std::jthread([this, finish, job = running->job, work = std::move(work)](const std::stop_token& stop) mutable {
            const Stopwatch stopwatch;
            std::atomic<double> lastReport = -1;
            RunContext context{stop, [&](const std::string& step, double done) {
                                   if (!job.foreground || (stopwatch.seconds() < lastReport + 0.05 && done > 0)) return;
                                   lastReport = stopwatch.seconds();
                                   Q_EMIT progressed(qt(step), done);
                               }};
            std::function<void()> deliver;
            try {
                deliver = work(context);
            } catch (const std::exception& error) {
                deliver = [this, onFailure = job.onFailure, failure = noticeOf(error)] {
                    if (onFailure) {
                        onFailure(failure);
                    } else {
                        Q_EMIT failed(failure);
                    }
                };
            }
            work = {};
            QMetaObject::invokeMethod(
                this, [finish, deliver = std::move(deliver)] { finish(deliver); }, Qt::QueuedConnection);
        });
    Q_EMIT changed();
}

void Jobs::cancel(const QString& lane) {
    for (Running& running : running_) {
        if (running.job.lane == lane) running.thread.request_stop();
    }
}

void Jobs::cancelForeground() {
    for (Running& running : running_) {
        if (running.job.foreground) running.thread.request_stop();
    }
    Q_EMIT changed();
}

bool Jobs::isRunning(const QString& lane) const {
    return std::ranges::any_of(running_,
                               [&](const Running& running) { return running.job.lane == lane && running.isLive(); });
}

bool Jobs::isBusy() const {
    return std::ranges::any_of(running_,
                               [](const Running& running) { return running.job.foreground && running.isLive(); });
}

void Jobs::dispose(std::shared_ptr<const void> garbage) {
    start({"dispose"}, [garbage = std::move(garbage)](const RunContext&) { return std::function<void()>(); });
}

}  // namespace tessera
