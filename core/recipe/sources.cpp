#include "core/recipe/sources.h"

#include <deque>

#include "core/import/database.h"
#include "core/import/import_params.h"
#include "core/prepare/sampling.h"
#include "core/recipe/preset.h"
#include "core/recipe/recipe.h"
#include "core/schema/order_fields.h"

namespace tessera {
namespace {

std::string forSecondTable(const std::string& key) {
    return key.starts_with("import.") ? "join." + key.substr(key.find('.') + 1) : key;
}

Params mirroredParams() {
    Params params = importParams();
    std::erase(params, &kImportSample);
    return params;
}

}  // namespace

const Params& secondImportParams() {
    static std::deque<Param> mirrors;
    static const Params kAll = [] {
        Params all;
        for (const Param* param : mirroredParams()) {
            Param& mirror = mirrors.emplace_back(*param);
            mirror.key = forSecondTable(param->key);
            mirror.label = "Second table: " + uncapitalised(param->label);
            mirror.expert = true;
            all.push_back(&mirror);
        }
        return all;
    }();
    return kAll;
}

Import readData(const std::string& location, const Settings& recipe, const RunContext& context) {
    Import import = importFile(location, recipe, context);
    const int sample = recipe.integer(kImportSample);
    if (sample == 0 || import.table.rowCount() != sample) return import;
    // In a small sample few customers come back, so the fields alone must do.
    const OrderFields fields = guessOrderFields(import.table, {recipe.text(kId)});
    const bool orders =
        preset(recipe.text(presetParam())).addsUpOrders || (!fields.date.empty() && !fields.amount.empty());
    const std::string groups = orders ? fields.customer : guessSearchColumn(import.table);
    return groups.empty() ? import
                          : importFile(location, recipe, context, {.sampleBy = import.table.at(groups).name()});
}

Table readSecondTable(const Settings& settings, const ImportOptions& options, const RunContext& context) {
    const std::string path = settings.text(kJoinFile);
    if (path.empty()) return {};
    // A recipe may come from anyone, and is stored: it must neither open a connection nor hold a password.
    if (isDatabaseUrl(path))
        throw InputError(phrase("The second table must be a file, not a database. Export it as one first."),
                         "second-table-database", {{phrase("Name a file"), kJoinFile.key}});
    Settings reading;
    const Params own = mirroredParams();
    for (std::size_t i = 0; i < own.size(); ++i) reading.set(*own[i], settings.value(*secondImportParams()[i]));
    // A column's type may be given with the first table's, since names tell whose it is.
    for (const auto& [name, type] : settings.map(kImportTypes)) {
        if (reading.entry(kImportTypes, name).empty()) reading.setEntry(kImportTypes, name, type);
    }
    try {
        return importFile(path, reading, context, options).table;
    } catch (const InputError& error) {
        Remedies remedies = error.remedies;
        for (Remedy& remedy : remedies) remedy.key = forSecondTable(remedy.key);
        if (remedies.empty()) remedies.push_back({phrase("Name another file"), kJoinFile.key});
        throw InputError(phrase("The second table: {}", error.what()), error.code, std::move(remedies));
    }
}

ImportOptions asStudied(const Preparation& preparation, const Names& features, bool second) {
    const Join* join = preparation.find<Join>();
    ImportOptions options;
    for (const ColumnSchema* column : preparation.columnsRead(features)) {
        const bool joined = join != nullptr && join->columns.contains(column->name);
        if (!column->identifies)
            options.studied[lowerCase(joined && second ? join->columns.at(column->name) : column->name)] =
                column->format;
    }
    return options;
}

Seed fingerprintOf(const Table& table, const RunContext& context) {
    Seed fingerprint = table.columns().size();
    // Projects store it, so it must not vary with the version of Unicode.
    for (const Seed hash : rowHashes(table, context, asciiLowerCase)) fingerprint = deriveSeed(fingerprint, hash);
    return fingerprint;
}

}  // namespace tessera
