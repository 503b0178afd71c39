#include "core/prepare/plain_space.h"

#include "core/prepare/roles.h"
#include "core/prepare/sampling.h"

namespace tessera {

PlainSpace plainSpace(const Table& table, const Settings& settings, EncodingOptions::Scaling scaling, Seed seed,
                      const RunContext& context) {
    if (table.rowCount() < 2)
        throw InputError(phrase("Too few rows: at least 2 are needed, and the file has {}.", table.rowCount()));
    PlainSpace space{
        .columns = columnsWith(applyRoles(guessRoles(table, context), table, settings), {Role::Input, Role::Value})};
    // Numbers that count up look like an id, but here they are all there is.
    if (space.columns.empty()) space.columns = table.names();
    Names unused = table.names();
    std::erase_if(unused, [&](const std::string& name) { return std::ranges::count(space.columns, name) > 0; });
    if (!unused.empty() && settings.names(kInputs).empty()) {
        space.notices.push_back({Notice::Level::Info, Notice::Topic::Prepare,
                                 phrase("Not used, unless named with --columns: {}.", shortened(join(unused), 300))});
    }
    Table inputs = table.select(space.columns);
    space.rows = shuffledSample(inputs, inputs.rowCount(), seed, context);
    std::ranges::move(filledValueNotices(inputs, space.rows, settings), std::back_inserter(space.notices));
    inputs = inputs.rows(space.rows);
    const EncodingOptions options{.capShare = 0, .logarithms = false, .scaling = scaling, .balance = false};
    space.data = fitEncoder(inputs, inputs, options, settings, space.notices, context).dataset(inputs, context);
    return space;
}

}  // namespace tessera
