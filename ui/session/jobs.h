#pragma once

#include <QObject>
#include <QPointer>
#include <list>
#include <thread>

#include "core/base/context.h"

namespace tessera {

/// The one way in which the window does slow work. Jobs run in named lanes, where the newest wins: it stops the one
/// before it, whose result is dropped. Every callback comes on the window's thread.
class Jobs : public QObject {
    Q_OBJECT

public:
    struct Job {
        QString lane;
        /// No callback comes once it is gone.
        QPointer<QObject> owner;
        /// Shows progress and can be cancelled by the user.
        bool foreground = false;
        std::function<void(const Notice& failure)> onFailure;
    };

    Jobs() = default;
    /// Stops all jobs, and waits for them.
    ~Jobs() override;

    /// `work` takes a RunContext, and must own all that it reads.
    template <class Work, class Done>
    void run(Job job, Work work, Done done) {
        start(std::move(job),
              [work = std::move(work), done = std::move(done)](const RunContext& context) -> std::function<void()> {
                  return [result = std::make_shared<decltype(work(context))>(work(context)), done] {
                      done(std::move(*result));
                  };
              });
    }

    void cancel(const QString& lane);
    void cancelForeground();
    bool isRunning(const QString& lane) const;
    bool isBusy() const;
    /// No thread is at work, not even on a job that was stopped.
    bool isIdle() const { return running_.empty(); }

    /// Frees something large off the window's thread.
    void dispose(std::shared_ptr<const void> garbage);

Q_SIGNALS:
    void changed();
    void progressed(const QString& step, double done);
    /// For a job without its own `onFailure`.
    void failed(const tessera::Notice& failure);

private:
    struct Running {
        Job job;
        std::jthread thread;

        bool isLive() const { return !thread.get_stop_token().stop_requested(); }
    };

    void start(Job job, std::function<std::function<void()>(const RunContext&)> work);

    std::list<Running> running_;
};

}  // namespace tessera
