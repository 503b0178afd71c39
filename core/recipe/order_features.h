#pragma once

#include "core/forecast/forecast.h"
#include "core/recipe/line_columns.h"
#include "core/recipe/preset.h"

namespace tessera {

// Columns of the customers, beside those of a forecast.
/// The usual days between the customer's purchases; blank for one who bought once.
inline const std::string kRhythmColumn = "rhythm";
/// The days since their last purchase, over the wait that is usual for them.
inline const std::string kLatenessColumn = "lateness";
inline const std::string kGrowthColumn = "growth";
inline const std::string kAverageOrderColumn = "average_order";
/// What they spent after the as-of date.
inline const std::string kNextSpendColumn = "next_spend";
/// Ten times the fifth in recency, plus the fifth in orders; 55 is best.
inline const std::string kRfmCellColumn = "rfm_cell";

/// For a study whose goal is the next period's spend, that period; otherwise 0.
double daysHeldBack(const Column& dates, const Settings& recipe);
/// The kept lines, day by day.
/// With `places`, only of the customers who have one, and under that number.
History historyOfLines(const Passage::Lines& lines, const Labels& places = {});

/// Everything that order lines say of a customer beyond R, F and M.
class OrderFeatures {
public:
    OrderFeatures(Plan& plan, Fitting& fitting, const OrderFields& fields, const Settings& recipe);

    /// Before the lines are added up, and after.
    void addMeasures(Aggregate& customers);
    void addFormulas();

private:
    void describeBy(const std::string& name, const std::string& label);
    void derive(const std::string& name, const std::string& label, const std::string& formula);
    void addShares(Aggregate& customers);
    void addForecast();
    void addRfmCell();
    std::vector<double> keptValuesOf(const std::string& column) const;

    Plan& plan_;
    Fitting& fit_;
    const Settings& recipe_;
    LineColumns columns_;
    double days_ = 0;
    /// Each share's name, and that of the spend that it is of.
    NameMap shares_;
};

}  // namespace tessera
