#pragma once

#include "core/base/notice.h"
#include "core/base/settings.h"
#include "core/prepare/encoder.h"

namespace tessera {

inline const Param kKinds{
    .key = "kinds",
    .label = "Kinds of input",
    .help = "How an input is compared: a store number is a category, and Sunday lies next to Monday.",
    .kind = ParamKind::Map,
    .choices = {{"number", "Number"},
                {"category", "Category"},
                {"weekday", "Day of the week"},
                {"month", "Month"},
                {"hour", "Hour of the day"}}};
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

/// The key in kKinds that a column is compared as.
std::string kindOfInput(const Column& column, const Settings& settings, bool guessFromName = true);

/// Fits on `sample`; the range and the categories that count as seen come from `all`. Throws InputError for an input
/// that cannot be used.
Encoder fitEncoder(const Table& sample, const Table& all, const EncodingOptions& options, const Settings& settings,
                   Notices& notices, const RunContext& context);

/// Counts the numbers that an encoder of these inputs fills in. It is a warning where a column lacks over 5%.
Notices filledValueNotices(const Table& inputs, const Rows& rows, const Settings& settings);

}  // namespace tessera
