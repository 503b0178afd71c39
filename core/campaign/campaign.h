#pragma once

#include "core/campaign/customer_columns.h"

namespace tessera {

/// Whom to contact.
struct Campaign {
    /// The customers, in the order of their rank, or else of the file.
    Rows rows;
    /// Beside each, the figure that ranked them; empty without one.
    std::vector<double> ranks;
    /// Beside each, whether they are held out; empty without a hold-out.
    std::vector<bool> heldOut;
    /// How many passed the filter, before the cap.
    Index eligible = 0;

    /// The smallest differences between the two groups that a test at 5% finds four times in five.
    struct Sensitivity {
        /// The rate at which the first is reckoned.
        double baseRate = kMissing;
        double rate = kMissing;
        /// In value for each customer.
        double value = kMissing;
    };
    Sensitivity sensitivity;

    /// The list also says how sure each segment is, and why a customer has none.
    bool explains = false;

    Index controls() const { return std::ranges::count(heldOut, true); }
};

/// By the `campaign.*` settings and the seed. Throws InputError for an unknown segment or a bad formula.
Campaign planCampaign(const Study& study, const Table& own, const Settings& settings, const RunContext& context);
/// The customers' `own` columns, then `segment`, `segment_name`, and with a hold-out `group`.
Table campaignTable(const Study& study, const Table& own, const Campaign& campaign, ListFormat format);

}  // namespace tessera
