#include "core/study/rule_segments.h"

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/formula/formula.h"
#include "core/recipe/recipe.h"
#include "core/study/terms.h"

namespace tessera {
namespace {

std::string codeOfRule(const std::string& name) {
    const std::string code = join(split(replaced(replaced(name, ".", " "), ",", ""), ' '), " ");
    return code.empty() || plainNumber(code) ? "R" + code : code;
}

}  // namespace

std::vector<RuleSegment> ruleSegmentsOf(const Study& study) {
    const Table& table = study.customers->table;
    std::vector<RuleSegment> rules;
    for (const std::string& name : ruleNamesOf(study.recipe)) {
        try {
            if (countOf(rules) == limits::kClusters)
                throw InputError(phrase("There may be {} rules at most.", limits::kClusters));
            const RuleSegment rule{codeOfRule(name), inColumnNames(study.recipe.entry(kRules, name), table, study)};
            if (std::ranges::count(rules, rule.code, &RuleSegment::code) > 0)
                throw InputError(phrase("Another rule has nearly the same name."));
            for (const std::string& column : parseFormula(rule.formula).columns())
                refusePersonal(column, study.preparation.schema);
            whereTrue(rule.formula, table.rows({}));
            rules.push_back(rule);
        } catch (const InputError& error) {
            throw InputError(phrase("The rule \"{}\" cannot be used. {}", name, error.what()), "bad-rule",
                             {{phrase("Correct it"), kRules.key + "." + name}});
        }
    }
    return rules;
}

std::string ruleNameOf(const Study& study, const std::string& code) {
    const Names names = ruleNamesOf(study.recipe);
    const auto found = std::ranges::find(names, code, codeOfRule);
    return found == names.end() ? code : *found;
}

Notices ruleNotices(const Study& study) {
    Notices notices;
    const auto say = [&](Notice::Level level, std::string text, std::string code) {
        notices.push_back({level, Notice::Topic::Result, std::move(text), std::move(code)});
    };
    const auto& segments = study.breakdown.segments;
    for (int place = 0; place < countOf(study.rules); ++place) {
        const auto holds = whereTrue(study.rules[place].formula, study.customers->table);
        std::vector<Index> taken(place);
        for (std::size_t row = 0; row < holds.size(); ++row) {
            if (const auto segment = study.placement->segment[row];
                holds[row] && segment != kNoLabel && segment < place)
                ++taken[segment];
        }
        Names earlier;
        for (int other = 0; other < place; ++other) {
            if (taken[other] > 0)
                earlier.push_back(
                    fmt::format("\"{}\" ({})", segments[other].wording.name, grouped(toReal(taken[other]))));
        }
        const std::string& name = segments[place].wording.name;
        if (segments[place].size > 0 && !earlier.empty()) {
            say(Notice::Level::Info,
                phrase("Some customers who meet the rule \"{}\" are taken first by {}.", name, listed(earlier)),
                "rule-overlap");
        } else if (!earlier.empty()) {
            say(Notice::Level::Warning,
                phrase("The rule \"{}\" is swallowed: all who meet it are taken first by {}. Move it up, or change it.",
                       name, listed(earlier)),
                "rule-swallowed");
        } else if (segments[place].size == 0) {
            say(Notice::Level::Warning, phrase("No customer meets the rule \"{}\".", name), "rule-empty");
        }
    }
    for (const Segment& segment : std::span(segments).subspan(study.rules.size())) {
        if (segment.size == 0 && !study.rules.empty())
            say(Notice::Level::Warning, phrase("The rules take all the customers of segment {}.", segment.code),
                "rule-swallowed");
    }
    return notices;
}

}  // namespace tessera
