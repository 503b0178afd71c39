#include "core/score/inherit.h"

#include "core/evaluate/agreement.h"
#include "core/numeric/assignment.h"
#include "core/recipe/recipe.h"
#include "core/score/scorer.h"

namespace tessera {

Settings inheritWording(const Study& fresh, const Study& earlier, const Table& source, const RunContext& context) {
    Settings recipe = fresh.recipe;
    Scorer scorer(earlier, fresh.recipe, context);
    try {
        scorer.score(source);
    } catch (const InputError&) {
        return recipe;  // The earlier study read columns that this table lacks, so nothing can match.
    }
    if (scorer.placement().segment.size() != fresh.placement->segment.size()) return recipe;
    const Eigen::MatrixXd overlap = jaccard(contingency(fresh.placement->segment, scorer.placement().segment));
    const Labels matches = bestMatching(overlap);
    const auto before = earlier.segments();
    std::vector<Segment> after = fresh.segments();
    std::vector<bool> matched(after.size());
    for (int s = 0; s < countOf(matches); ++s) {
        matched[s] = matches[s] != kNoLabel && overlap(s, matches[s]) >= 0.5;
        if (!matched[s]) continue;
        after[s].wording.name = before[matches[s]].wording.name;
        after[s].colour = before[matches[s]].colour;
        for (const Param* text : {&kDescriptions, &kActions})
            recipe.setEntry(*text, after[s].code, earlier.recipe.entry(*text, before[matches[s]].code));
    }
    for (std::size_t s = 0; s < after.size(); ++s) {
        // A new segment must not take a name or a colour that another has inherited.
        for (int spare = 0;
             !matched[s] && std::ranges::count(after, after[s].colour, &Segment::colour) > 1 && spare < 30; ++spare)
            after[s].colour = paletteColour(spare);
        if (!matched[s] && std::ranges::count(after, after[s].wording.name,
                                              [](const Segment& other) { return other.wording.name; }) > 1) {
            after[s].wording.name += fmt::format(" ({})", after[s].code);
        }
        const Segment& own = fresh.breakdown.segments[s];
        recipe.setEntry(kNames, own.code, after[s].wording.name == own.wording.name ? "" : after[s].wording.name);
        recipe.setEntry(kColours, own.code, after[s].colour == own.colour ? "" : hexColour(after[s].colour));
    }
    return recipe;
}

}  // namespace tessera
