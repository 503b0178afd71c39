#include "core/score/lookup.h"

#include "core/import/cell_value.h"
#include "core/recipe/recipe.h"
#include "core/score/scorer.h"

namespace tessera {

std::map<std::string, ColumnType> lookupFields(const Study& study) {
    std::map<std::string, ColumnType> fields = study.sourceColumns;
    fields.erase(study.preparation.id);
    if (!study.preparation.orders) return fields;
    fields.clear();
    for (const Stage& stage : study.stages) {
        for (const Encoding& input : stage.model.encoder.inputs)
            fields[input.column] = input.kind == Encoding::Kind::Category ? ColumnType::Text : ColumnType::Number;
    }
    return fields;
}

Lookup lookUpCustomer(const Study& study, const NameMap& typed, const RunContext& context) {
    std::vector<Column> columns;
    for (const auto& [name, type] : lookupFields(study)) {
        const std::string text(trimmed(typed.contains(name) ? typed.at(name) : ""));
        const auto value = text.empty()               ? kMissing
                           : type == ColumnType::Date ? readClearDate(text)
                                                      : readNumber(text, '.');
        if (type == ColumnType::Date && !value)
            throw InputError(phrase("Write {} as a date such as 2025-03-31.", name));
        if (type == ColumnType::Number && !value)
            throw InputError(phrase("Write {} as a number such as 1234.5.", name));
        columns.push_back(type == ColumnType::Text ? Column::ofTexts(name, {text})
                                                   : Column::ofNumbers(name, {*value}, type));
    }
    Study alone = study;
    alone.recipe.reset(kJoinFile);
    alone.preparation.id.clear();
    if (study.preparation.orders) alone.preparation = {.inputs = study.preparation.inputs};
    Scorer scorer(alone, {}, context);
    const Table result = scorer.score(Table(std::move(columns)));
    const Placement& placement = scorer.placement();
    return {placement.segment[0], placement.second[0], placement.confidence[0], result.at("reason").text(0)};
}

}  // namespace tessera
