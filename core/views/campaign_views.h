#pragma once

#include "core/campaign/campaign.h"
#include "core/report/document.h"

namespace tessera {

/// How many are listed and held out, what the hold-out could detect, and the same by segment.
std::vector<ReportBlock> campaignBlocks(const Study& study, const Campaign& campaign);

}  // namespace tessera
