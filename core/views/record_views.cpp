#include "core/views/record_views.h"

#include <filesystem>
#include <map>

#include "core/base/labels.h"
#include "core/import/database.h"
#include "core/recipe/recipe.h"

namespace tessera {

Grid ledgerGrid(const Ledger& ledger) {
    const bool money = std::isfinite(ledger.read.value);
    Grid grid{phrase("Ledger of {}", ledger.unit), {}, {{""}, {capitalised(ledger.unit)}}};
    if (money) grid.headers.push_back({phrase("Value")});
    const auto add = [&](const std::string& label, const Ledger::Entry& entry, bool strong) {
        grid.rows.push_back({{Cell::words(label), Cell::number(toReal(entry.count), Cell::Format::Whole)}, -1, strong});
        if (money) grid.rows.back().cells.push_back(Cell::number(entry.value, Cell::Format::Money));
    };
    add(phrase("In"), ledger.read, true);
    for (const Ledger::Entry& entry : ledger.excluded) add(phrase("Excluded: {}", entry.reason), entry, false);
    add(phrase("Used"), ledger.used, true);
    return grid;
}

std::string valueInWords(const Study& study) {
    const std::string& value = study.preparation.value;
    const std::string words = value.empty() ? "" : formulaInWords(value);
    return study.labels.contains(words) ? uncapitalised(study.labels.at(words)) : words;
}

Paragraph readingParagraph(const Study& study) {
    const Ledger& ledger = study.customers->ledgers.front();
    Names reasons;
    for (const Ledger::Entry& entry : ledger.excluded)
        reasons.push_back(fmt::format("{} ({})", entry.reason, grouped(toReal(entry.count))));
    const std::string leftOut = reasons.empty()
                                    ? phrase("All {} {} were used.", grouped(toReal(ledger.read.count)), ledger.unit)
                                    : phrase("Of {} {}, these were left out: {}.", grouped(toReal(ledger.read.count)),
                                             ledger.unit, join(reasons, "; "));
    return {{}, std::string(trimmed(study.preparation.reading + " " + leftOut))};
}

Grid settingsGrid(const Settings& recipe) {
    Grid grid{phrase("Settings"),
              phrase("With the same file, these give the same segments. Any other setting has its default."),
              {{phrase("Setting")}, {phrase("Key")}, {.text = phrase("Value"), .isProse = true}}};
    const Settings shown = without(recipe, wordingParams());
    for (const Param* param : recipeParams()) {
        if (!shown.isSet(*param) && param != &presetParam() && param != &kSeed) continue;
        grid.rows.push_back(
            {{Cell::words(translated(param->label)), Cell::words(param->key),
              Cell::words(param == &kJoinFile
                              ? std::filesystem::path(withoutPassword(recipe.text(*param))).filename().string()
                              : withoutPassword(formatValue(recipe.value(*param))))}});
    }
    return grid;
}

Figure weightsFigure(const Study& study, const Stage& stage) {
    const auto& inputs = stage.model.encoder.inputs;
    BarChart chart{.series = {{{}, kAccent}}, .shares = true};
    for (const auto i : orderBy(std::ssize(inputs), [&](int p) { return -inputs[p].weight; })) {
        if (chart.categories.size() == 30) break;
        chart.categories.push_back(labelOf(inputs[i].column, study.labels) +
                                   (inputs[i].knee > 0 ? phrase(" (log)") : ""));
        chart.series[0].y.push_back(inputs[i].weight);
        chart.series[0].labels.push_back(percent(inputs[i].weight));
    }
    return {phrase("Feature weights"), phrase("Each input's say in who belongs together."), chart};
}

Grid mappingGrid(const Stage& stage) {
    const MappingAccuracy& accuracy = stage.adoption->mapping;
    return {phrase("Placing new customers"),
            phrase("How often each way gives held-out customers the segment that the clustering gave them."),
            {{phrase("Mapping")}, {phrase("Accuracy")}},
            {{{Cell::words(phrase("Nearest centre")), Cell::number(accuracy.nearestCentroid, Cell::Format::Percent)}},
             {{Cell::words(phrase("Five nearest customers")),
               Cell::number(accuracy.nearestNeighbours, Cell::Format::Percent)}}}};
}

Grid sampleGrid(const std::vector<SampleFit>& fits) {
    Grid grid{phrase("The sample against all rows"),
              phrase("The largest gap between the two distributions (Kolmogorov-Smirnov); 0 is a perfect match."),
              {{phrase("Column")}, {phrase("Distance")}}};
    for (const SampleFit& fit : fits)
        grid.rows.push_back(
            {{Cell::words(fit.column), Cell::number(fit.distance, Cell::Format::Score)}, countOf(grid.rows)});
    return grid;
}

Figure sampleFigure(const SampleFit& fit) {
    return {phrase("{}: sample against all rows", fit.column),
            {},
            BarChart{fit.bins,
                     {},
                     {{.name = phrase("All rows"), .colour = kGrey, .y = fit.wholeShares},
                      {.name = phrase("Sample"), .colour = kAccent, .y = fit.sampleShares}},
                     true}};
}

}  // namespace tessera
