#include "core/views/input_views.h"

#include <regex>

#include "core/formula/formula.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

using Format = Cell::Format;

const Derive* lastFormulaOf(const std::string& column, const Preparation& preparation) {
    const Derive* last = nullptr;
    for (const Step& step : preparation.steps) {
        if (const auto* derive = std::get_if<Derive>(&step); derive != nullptr && derive->name == column) last = derive;
    }
    return last;
}

std::string withShortDecimals(const std::string& formula) {
    static const std::regex kLongDecimals(R"((\d\.\d{4})\d+)");
    return std::regex_replace(formula, kLongDecimals, "$1");
}

}  // namespace

Grid centresGrid(const Study& study, const Stage& stage) {
    std::vector<const Trait*> inputs;
    for (const Trait& trait : stage.breakdown.traits) {
        if (trait.input && trait.deviation > 0) inputs.push_back(&trait);
    }
    Grid grid{
        phrase("Standardised centres: {}", lowerCase(stage.title)),
        phrase("Each segment's average, in standard deviations above or below the average of this table's customers."),
        {{phrase("Segment")}}};
    if (inputs.empty()) return grid;
    for (const Trait* input : inputs) grid.headers.push_back({input->title()});
    grid.headers.insert(grid.headers.end(), {{phrase("Customers")}, {phrase("Share")}});
    const auto segments = study.edited(stage.breakdown);
    double total = 0;
    for (const Segment& segment : segments) total += toReal(segment.size);
    Grid::Row all{{Cell::words(phrase("Total"))}, -1, true};
    all.cells.resize(1 + inputs.size());
    for (int s = 0; s < countOf(segments); ++s) {
        auto& cells = grid.rows.emplace_back(Grid::Row{{Cell::words(titleOf(segments[s]), segments[s].colour)}}).cells;
        for (const Trait* input : inputs) {
            const double centre = (input->segments[s].mean - input->base.mean) / input->deviation;
            cells.push_back(Cell::number(centre, Format::Score));
            cells.back().shade = std::isnan(centre) ? 0 : std::clamp(centre / 2, -1.0, 1.0);
        }
        const auto size = toReal(segments[s].size);
        cells.insert(cells.end(), {Cell::number(size, Format::Whole), Cell::number(size / total, Format::Percent)});
    }
    all.cells.insert(all.cells.end(), {Cell::number(total, Format::Whole), Cell::number(1, Format::Percent)});
    grid.rows.push_back(std::move(all));
    return grid;
}

Grid formulasGrid(const Study& study, const Stage& stage) {
    Grid grid{
        phrase("How the inputs are made: {}", lowerCase(stage.title)),
        phrase("A weight is the input's say in who belongs together. Where the weights, or the factors of a cost's "
               "parts, are entropy weights, the more unevenly spread weighs more."),
        {{phrase("Input")}, {phrase("Weight")}, {phrase("Formula")}}};
    for (const Encoding& input : stage.model.encoder.inputs) {
        const Derive* made = lastFormulaOf(input.column, study.preparation);
        const std::string label = labelOf(input.column, study.labels);
        grid.rows.push_back(
            {{Cell::words(made && label != input.column ? fmt::format("{} ({})", label, input.column) : label),
              Cell::number(input.weight, Format::Percent),
              Cell::words(made ? withShortDecimals(formulaInWords(made->formula)) : input.column)}});
    }
    return grid;
}

bool hasFormulas(const Study& study, const Stage& stage) {
    return std::ranges::any_of(stage.model.encoder.inputs, [&](const Encoding& input) {
        return lastFormulaOf(input.column, study.preparation) != nullptr;
    });
}

}  // namespace tessera
