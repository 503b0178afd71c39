#include <cstdlib>

#include "core/io/recipe_json.h"
#include "core/recipe/plan.h"
#include "core/recipe/recipe.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace tessera;
    static const Table kTable({Column::ofTexts("who", {"p", "q", "p"}), Column::ofNumbers("a", {1, 2e300, -3}),
                               Column::ofNumbers("b", {kMissing, 0, 5}),
                               Column::ofNumbers("day", {20'000, 20'001, 19'000}, ColumnType::Date),
                               Column::ofTexts("town", {"x", "", "Mon"})});
    try {
        const Settings recipe = parseRecipe(QByteArray(bytes, static_cast<qsizetype>(size)));
        if (parseRecipe(QByteArray::fromStdString(recipeFile(recipe))) != recipe) std::abort();
        prepareStudy(kTable, without(recipe, {&kJoinFile}), {});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
