#pragma once

#include "core/table/table.h"

namespace tessera {

/// An input's distribution, kept so that later files can be compared with it.
struct Distribution {
    std::string column;
    /// The upper ends of a number's bins, or a category's commonest levels. A last bin holds the rest.
    std::vector<double> tops;
    Names levels;
    /// By bin, and last the missing.
    std::vector<double> counts;
    double sum = 0;

    /// Bins that suit the sample, with nothing counted yet.
    static Distribution binsFor(const Column& sample);
    Distribution emptied() const;
    void add(const Column& values, const Rows& rows);
    double mean() const;
};

/// The population stability index: under 0.1 is no change to speak of, and over 0.25 a large one.
double populationShift(const Distribution& before, const Distribution& after);

}  // namespace tessera
