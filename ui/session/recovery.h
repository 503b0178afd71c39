#pragma once

#include <QLockFile>
#include <QTimer>

#include "ui/session/session.h"

namespace tessera {

/// Keeps a copy of unsaved work, which outlives a crash and nothing else.
class Recovery : public QObject {
public:
    explicit Recovery(Session& session);
    ~Recovery() override;

    /// The copies whose programs are no longer running, the newest first.
    static QStringList orphans();
    /// Opens one, and lets it go once this session has its own copy.
    void restore(const QString& orphan);

private:
    void writeCopy();

    Session& session_;
    QString path_;
    QString restored_;
    QLockFile lock_;
    QTimer timer_;
};

}  // namespace tessera
