#include "core/study/terms.h"

#include "core/explain/predicates.h"
#include "core/formula/formula.h"
#include "core/recipe/conversion.h"
#include "core/recipe/recipe.h"
#include "core/wording/lexicon.h"

namespace tessera {
namespace {

bool isInWord(char c) { return c == '_' || (c & 0x80) != 0 || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z'); }

/// Replaces the names, which are in lower case, wherever they stand whole or in brackets outside a text.
std::string withNamesReplaced(const std::string& formula, NameMap meanings) {
    // A number or a word of the notation stays what it is.
    std::erase_if(meanings, [](const auto& entry) {
        return plainNumber(entry.first) ||
               (entry.first.find(' ') == std::string::npos && mentions(entry.first, "and or not in null"));
    });
    const std::string lower = asciiLowerCase(formula);
    std::string result;
    for (std::size_t at = 0, end = 0; at < lower.size(); at = end) {
        const char first = lower[at];
        const bool encloses = first == '\'' || first == '"' || first == '[';
        end = encloses ? std::min(lower.find(first == '[' ? ']' : first, at + 1), lower.size() - 1) + 1 : at + 1;
        while (isInWord(first) && end < lower.size() && isInWord(lower[end])) ++end;
        auto found = first == '[' ? meanings.find(lower.substr(at + 1, end - at - 2)) : meanings.end();
        // Among names that begin alike, the longest comes last.
        for (auto name = meanings.begin(); isInWord(first) && name != meanings.end(); ++name) {
            const std::size_t after = at + name->first.size();
            if (lower.compare(at, name->first.size(), name->first) == 0 && after >= end && !isInWord(lower[after]) &&
                lower[after] != '(')
                std::tie(found, end) = std::pair(name, after);
        }
        result += found == meanings.end() ? formula.substr(at, end - at) : found->second;
    }
    return result;
}

Names namesOfValue(const Study& study) {
    return study.preparation.value.empty() ? Names() : Names{"value", kValueColumn, valueName(study)};
}

std::string conditionInWords(const Expression& condition) {
    if (condition.kind == Expression::Kind::Text) return condition.name;
    if (condition.kind == Expression::Kind::Number && condition.number == std::round(condition.number) &&
        std::abs(condition.number) >= 10'000)
        return grouped(condition.number);
    Names parts;
    for (const Expression& part : condition.arguments) {
        const bool isLooser = part.name == "or" && condition.name != "or" && !part.arguments.empty();
        parts.push_back(isLooser ? "(" + conditionInWords(part) + ")" : conditionInWords(part));
    }
    if (parts.empty()) return formulaInWords(condition);
    if (condition.name == "and" || condition.name == "or") return join(parts, " " + condition.name + " ");
    if (condition.name == "not") return phrase("it is not so that {}", parts[0]);
    const NameMap relations{{">=", phrase("at least ")},
                            {"<=", phrase("at most ")},
                            {"<>", phrase("not ")},

                            {">", phrase("over ")},
                            {"<", phrase("under ")},
                            {"=", ""},
                            {"in", ""}};
    if (!relations.contains(condition.name)) return formulaInWords(condition);
    return withVerb(parts[0]) + " " + relations.at(condition.name) +
           join({parts.begin() + 1, parts.end()}, phrase(" or "));
}

std::string currencyOf(const Study& study) {
    for (const Param* param : {&kCurrencySign, &kCurrencyOnly}) {
        if (const std::string asked = study.recipe.text(*param); !asked.empty())
            return lowerCase(asked) == "none" ? "" : asked;
    }
    Names signs;
    for (const ColumnSchema& column : study.preparation.schema.columns) {
        if (column.bearsCurrency() && std::ranges::count(signs, column.unit) == 0) signs.push_back(column.unit);
    }
    return split(join(signs, " "), ' ').size() == 1 ? signs[0] : "";
}

}  // namespace

void settleTerms(Study& study, NameMap planned) {
    const Table& table = study.customers->table;
    if (valueColumnOf(study) == kValueColumn) {
        const Names parts = parseFormula(study.preparation.value).columns();
        const bool isSpend = std::ranges::all_of(
            parts, [&](const std::string& part) { return mentions(labelOf(part, planned), "spend spent spending"); });
        planned.try_emplace(kValueColumn, isSpend ? phrase("Total spend") : phrase("Customer value"));
    }
    study.labels = planned;
    if (study.recipe.isSet(kLabels)) study.plannedLabels = std::move(planned);
    for (const auto& [name, label] : study.recipe.map(kLabels)) {
        const ColumnSchema* ofLines = study.preparation.schema.find(name);
        const bool isValue =
            table.find(name) == nullptr && (lowerCase(name) == "value" || lowerCase(name) == kValueColumn);
        study.labels[isValue              ? valueColumnOf(study)
                     : ofLines != nullptr ? ofLines->name
                                          : table.at(name).name()] = label;
    }
    study.currency = currencyOf(study);
}

std::string unitOf(const Study& study, const std::string& column) {
    if (const std::string asked = study.recipe.entry(kUnits, column); !asked.empty())
        return lowerCase(asked) == "none" ? "" : asked;
    const ColumnSchema* schema = study.preparation.schema.find(column);
    const bool isMoney = column == valueColumnOf(study) || (schema != nullptr && schema->bearsCurrency()) ||
                         namesMoney(labelOf(column, study.labels)) || namesMoney(labelOf(column, study.plannedLabels));
    return isMoney ? study.currency : "";
}

std::string valueColumnOf(const Study& study) {
    if (study.preparation.value.empty()) return {};
    const Expression value = parseFormula(study.preparation.value);
    if (value.kind != Expression::Kind::Column) return kValueColumn;
    const Column* column = study.customers->table.find(value.name);
    return column != nullptr ? column->name() : value.name;
}

std::string valueName(const Study& study) { return uncapitalised(labelOf(valueColumnOf(study), study.labels)); }

Outcome labelledOutcome(const Study& study, Index place) {
    Outcome outcome = study.preparation.outcomes[place];
    if (const std::string own = study.recipe.entry(kLabels, outcome.source); !own.empty())
        outcome.label = own + outcome.label.substr(std::min(outcome.label.size(), outcome.label.find(": ")));
    return outcome;
}

std::string inColumnNames(const std::string& formula, const Table& table, const Study& study) {
    NameMap meanings;
    for (const std::string& name : table.names()) meanings[asciiLowerCase(name)] = quotedColumn(name);
    for (const std::string& name : table.names())
        meanings.try_emplace(asciiLowerCase(labelOf(name, study.labels)), quotedColumn(name));
    for (const std::string& name : namesOfValue(study))
        meanings.try_emplace(asciiLowerCase(name), "(" + study.preparation.value + ")");
    return withNamesReplaced(formula, meanings);
}

std::string inLabels(const std::string& formula, const Study& study) {
    NameMap labels;
    for (const std::string& name : study.customers->table.names()) {
        const std::string label = uncapitalised(labelOf(name, study.labels));
        labels[asciiLowerCase(name)] = quotedColumn(label);
        labels.try_emplace(asciiLowerCase(label), quotedColumn(label));
    }
    for (const std::string& name : namesOfValue(study))
        labels.try_emplace(asciiLowerCase(name), quotedColumn(valueName(study)));
    return conditionInWords(parseFormula(withNamesReplaced(formula, labels)));
}

}  // namespace tessera
