#include "core/score/lookup.h"

#include "core/import/cell_value.h"
#include "core/score/scorer.h"

namespace tessera {

std::map<std::string, ColumnType> lookupFields(const Study& study) {
    std::map<std::string, ColumnType> fields;
    if (!study.preparation.find<Aggregate>()) {
        for (const ColumnSchema* column : study.preparation.columnsRead(study.scoredColumns(), false)) {
            if (column->name != study.preparation.id && !column->optional) fields[column->name] = column->type();
        }
        return fields;
    }
    for (const std::string& name : study.scoredColumns()) {
        const Trait* trait = traitOf(study.breakdown.traits, name);
        fields[name] = trait == nullptr || trait->kind == Trait::Kind::Share ? ColumnType::Text : ColumnType::Number;
    }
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
        const ColumnSchema* schema = study.preparation.schema.find(name);
        if (schema != nullptr && std::ranges::count(schema->states, lowerCase(text), &State::word) > 0) {
            columns.push_back(
                Column::ofNumbers(name, {kMissing}, type, {[text] { return Categories{{0}, {text}}; }, {0}}));
            continue;
        }
        const auto value = text.empty()               ? kMissing
                           : type == ColumnType::Date ? readClearDate(text)
                                                      : readNumber(text, '.');
        if (type == ColumnType::Date && !value)
            throw InputError(phrase("Write {} as a date such as 2025-03-31.", name), "bad-value");
        if (type == ColumnType::Number && !value)
            throw InputError(phrase("Write {} as a number such as 1234.5.", name), "bad-value");
        columns.push_back(type == ColumnType::Text ? Column::ofTexts(name, {text})
                                                   : Column::ofNumbers(name, {*value}, type));
    }
    Study alone = study;
    alone.preparation.id.clear();
    std::erase_if(alone.preparation.steps, [](const Step& step) {
        return std::holds_alternative<Join>(step) || std::holds_alternative<Dedupe>(step);
    });
    if (study.preparation.find<Aggregate>()) alone.preparation = {.inputs = study.preparation.inputs};
    Scorer scorer(alone, {}, context);
    const Table result = scorer.score(Table(std::move(columns)));
    const Placement& placement = scorer.placement();
    return {placement.segment[0], placement.second[0], placement.confidence[0], result.at("reason").text(0)};
}

}  // namespace tessera
