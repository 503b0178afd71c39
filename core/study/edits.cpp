#include "core/study/edits.h"

#include "core/recipe/recipe.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

/// Without the edits of the segments within `parent`, or of all segments if it is empty.
Settings withoutEditsIn(Settings recipe, const std::string& parent) {
    const auto within = [&](const std::string& code) { return parent.empty() || code.starts_with(parent + "."); };
    for (const Param* param : editParams()) {
        NameMap entries = recipe.map(*param);
        std::erase_if(entries, [&](const auto& entry) {
            return within(entry.first) || (param == &kMerges && within(entry.second));
        });
        recipe.set(*param, entries);
    }
    return recipe.setEntry(kChoices, parent, "").setEntry(kMembersOff, parent, "");
}

/// For other segments in this stage. Their edits follow them by their profiles, but the stages within are fitted anew.
Settings readyForOtherSegments(Settings recipe, const Stage& stage) {
    const std::string& parent = stage.model.parent;
    for (const Param* param : {&kChoices, &kMembersOff}) {
        NameMap entries = recipe.map(*param);
        std::erase_if(entries, [&](const auto& entry) {
            return entry.first != stage.key() && (parent.empty() || entry.first.starts_with(parent + "."));
        });
        recipe.set(*param, entries);
    }
    return recipe;
}

}  // namespace

int solutionAskedOf(const Stage& stage, const Settings& recipe) {
    const double place = plainNumber(recipe.entry(kChoices, stage.key())).value_or(0);
    return place >= 1 && place <= stage.solutionCount() ? toInt(place) - 1 : stage.fit->finding.chosen;
}

Settings withoutSegment(Settings recipe, const std::string& code) {
    recipe = withoutEditsIn(std::move(recipe), code);
    for (const Param* param : editParams()) recipe.setEntry(*param, code, "");
    for (const auto& [from, into] : recipe.map(kMerges)) {
        if (into == code) recipe.setEntry(kMerges, from, "");
    }
    return recipe;
}

Settings withEditsUnder(Settings recipe, const Settings& other) {
    for (const Param* param : editParams()) {
        NameMap entries = recipe.map(*param);
        // A solution's place belongs to its own fit.
        if (!holdsPlaces(*param)) entries.merge(other.map(*param));
        recipe.set(*param, entries);
    }
    return recipe;
}

Settings withSolution(Settings recipe, const Stage& stage, int solution) {
    if (solution == solutionAskedOf(stage, recipe)) return recipe;
    return readyForOtherSegments(std::move(recipe), stage)
        .setEntry(kChoices, stage.key(), solution == stage.fit->finding.chosen ? "" : std::to_string(solution + 1));
}

Rows membersOffIn(const std::string& stageKey, const Settings& recipe) {
    Rows places;
    for (const std::string& place : split(recipe.entry(kMembersOff, stageKey), ','))
        places.push_back(toInt(std::clamp(plainNumber(place).value_or(0), 0.0, 1e6)) - 1);
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());
    return places;
}

Settings withMemberSwitched(Settings recipe, const Stage& stage, int member) {
    Rows off = membersOffIn(stage.key(), recipe);
    if (std::erase(off, member) == 0) off.insert(std::ranges::upper_bound(off, member), member);
    Names places;
    for (const auto place : off) places.push_back(std::to_string(place + 1));
    return readyForOtherSegments(std::move(recipe), stage)
        .setEntry(kChoices, stage.key(), "")
        .setEntry(kMembersOff, stage.key(), join(places, ","));
}

Settings withMerge(Settings recipe, const std::string& code, const std::string& into) {
    // The deeper of the two moves, since a stage can only send customers to segments that exist before it.
    const bool deeper = split(code, '.').size() >= split(into, '.').size();
    const bool later = split(code, '.').size() == split(into, '.').size() && parentOfCode(code) != parentOfCode(into) &&
                       codeBefore(code, into);
    return deeper && !later ? recipe.setEntry(kMerges, code, into) : recipe.setEntry(kMerges, into, code);
}

Settings withDrill(Settings recipe, const std::string& code, const Names& columns) {
    return withoutEditsIn(std::move(recipe), code).setEntry(kDrills, code, join(columns, ","));
}

}  // namespace tessera
