#pragma once

#include <QCommandLineParser>
#include <QJsonObject>
#include <ostream>

#include "core/base/stopwatch.h"
#include "core/files/outputs.h"
#include "core/import/import.h"
#include "core/report/document.h"

namespace tessera {

/// One use of a subcommand: its arguments, and where its words go.
class Invocation {
public:
    Invocation(const QCommandLineParser& parser, const QList<QCommandLineOption>& options, std::ostream& out,
               std::ostream& err, RunContext runContext);

    std::string argument(int place) const { return parser_.positionalArguments()[place].toStdString(); }
    /// False also for an option that this command does not have.
    bool has(const char* name) const { return known_.contains(name) && parser_.isSet(name); }
    std::string option(const char* name) const {
        return known_.contains(name) ? parser_.value(name).toStdString() : std::string();
    }
    /// Throws InputError if it is not given.
    std::string required(const char* name) const;
    Index count(const char* name, Index least, Index most) const;

    /// `base` with --seed, each of the options that `shortcuts` pairs with a parameter, and then every --set.
    Settings settings(const Params& params, const std::vector<std::pair<const char*, const Param*>>& shortcuts = {},
                      Settings base = {}) const;

    /// Reads a data file, and passes on what that had to say.
    Import import(const std::string& path, const Settings& settings) const;
    /// Guards the positional arguments and the further inputs.
    Outputs outputs(Names inputs = {}) const;

    void tell(const Notices& notices) const;
    /// The JSON with --json, and otherwise the blocks as text.
    void answer(const QJsonObject& json, const std::vector<ReportBlock>& blocks) const;

    void answer(const QJsonObject& json, const std::string& text) const;

    const RunContext context;

private:
    const QCommandLineParser& parser_;
    QStringList known_;
    std::ostream& out_;
    std::ostream& err_;
};

struct Command {
    std::string key;
    /// The positional arguments' names.
    Names arguments;
    std::string label;
    QList<QCommandLineOption> options;
    void (*run)(const Invocation& call);
};

const std::vector<Command>& commands();
std::vector<Command> studyCommands();
std::vector<Command> clusterCommands();
std::vector<Command> dataCommands();

/// Gives the exit code: 0, 2 for bad input or usage, or 130 if it was stopped.
int runCommandLine(const QStringList& arguments, std::ostream& out, std::ostream& err,
                   const std::stop_token& stop = {});

inline const QCommandLineOption kTableOption("table", "The sheet of a workbook, or the table of a database.", "NAME");
inline const QCommandLineOption kColumnsOption("columns", "The columns to use.", "A,B");
inline QCommandLineOption outputOption(const char* help, const char* name) { return {{"o", "output"}, help, name}; }

}  // namespace tessera
