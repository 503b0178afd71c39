#include "core/prepare/plain_space.h"

#include "core/prepare/sampling.h"
#include "core/schema/conform.h"
#include "core/schema/guess.h"

namespace tessera {

PlainSpace plainSpace(const Table& read, const Settings& settings, const EncodingOptions& options, Seed seed,
                      const RunContext& context) {
    if (read.rowCount() < 2)
        throw InputError(phrase("Too few rows: at least 2 are needed, and the file has {}.", read.rowCount()),
                         "too-few-rows");
    const Schema schema = applyRoles(guessSchema(read, settings, context), read, settings);
    const Table table = conformed(read, schema);
    PlainSpace space{.columns = schema.with({Role::Input, Role::Value})};
    // Numbers that count up look like an id, but here they are all there is.
    if (space.columns.empty()) space.columns = table.names();
    Names unused = table.names();
    std::erase_if(unused, [&](const std::string& name) { return std::ranges::count(space.columns, name) > 0; });
    if (!unused.empty() && settings.names(kInputs).empty()) {
        space.notices.push_back({Notice::Level::Info,
                                 Notice::Topic::Prepare,
                                 phrase("Not used: {}.", shortened(join(unused), 300)),
                                 "ignored-columns",
                                 {{phrase("Choose the columns"), kInputs.key}}});
    }
    Names ordered = space.columns;
    // Columns that nobody chose come in an order of their own, so that the file's does not matter.
    if (settings.names(kInputs).empty()) std::ranges::sort(ordered, {}, lowerCase);
    Table inputs = table.select(ordered);
    space.encoded = inputs.names();
    space.rows = shuffledSample(inputs, inputs.rowCount(), seed, context);
    for (const Notices& notices : {readingNotices(read, schema, space.columns),
                                   filledValueNotices(table, space.columns, space.rows, schema, settings)})
        std::ranges::copy(notices, std::back_inserter(space.notices));
    inputs = inputs.rows(space.rows);
    space.data = fitEncoder(inputs, inputs, options, settings, space.notices, context).dataset(inputs, context);
    return space;
}

}  // namespace tessera
