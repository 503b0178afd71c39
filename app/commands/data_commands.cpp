#include <ranges>

#include "app/commands/command.h"
#include "core/base/registry.h"
#include "core/choice/uplift.h"
#include "core/examples/examples.h"
#include "core/import/import_params.h"
#include "core/io/csv_writer.h"
#include "core/io/result_json.h"
#include "core/recipe/recipe.h"
#include "core/schema/guess.h"
#include "core/views/method_views.h"
#include "core/views/record_views.h"

namespace tessera {
namespace {

Settings readingSettings(const Invocation& call) {
    Params params = importParams();
    appendNew(params, {&kCsvExact, &kMissingCodes, &kPersonal});
    return call.settings(params, {{"table", &kImportSheet}, {"columns", &kInputs}});
}

Notices ambiguitiesIn(const Table& table) {
    Notices notices;
    for (const Column& column : table.columns()) {
        if (!column.spelling().ambiguity.empty()) notices.push_back(noticeOf(column.question(), Notice::Topic::Data));
    }
    return notices;
}

void inspectCommand(const Invocation& call) {
    const Stopwatch stopwatch;
    const Settings settings = readingSettings(call);
    const Import import = call.import(call.argument(0), settings);
    const double seconds = stopwatch.seconds();
    call.tell(ambiguitiesIn(import.table));
    const Schema schema = guessSchema(import.table, settings, call.context);
    call.tell(readingNotices(import.table, schema, import.table.names()));
    QJsonObject json = toJson(import);
    QJsonArray columns = json["columns"].toArray();
    Grid grid{{},
              {},
              {{phrase("Column")},
               {phrase("Read as")},
               {phrase("Role")},
               {phrase("Missing")},
               {phrase("Bad cells")},
               {phrase("Why")}}};
    for (int c = 0; c < countOf(import.table.columns()); ++c) {
        const Column& column = import.table.columns()[c];
        const ColumnSchema& own = *schema.find(column.name());
        const std::string role = kRoles.choices[toInt(own.role)].key;
        QJsonObject entry = columns[c].toObject();
        entry["role"] = toJson(role);
        entry["kind"] = toJson(kKinds.choices[toInt(own.kind)].key);
        entry["personal"] = own.personal;
        entry["missing_codes"] = toJson(own.missingCodes);
        for (const auto& [key, text] : {std::pair("label", &own.label), {"unit", &own.unit}, {"reason", &own.reason}})
            entry[key] = toJson(*text);
        columns[c] = entry;
        Names bad;
        for (const auto row : column.spelling().badRows | std::views::take(3))
            bad.push_back(phrase("line {}: {}", import.lines[row], shortened(column.original(row), 20)));
        const std::string format = import.resolved.entry(kImportTypes, column.name());
        grid.rows.push_back({{Cell::words(column.name()), Cell::words(format.empty() ? phrase("ambiguous") : format),
                              Cell::words(role), Cell::number(toReal(column.missingCount()), Cell::Format::Whole),
                              Cell::words(join(bad)), Cell::words(own.reason)}});
    }
    json["columns"] = columns;
    json["seconds"] = seconds;
    Facts facts{{{grouped(toReal(import.table.rowCount())), phrase("rows")}}};
    const Settings layout = without(import.resolved, {&kImportTypes});
    for (const auto& [key, value] : layout.changed()) facts.facts.push_back({formatValue(value), key});
    call.answer(json, {facts, grid});
}

void writeTable(const Invocation& call, const Table& table) {
    Outputs outputs = call.outputs();
    call.tell(writeCsv(table, outputs.open(call.required("o")), call.context, readingSettings(call)));
    outputs.commit();
}

void convertCommand(const Invocation& call) {
    const Import import = call.import(call.argument(0), readingSettings(call));
    call.tell(ambiguitiesIn(import.table));
    writeTable(call, import.table);
    call.answer(call.has("json") ? toJson(import) : QJsonObject(), std::string());
}

void sampleCommand(const Invocation& call) {
    const Index size = call.count("n", 1, limits::kRows);
    const Settings settings = readingSettings(call);
    const Table table = call.import(call.argument(0), settings).table;
    if (size > table.rowCount())
        throw InputError(phrase("A sample of {} rows cannot be drawn from {}. Ask for fewer.", grouped(toReal(size)),
                                grouped(toReal(table.rowCount()))),
                         "usage");
    Names columns = settings.names(kInputs);
    if (columns.empty())
        columns = guessSchema(table, settings, call.context).with({Role::Input, Role::Value, Role::Describe});
    std::erase_if(columns,
                  [&](const std::string& name) { return settings.names(kInputs).empty() && !table.find(name); });
    const Table balanced = columns.empty() ? table : table.select(columns);
    Rows rows = stratifiedSample(balanced, size, settings.integer(kSeed), call.context);
    std::ranges::sort(rows);
    writeTable(call, table.rows(rows));
    const auto fits = compareSample(balanced, rows, call.context);
    call.answer({{"rows", toJson(size)}, {"columns", toJson(fits)}}, {sampleGrid(fits)});
}

void exampleCommand(const Invocation& call) {
    const Example& example = entryOf(examples(), call.argument(0), phrase("example"));
    const ExampleRequest request{call.has("rows") ? call.count("rows", 1, limits::kRows) : example.usualRows,
                                 static_cast<Seed>(call.settings({}).integer(kSeed)),
                                 call.has("tastes") ? toInt(call.count("tastes", 1, 3)) : 3};
    limits::requireMemory(300 * toReal(request.rows), phrase("The example"));
    Outputs outputs = call.outputs();
    writeCsv(example.make(request), outputs.open(call.required("o")), call.context);
    outputs.commit();
    call.answer({{"rows", toJson(request.rows)}, {"synthetic", true}},
                {Paragraph{{}, phrase("Wrote {} rows of synthetic data.", grouped(toReal(request.rows)))}});
}

void settingsCommand(const Invocation& call) {
    std::string table = "| Key | Default | Meaning |\n|---|---|---|\n";
    QJsonArray entries;
    Names words;
    for (const Param* param : allParams()) {
        words.insert(words.end(), {param->label, param->help, param->unsetLabel});
        for (const Choice& choice : param->choices) words.insert(words.end(), {choice.label, choice.help});
        const std::string key = param->key + (param->kind == ParamKind::Map ? ".NAME" : "");
        const std::string fallback = param->unsetLabel.empty() ? param->fallback : lowerCase(param->unsetLabel);
        const std::string choices = param->choices.empty() ? "" : " (" + join(keysOf(param->choices)) + ")";
        table += fmt::format("| `{}` | {} | {}. {}{} |\n", key, fallback, param->label, param->help, choices);
        entries.append(QJsonObject{{"key", toJson(key)},
                                   {"default", toJson(param->fallback)},
                                   {"help", toJson(param->help)},
                                   {"choices", toJson(keysOf(param->choices))}});
    }

    std::erase(words, "");
    call.answer({{"settings", entries}}, call.has("words") ? join(words, "\n") + "\n" : table);
}

}  // namespace

std::vector<Command> dataCommands() {
    const QCommandLineOption file = outputOption("The CSV file to write.", "FILE");
    return {{"inspect", {"DATA"}, "Shows how a file is read.", {kTableOption}, inspectCommand},
            {"convert",
             {"DATA"},
             "Writes the table as it is read, as a plain CSV file.",
             {file, kTableOption},
             convertCommand},
            {"sample",
             {"DATA"},
             "Draws a stratified sample.",
             {{"n", "The number of rows.", "N"}, file, kColumnsOption, kTableOption},
             sampleCommand},
            {"example",
             {"KIND"},
             "Writes synthetic data: subscribers, airline, orders, searches or choices.",
             {{"rows", "The number of rows.", "N"},
              file,
              {"tastes", "For choices: the groups of different taste, 1 to 3.", "N"}},
             exampleCommand},
            {"settings",
             {},
             "Lists every setting that --set and recipes take.",
             {{"words", "List their labels and help instead, for translators."}},
             settingsCommand}};
}

}  // namespace tessera
