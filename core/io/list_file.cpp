#include "core/io/list_file.h"

#include "core/files/outputs.h"
#include "core/report/xlsx_book.h"

namespace tessera {

Notices writeList(const Study& study, const Table& own, const Campaign& campaign, QFileDevice& file,
                  const std::string& path, const Settings& settings, const RunContext& context) {
    if (!lowerCase(path).ends_with(".xlsx"))
        return writeCsv(campaignTable(study, own, campaign, ListFormat::Text), file, context, settings);
    writeAll(file, toXlsx(campaignTable(study, own, campaign, ListFormat::Sheet), phrase("Customers"), context));
    return {};
}

}  // namespace tessera
