#include "core/prepare/fit_encoder.h"

#include <map>
#include <ranges>

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"
#include "core/prepare/entropy_weights.h"
#include "core/schema/column_summary.h"
#include "core/schema/guess.h"
#include "core/schema/scales.h"

namespace tessera {
namespace {

// Splitting a standardised bell curve in two removes 64% of its variance, and so does splitting an even yes-or-no
// whose values lie 1.6 apart. A step slightly below that keeps categories from deciding every split.
constexpr double kCategoryStep = 1.5;
constexpr double kCircleRadius = 0.7;
constexpr int kEncodedLevels = 15;

void chooseCaps(Encoding& input, const std::vector<double>& sorted, double share) {
    const auto trim = static_cast<std::size_t>(std::ceil(share * toReal(sorted.size())));
    if (share == 0 || sorted.size() < 10 || 2 * trim >= sorted.size()) return;
    const double low = sorted[trim];
    const double high = sorted[sorted.size() - 1 - trim];
    // A tail that ends about where a bell curve's would is left alone.
    const double slack = high > low ? (high - low) / 2 : sorted.back() - sorted.front();
    input.low = sorted.front() < low - slack ? low : sorted.front() - slack;
    input.high = sorted.back() > high + slack ? high : sorted.back() + slack;
}

double kneeFor(const std::vector<double>& sorted) {
    std::vector<double> sizes;
    for (const double value : sorted) {
        if (value != 0) sizes.push_back(std::abs(value));
    }
    if (sorted.front() < 0) std::ranges::sort(sizes);
    return sizes.empty() ? 0 : quantile(sizes, quantile(sorted, 0.2) < 0 ? 0.75 : 0.25);
}

void fitNumber(Encoding& input, const Column& column, const EncodingOptions& options, const std::string& transform) {
    std::vector<double> values = sortedValues(column.numbers());
    if (values.empty()) {
        input.scale = 0;
        return;
    }
    input.fill = quantile(values, 0.5);
    chooseCaps(input, values, options.capShare);
    if (std::max(std::abs(input.softened(values.front())), std::abs(input.softened(values.back()))) >
        limits::kMagnitude) {
        throw InputError(
            phrase("The column \"{}\" has values beyond the limit of 1e100. Rescale it, or leave those rows out.",
                   input.column),
            "limit");
    }
    std::vector<double> steps = values;
    steps.erase(std::ranges::unique(steps).begin(), steps.end());
    const auto soften = [&] {
        std::vector<double> soft(values.size());
        std::ranges::transform(values, soft.begin(), [&](double value) { return input.softened(value); });
        return momentsOf(soft);
    };
    Moments moments = soften();
    const bool skewed =
        options.logarithms && moments.skewness > 1 && steps.size() > 10 && column.type() == ColumnType::Number;
    if (transform == "log" || (skewed && transform.empty())) {
        input.knee = kneeFor(values);
        moments = soften();
    }
    input.centre = moments.mean;
    if (options.scaling == EncodingOptions::Scaling::None) return;
    const double spread =
        options.scaling == EncodingOptions::Scaling::Range ? (moments.max - moments.min) / 4 : moments.deviation;
    input.scale = spread > 1e-305 ? 1 / spread : 0;
    if (options.balance && steps.size() <= 10 && input.scale > 0) {
        input.scale = std::min(input.scale, kCategoryStep * toReal(steps.size() - 1) / (moments.max - moments.min));
    }
}

/// "Never" lies at an end of its column, and not in the middle.
void placeState(Encoding& input, const Table& sample, const Schema& schema) {
    const ColumnSchema* column = schema.find(input.column);
    for (const State& state : column ? column->states : std::vector<State>()) {
        if (state.place == State::Place::Middle || sample.find(column->flagOf(state)) == nullptr) continue;
        input.stateColumn = column->flagOf(state);
        input.stateFill = quantile(sortedValues(sample.at(input.column).numbers()),
                                   state.place == State::Place::Lowest ? 0.01 : 0.99);
        return;
    }
}

void fitCategory(Encoding& input, const Column& sample, const Column& all, const StudiedRows* studied) {
    if (std::ssize(all.categories().levels) > limits::kCategories) {
        throw InputError(phrase("The column \"{}\" has more categories than the limit of {}. Leave it out.",
                                input.column, grouped(limits::kCategories)),
                         "limit");
    }
    // Letter case does not make a category.
    std::map<std::string, Index> counts{{"", sample.missingCount()}};
    const Column texts = sample.inOneSpelling();
    for (const LevelCount& level : studied ? shownLevels(texts.categories(), kEncodedLevels, studied->people)
                                           : commonLevels(texts.categories(), kEncodedLevels))
        counts[lowerCase(level.level)] += level.count;
    std::vector<std::pair<Index, std::string>> ranked;
    for (const auto& [level, count] : counts) {
        if (count > 0) ranked.emplace_back(-count, level);
    }
    std::ranges::sort(ranked);
    for (const auto& [count, level] : ranked | std::views::take(kEncodedLevels)) input.levels.push_back(level);
    for (const std::string& level : all.categories().levels) {
        if (std::ranges::find(input.levels, lowerCase(level)) == input.levels.end())
            input.rareLevels.push_back(lowerCase(level));
    }
    std::ranges::sort(input.rareLevels);
    input.scale = texts.categories().levels.size() + toInt(sample.missingCount() > 0) > 1 && !ranked.empty()
                      ? kCategoryStep / std::numbers::sqrt2
                      : 0;
}

/// Text that is all different is a column of numbers gone wrong, or free text; neither can group anyone.
void requireCategories(const Column& column) {
    const Names& levels = column.categories().levels;
    const auto numbers =
        std::ranges::count_if(levels, [](const std::string& level) { return plainNumber(level).has_value(); });
    const bool unique = levels.size() > 20 && 2 * std::ssize(levels) > column.size();
    if (unique || (numbers >= 3 && numbers < std::ssize(levels) &&
                   (levels.size() > 12 || 2 * std::ssize(levels) > column.size())))
        column.numbers();
}

void weigh(Encoder& encoder, const Table& sample, const EncodingOptions& options, const Settings& settings,
           Notices& notices) {
    std::vector<Encoding*> numbers;
    std::vector<std::vector<double>> columns;
    for (Encoding& input : encoder.inputs) {
        if (!options.entropyWeights || input.kind != Encoding::Kind::Number) continue;
        numbers.push_back(&input);
        auto& values = columns.emplace_back();
        for (const double value : sample.at(input.column).numbers()) values.push_back(input.softened(value));
    }
    const auto byEntropy = entropyWeights(columns);
    for (Encoding& input : encoder.inputs) input.weight = numbers.empty() ? 1 : 1 / toReal(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i]->weight = byEntropy[i];
    double total = 0;
    for (Encoding& input : encoder.inputs) {
        const std::string text = settings.entry(kHandWeights, input.column);
        const double factor = text.empty() ? 1 : plainNumber(text).value_or(-1);
        if (factor < 0 || factor > 1000)
            throw InputError(
                phrase("The weight of {} must be a number from 0 to 1000, not \"{}\".", input.column, text),
                "bad-setting", {{phrase("Correct it"), kHandWeights.key + "." + input.column}});
        input.weight *= input.scale > 0 ? factor : 0;
        input.scale *= input.weight;
        total += input.weight;
    }
    if (total == 0)
        throw InputError(phrase("The rows do not differ in {}, so they cannot be divided. Choose other columns.",
                                join(encoder.columns())),
                         "no-inputs", {{phrase("Choose the columns"), kInputs.key}});
    for (Encoding& input : encoder.inputs) {
        input.weight /= total;
        if (encoder.inputs.size() > 2 && input.weight > 0.6 && !numbers.empty()) {
            notices.push_back(
                {Notice::Level::Warning,
                 Notice::Topic::Prepare,
                 phrase("{} dominates: it has {} of the weight, so the segments will mostly be its levels. Equal "
                        "weights give the other features a say.",
                        input.column, percent(input.weight, 0)),
                 "dominant-input",
                 {{phrase("Use equal weights"), "prepare.weights", "equal"}}});
        }
    }
}

/// Unscaled values can lie beyond what the kernels' floats can square. One factor for all changes no segment.
void bringWithinFloats(Encoder& encoder, const Table& sample) {
    double extent = 0;
    for (const Encoding& input : encoder.inputs) {
        double reach = 1;
        if (input.kind == Encoding::Kind::Number && input.scale > 0) {
            const Moments moments = momentsOf(sample.at(input.column).numbers());
            reach = input.softened(moments.max) - input.softened(moments.min);
        }
        extent = std::max(extent, reach * input.scale);
    }
    if (extent < 1e-305 || (extent > 1e-6 && extent < 1e12)) return;
    for (Encoding& input : encoder.inputs) input.scale = std::ldexp(input.scale, -std::ilogb(extent));
}

}  // namespace

Notices filledValueNotices(const Table& table, const Names& inputs, const Rows& rows, const Schema& schema,
                           const Settings& settings) {
    Names counts;
    Index most = 0;
    for (const std::string& name : inputs) {
        const Column& column = table.at(name);
        if (!column.holdsValues() || column.missingCount() == 0 || kindOfInput(column, settings) != InputKind::Number)
            continue;
        const auto blanks = schema.blanksIn(table, name);
        const Index missing = std::ranges::count_if(rows, [&](int row) { return blanks[row]; });
        if (missing > 0) counts.push_back(fmt::format("{} ({})", column.name(), grouped(toReal(missing))));
        most = std::max(most, missing);
    }
    if (counts.empty()) return {};
    return {{20 * most > std::ssize(rows) ? Notice::Level::Warning : Notice::Level::Info,
             Notice::Topic::Prepare,
             phrase("Missing values count as their column's median in: {}.", shortened(join(counts), 300)),
             "filled-values",
             {{phrase("Leave those rows out"), "prepare.missing", "exclude"}}}};
}

Encoder fitEncoder(const Table& sample, const Table& all, const EncodingOptions& options, const Settings& settings,
                   Notices& notices, const RunContext& context, const StudiedRows* studied) {
    if (countOf(sample.columns()) > limits::kInputs) {
        throw InputError(phrase("There are {} inputs; the limit is {}. Choose fewer columns.", sample.columns().size(),
                                limits::kInputs),
                         "limit");
    }
    Encoder encoder{parallelMap(std::ssize(sample.columns()), context, [&](Index i) {
        const Column& column = sample.columns()[i];
        Encoding input{.column = column.name()};
        const InputKind kind = kindOfInput(column, settings, options.balance);
        if (kind == InputKind::Number) {
            if (studied && column.size() - column.missingCount() < limits::kFewestShown) {
                input.scale = 0;
                return input;
            }
            fitNumber(input, column, options, settings.entry(kTransforms, column.name()));
            if (studied) placeState(input, sample, studied->schema);
            const Moments seen = momentsOf(all.columns()[i].numbers());
            input.seenMin = seen.min;
            input.seenMax = seen.max;
        } else if (kind == InputKind::Category) {
            if (settings.entry(kKinds, column.name()).empty() && column.type() == ColumnType::Text)
                requireCategories(column);
            input.kind = Encoding::Kind::Category;
            fitCategory(input, column, all.columns()[i], studied);
            if (settings.entry(kKinds, column.name()).empty() && column.type() == ColumnType::Text)
                input.ranks = ranksOnScale(input.levels);
        } else {
            input.kind = Encoding::Kind::Cyclic;
            input.period = kind == InputKind::Weekday ? 7 : kind == InputKind::Month ? 12 : 24;
            input.scale = kCircleRadius;
        }
        return input;
    })};
    weigh(encoder, sample, options, settings, notices);
    bringWithinFloats(encoder, sample);
    return encoder;
}

}  // namespace tessera
