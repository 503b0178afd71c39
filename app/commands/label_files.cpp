#include "app/commands/label_files.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/import/import_params.h"
#include "core/recipe/recipe.h"
#include "core/schema/schema.h"

namespace tessera {

QCommandLineOption labelsOutputOption() { return outputOption("The CSV file of labels.", "FILE"); }

std::vector<Member> readLabels(const Invocation& call, const std::string& path, Settings settings) {
    settings.set(kImportKeepFooter, true);
    Import import = importFile(path, settings, call.context, {.keepEmptyRows = true});
    // Text labels can repeat their column's name.
    if (import.resolved.text(kImportHeader) == "no" && settings.text(kImportHeader) == "auto" &&
        import.table.columns()[0].type() == ColumnType::Text) {
        import = importFile(path, settings.parse(kImportHeader, "yes"), call.context, {.keepEmptyRows = true});
    }
    const Table table = settings.names(kInputs).empty() ? import.table : import.table.select(settings.names(kInputs));
    return parallelMap(std::ssize(table.columns()), call.context, [&](Index i) {
        const Column column = table.columns()[i].asIds();
        const Categories& labels = column.categories();
        const Rows byName = orderBy(std::ssize(labels.levels), [&](int l) { return std::tie(labels.levels[l]); });
        Member member{"column", column.name(), renumbered(labels.codes, inverted(byName))};
        requireClustering(member.name, member.labels);
        return member;
    });
}

Column labelColumn(const std::string& name, Labels labels) {
    Names levels;
    for (int label = clusterCount(labels); countOf(levels) < label;)
        levels.push_back(std::to_string(levels.size() + 1));
    return Column::ofCategories(name, {std::move(labels), std::move(levels)});
}

Grid solutionsGrid(const std::vector<Solution>& solutions, bool agreement) {
    Grid grid{{}, {}, {{phrase("Solution")}, {"k"}}};
    for (const char* name : agreement ? std::vector{"Mean ARI", "Deviation"}
                                      : std::vector{"Silhouette", "Calinski-Harabasz", "Davies-Bouldin"})
        grid.headers.push_back({name});
    for (const Solution& s : solutions) {
        auto& cells = grid.rows.emplace_back(Grid::Row{{Cell::words(s.name), Cell::number(s.k)}}).cells;
        for (const double value :
             agreement ? std::vector{s.agreement.mean, s.agreement.deviation}
                       : std::vector{s.quality.silhouette, s.quality.calinskiHarabasz, s.quality.daviesBouldin}) {
            cells.push_back(Cell::number(value, Cell::Format::Score));
        }
    }
    return grid;
}

}  // namespace tessera
