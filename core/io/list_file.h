#pragma once

#include "core/campaign/campaign.h"
#include "core/io/csv_writer.h"

namespace tessera {

/// A workbook if the path ends in .xlsx, and otherwise CSV. Gives the CSV writer's notices.
Notices writeList(const Study& study, const Table& own, const Campaign& campaign, QFileDevice& file,
                  const std::string& path, const Settings& settings, const RunContext& context);

}  // namespace tessera
