#pragma once

#include "core/base/context.h"
#include "core/base/settings.h"
#include "core/explain/column_label.h"
#include "core/table/table.h"

namespace tessera {

/// A number, a date, or one level of a category, by segment and in real units.
struct Trait {
    enum class Kind : std::uint8_t { Number, Date, Share, Flag };

    /// The shares of a segment's members by where their number lies among everyone's. Only a fresh profile has them.
    struct Standing {
        double lowestQuarter = 0;
        double belowMedian = 0;
        double middleHalf = 0;
        double aboveMedian = 0;
        double highestQuarter = 0;
        double zero = 0;
        double positive = 0;
        /// Exactly at the segment's own median.
        double typical = 0;
    };
    struct Figures {
        /// The share that has the level, or the flag.
        double mean = kMissing;
        double median = kMissing;
        /// How far the segment lies from the whole base, in its standard deviations of rank or of share.
        double effect = 0;
        bool couldBeChance = false;
        Standing standing;
    };

    std::string column;
    /// The column in words.
    std::string label;
    std::string level;
    Kind kind = Kind::Number;
    bool input = false;
    Figures base;
    std::vector<Figures> segments;
    /// Of the base, for a number.
    double deviation = kMissing;
    /// A currency or another unit; may be empty.
    std::string unit;

    std::string title() const { return kind == Kind::Share ? label + ": " + level : label; }
    bool isShare() const { return kind == Kind::Share || kind == Kind::Flag; }
    /// A share of the members, or their own shares or chances.
    bool readsAsPercent() const;
    std::string spelt(double value) const;
    /// 100 where the segment's mean is the base's; kMissing where a ratio says nothing.
    double index(int segment) const;
};

/// Null if the column was not profiled.
const Trait* traitOf(const std::vector<Trait>& traits, std::string_view column);

/// Over the rows that have a segment. The first `inputCount` columns are inputs. Nothing is said that rests on too
/// few customers; `people` is as in Customers.
std::vector<Trait> profileSegments(const Table& table, int inputCount, const NameMap& labels, const Labels& segments,
                                   int k, const Labels& people, const RunContext& context);

}  // namespace tessera
