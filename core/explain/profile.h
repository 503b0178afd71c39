#pragma once

#include "core/base/context.h"
#include "core/base/settings.h"
#include "core/table/table.h"

namespace tessera {

/// A number, a date, or one level of a category, by segment and in real units.
struct Trait {
    enum class Kind : std::uint8_t { Number, Date, Share, Flag };

    struct Figures {
        /// The share that has the level, or the flag.
        double mean = kMissing;
        double median = kMissing;
        /// How far the segment lies from the whole base, in its standard deviations of rank or of share.
        double effect = 0;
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

    std::string title() const { return kind == Kind::Share ? label + ": " + level : label; }
    std::string spelt(double value) const;
    /// 100 where the segment's mean is the base's; kMissing where a ratio says nothing.
    double index(int segment) const;
};

/// Null if the column was not profiled.
const Trait* traitOf(const std::vector<Trait>& traits, std::string_view column);

/// The label given for a column, or else its name with spaces between the words.
std::string labelOf(const std::string& column, const NameMap& labels);

/// Over the rows that have a segment. The first `inputCount` columns are inputs. Nothing is said that rests on too
/// few customers; `people` is as in Customers.
std::vector<Trait> profileSegments(const Table& table, int inputCount, const NameMap& labels, const Labels& segments,
                                   int k, const Labels& people, const RunContext& context);

}  // namespace tessera
