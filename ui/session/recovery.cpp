#include "ui/session/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "core/files/outputs.h"

namespace tessera {
namespace {

QDir recoveryFolder() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    folder.mkpath(".");
    // The copies hold customers' ids.
    QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return folder;
}

}  // namespace

Recovery::Recovery(Session& session)
    : session_(session),
      path_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".tessera")),
      lock_(path_ + ".lock") {
    lock_.tryLock();
    timer_.setSingleShot(true);
    timer_.setInterval(1000);
    connect(&timer_, &QTimer::timeout, this, &Recovery::writeCopy);
    connect(&session, &Session::modifiedChanged, this, [this] {
        if (!timer_.isActive()) timer_.start();
    });
}

Recovery::~Recovery() {
    session_.jobs.cancel("recovery");
    QFile::remove(path_);
}

void Recovery::writeCopy() {
    if (!session_.isModified()) {
        session_.jobs.cancel("recovery");
        QFile::remove(path_);
        return;
    }
    const auto write = [project = session_.project(), path = path_.toStdString()](const RunContext& context) {
        Outputs outputs;
        writeAll(outputs.openProject(path), projectBytes(project, path, context));
        context.checkStop();
        outputs.commit();
        return true;
    };
    session_.jobs.run({"recovery", this, false, [](const Notice&) {}}, write, [this](bool) {
        if (!restored_.isEmpty()) QFile::remove(std::exchange(restored_, {}));
    });
}

QStringList Recovery::orphans() {
    QStringList found;
    for (const QFileInfo& copy : recoveryFolder().entryInfoList({"*.tessera"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (lock.tryLock()) found.append(copy.filePath());
    }
    return found;
}

void Recovery::restore(const QString& orphan) {
    session_.openProject(orphan.toStdString(), [this, orphan] { restored_ = orphan; });
}

}  // namespace tessera
