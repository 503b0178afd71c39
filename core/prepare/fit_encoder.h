#pragma once

#include "core/base/notice.h"
#include "core/base/settings.h"
#include "core/prepare/encoder.h"

namespace tessera {

inline const Param kHandWeights{.key = "weights",
                                .label = "Weights by hand",
                                .help = "A factor for an input: 2 doubles its say, and 0 takes it away.",
                                .kind = ParamKind::Map};
inline const Param kTransforms{.key = "transforms",
                               .label = "Logarithms by column",
                               .help = "Overrides the choice of a logarithm for one input.",
                               .kind = ParamKind::Map,
                               .choices = {{"log", "Logarithm"}, {"none", "As it is"}}};

struct EncodingOptions {
    enum class Scaling : std::uint8_t { Standard, Range, None };

    /// The share of rows at each end that caps pull in, where the tail is long; 0 for none.
    double capShare = 0.01;
    /// Takes the logarithm of a skewed number.
    bool logarithms = true;
    Scaling scaling = Scaling::Standard;
    bool entropyWeights = false;
    /// Keeps a rare flag or a small count from lying many deviations out, and reads coded numbers as categories.
    bool balance = true;
};

/// What a study knows of the rows that an encoder is fitted on.
struct StudiedRows {
    const Schema& schema;
    /// As in Customers, for the sample.
    Labels people;
};

/// Fits on `sample`; the range and the categories that count as seen come from `all`. Throws InputError for an input
/// that cannot be used. A study's encoder becomes SQL, so with `studied` it holds nothing that rests on a few
/// customers.
Encoder fitEncoder(const Table& sample, const Table& all, const EncodingOptions& options, const Settings& settings,
                   Notices& notices, const RunContext& context, const StudiedRows* studied = nullptr);

/// Counts the numbers that an encoder of these inputs fills in. It is a warning where a column lacks over 5%.
Notices filledValueNotices(const Table& table, const Names& inputs, const Rows& rows, const Schema& schema,
                           const Settings& settings);

}  // namespace tessera
