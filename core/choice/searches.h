#pragma once

#include "core/base/notice.h"
#include "core/base/settings.h"
#include "core/choice/logit.h"
#include "core/prepare/ledger.h"

namespace tessera {

inline const Param kChoiceSearch{.key = "uplift.search",
                                 .label = "Search",
                                 .help = "The column that says which search each flight was shown in.",
                                 .kind = ParamKind::Column};
inline const Param kChoiceChosen{.key = "uplift.chosen",
                                 .label = "Booked",
                                 .help = "The column that is 1 or yes for the flight that was booked.",
                                 .kind = ParamKind::Column};
inline const Param kChoicePrice{.key = "uplift.price",
                                .label = "Price",
                                .help = "A column, or a formula such as ln(price).",
                                .kind = ParamKind::Column};
inline const Param kChoiceCriteria{
    .key = "uplift.criteria",
    .label = "Convenience",
    .help = "Columns or formulas, one a line, such as the duration and the number of stops.",
    .kind = ParamKind::Lines};
inline const Param kChoiceSegmentBy{.key = "uplift.segment_by",
                                    .label = "Segment searches on",
                                    .help = "Columns that describe the search, and not the flight.",
                                    .kind = ParamKind::Columns,
                                    .unsetLabel = "Automatic"};

/// A file of alternatives, grouped and cleaned.
struct Searches {
    /// Price first. Attributes are divided by their scales.
    ChoiceSets sets;
    Names criteria;
    Eigen::VectorXd scales;
    /// Criteria that say nothing that the others don't.
    Names dropped;
    /// A row for each search: the median or the commonest value of its alternatives, never the booked one's.
    Table traits;
    Ledger ledger;
    Notices notices;
};

Searches groupSearches(const Table& table, const Settings& settings, const RunContext& context);

/// The settings with the columns that the names suggest, where none is given.
Settings withChoiceFields(const Table& table, Settings settings);

}  // namespace tessera
