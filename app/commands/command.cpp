#include "app/commands/command.h"

#include <mutex>

#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/base/stopwatch.h"
#include "core/base/time_left.h"
#include "core/import/database.h"
#include "core/import/import_params.h"
#include "core/io/result_json.h"
#include "core/recipe/recipe.h"
#include "core/recipe/sources.h"
#include "core/report/plain_text.h"

namespace tessera {
namespace {

const QList<QCommandLineOption> kCommonOptions{{"seed", "The seed of all random choices; 1 by default.", "N"},
                                               {"threads", "The most threads to use; all cores by default.", "N"},
                                               {"set", "Any setting; `tessera settings` lists them.", "KEY=VALUE"},
                                               {"json", "Print the result as JSON."},
                                               {{"h", "help"}, "Show this help."}};

std::string usageOf(const Command& command) {
    return fmt::format("tessera {} {}", command.key, join(command.arguments, " "));
}

std::string helpFor(const Command& command) {
    std::string help = fmt::format("Usage: {} [OPTIONS]\n{}\n\n", trimmed(usageOf(command)), command.label);
    for (const QCommandLineOption& option : command.options + kCommonOptions) {
        Names flags;
        for (const QString& name : option.names()) flags.push_back((name.size() > 1 ? "--" : "-") + name.toStdString());
        help += fmt::format("  {:<28}{}\n", join(flags) + " " + option.valueName().toStdString(),
                            option.description().toStdString());
    }
    return help;
}

std::string generalHelp() {
    std::string help = "Tessera finds, tests and explains customer segments.\n\n";
    help += fmt::format("  {:<30}{}\n", "tessera [FILE]", "Opens the window, on a data file or a project.");
    for (const Command& command : commands()) help += fmt::format("  {:<30}{}\n", usageOf(command), command.label);
    return help + "\n`tessera COMMAND --help` lists a command's options.\n";
}

/// For a shell, in which a column's name must stay text.
std::string shellWord(const std::string& word) {
    const bool plain = std::ranges::all_of(word, [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("._-=").find(static_cast<char>(c)) != std::string_view::npos;
    });
    return plain ? word : "'" + replaced(word, "'", "'\\''") + "'";
}

std::string flagsFor(const Remedies& remedies) {
    std::string lines;
    for (const Remedy& remedy : remedies) {
        lines += fmt::format("\n  {}: --set {}", remedy.label,
                             shellWord(remedy.key + "=" + (remedy.value.empty() ? "..." : remedy.value)));
    }
    return lines;
}

/// Names each step once, and a long one again with its time left; but only when the work has gone on long enough for
/// someone to wonder.
RunContext reportingTo(std::ostream& err, const std::stop_token& stop) {
    struct Progress {
        std::mutex mutex;
        Names said;
        Stopwatch stopwatch;
        TimeLeft timeLeft;
        double nextEstimate = 0;
    };
    return {stop, [&err, progress = std::make_shared<Progress>()](const std::string& step, double done) {
                const std::scoped_lock lock(progress->mutex);
                constexpr double kBetweenEstimates = 10;
                const double now = progress->stopwatch.seconds();
                if (const std::string estimate = progress->timeLeft.describe(step, done);
                    estimate != step && now >= progress->nextEstimate) {
                    progress->nextEstimate = now + kBetweenEstimates;
                    err << estimate << "…\n";
                } else if (now >= 1 && std::ranges::count(progress->said, step) == 0) {
                    err << progress->said.emplace_back(step) << "…\n";
                }
            }};
}

void dispatch(const QStringList& arguments, std::ostream& out, std::ostream& err, const std::stop_token& stop) {
    const std::string name = arguments.value(0).toStdString();
    if (name == "--version" || name == "--help" || name == "-h" || name == "help") {
        out << (name == "--version" ? "tessera " TESSERA_VERSION "\n" : generalHelp());
        return;
    }
    const Command& command = entryOf(commands(), name, phrase("command or file"));
    QCommandLineParser parser;
    parser.addOptions(command.options + kCommonOptions);
    if (!parser.parse(arguments))
        throw InputError(phrase("{} See `tessera {} --help`.", parser.errorText().toStdString(), name), "usage");
    if (parser.isSet("help")) {
        out << helpFor(command);
        return;
    }
    if (parser.positionalArguments().size() != std::ssize(command.arguments))
        throw InputError(phrase("Usage: {} [OPTIONS]. See `tessera {} --help`.", usageOf(command), name), "usage");
    const Invocation call(parser, command.options + kCommonOptions, out, err, reportingTo(err, stop));
    setThreadLimit(call.has("threads") ? toInt(call.count("threads", 0, 4096)) : 0);
    command.run(call);
}

}  // namespace

Invocation::Invocation(const QCommandLineParser& parser, const QList<QCommandLineOption>& options, std::ostream& out,
                       std::ostream& err, RunContext runContext)
    : context(std::move(runContext)), parser_(parser), out_(out), err_(err) {
    for (const QCommandLineOption& option : options) known_ += option.names();
}

std::string Invocation::required(const char* name) const {
    if (option(name).empty())
        throw InputError(phrase("The option {}{} is needed. --help describes it.",
                                std::string_view(name).size() > 1 ? "--" : "-", name),
                         "usage");
    return option(name);
}

Index Invocation::count(const char* name, Index least, Index most) const {
    const Param param{
        .key = name, .kind = ParamKind::Integer, .fallback = "0", .min = toReal(least), .max = toReal(most)};
    return Settings().parse(param, required(name)).integer(param);
}

Settings Invocation::settings(const Params& params, const std::vector<std::pair<const char*, const Param*>>& shortcuts,
                              Settings base) const {
    if (has("seed")) base.parse(kSeed, option("seed"));
    for (const auto& [name, param] : shortcuts) {
        if (has(name)) base.parse(*param, option(name));
    }
    for (const QString& assignment : parser_.values("set")) applyAssignment(base, params, assignment.toStdString());
    return base;
}

Import Invocation::import(const std::string& path, const Settings& settings) const {
    Import result = readData(path, settings, context);
    tell(result.notices);
    return result;
}

Outputs Invocation::outputs(Names inputs) const {
    for (const QString& argument : parser_.positionalArguments()) inputs.push_back(argument.toStdString());
    return Outputs(std::move(inputs), &out_);
}

void Invocation::tell(const Notices& notices) const {
    for (const Notice& notice : notices)
        err_ << toPlainText(Notice{notice.level, notice.topic, notice.text + flagsFor(notice.remedies)});
}

void Invocation::answer(const QJsonObject& json, const std::vector<ReportBlock>& blocks) const {
    std::string text;
    for (const ReportBlock& block : blocks) text += toPlainText(block);
    answer(json, text);
}

void Invocation::answer(const QJsonObject& json, const std::string& text) const {
    // Where a file goes to the standard output, nothing else may.
    (option("o") == "-" ? err_ : out_) << (has("json") ? jsonText(json) : text);
}

const std::vector<Command>& commands() {
    static const std::vector<Command> kAll = [] {
        std::vector<Command> all;
        for (const auto& group : {studyCommands(), clusterCommands(), dataCommands()})
            all.insert(all.end(), group.begin(), group.end());
        return all;
    }();
    return kAll;
}

int runCommandLine(const QStringList& arguments, std::ostream& out, std::ostream& err, const std::stop_token& stop) {
    try {
        dispatch(arguments, out, err, stop);
        if (!out.flush())
            throw InputError(phrase("The answer could not be written out. Check that there is room for it."), "usage");
        return 0;
    } catch (const Cancelled&) {
        err << "tessera: " << phrase("Stopped; nothing was written.") << "\n";
        return 130;
    } catch (const std::exception& error) {
        const Notice failure = noticeOf(error);
        err << toPlainText(Paragraph{"tessera:", withoutPassword(failure.text) + flagsFor(failure.remedies)});
        return 2;
    }
}

}  // namespace tessera
