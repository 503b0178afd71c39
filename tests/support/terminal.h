#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <sstream>

#include "app/commands/command.h"
#include "tests/support/files.h"

namespace tessera::test {

/// Runs command lines, in which @ stands for a scratch folder.
class Terminal : public Scratch {
public:
    int run(const std::string& line, const std::stop_token& stop = {}) {
        std::ostringstream answers;
        std::ostringstream remarks;
        const int code =
            runCommandLine(QProcess::splitCommand(QString::fromStdString(replaced(line, " @", " " + path("") + "/"))),
                           answers, remarks, stop);
        out = answers.str();
        err = remarks.str();
        return code;
    }

    QJsonObject json(const std::string& line) {
        return run(line + " --json") == 0 ? QJsonDocument::fromJson(QByteArray::fromStdString(out)).object()
                                          : QJsonObject();
    }
    bool refuses(const std::string& line, std::string_view cause) {
        return run(line) == 2 && out.empty() && err.find(cause) != std::string::npos;
    }
    std::string read(const std::string& name) const { return contentOf(path(name)); }
    Table table(const std::string& name) const { return importFile(path(name), {}, {}).table; }

    std::string out;
    std::string err;
};

}  // namespace tessera::test

#define VERIFY_RUNS(terminal, line) QVERIFY2((terminal).run(line) == 0, (terminal).err.c_str())
#define VERIFY_REFUSES(terminal, line, cause) QVERIFY2((terminal).refuses(line, cause), (terminal).err.c_str())
