#include "core/predict/cuts.h"

#include "core/base/parallel.h"
#include "core/explain/conditions.h"
#include "core/explain/profile.h"

namespace tessera {
namespace {

/// A cut lies this share of the coordinate's extent below its round value, so that a customer with just that value
/// passes it in floats, in doubles and in any database.
constexpr double kBelowRoundValue = 1e-6;

Cuts::Feature cutsOfNumber(const Encoding& input, const Column& column, int place, const Points& points) {
    const auto coordinates = points.col(place);
    const double lowest = coordinates.minCoeff();
    const double margin = kBelowRoundValue * coordinates.cwiseAbs().maxCoeff();
    Cuts::Feature feature;
    const auto numbers = column.numbers();
    for (const double round : roundThresholds({numbers.begin(), numbers.end()}, column.type() == ColumnType::Date)) {
        const double threshold = (input.softened(round) - input.centre) * input.scale - margin;
        if (threshold > lowest && round <= input.high) feature.cuts.push_back({0, place, threshold, round});
    }
    return feature;
}

Cuts::Feature cutsOfCircle(const Encoding& input, int place) {
    // None is the sine or cosine of a whole hour, weekday or month.
    constexpr std::array kShares{-0.95, -0.8, -0.55, -0.3, -0.1, 0.1, 0.3, 0.55, 0.8, 0.95};
    Cuts::Feature feature{.speakable = false};
    for (const double share : kShares) feature.cuts.push_back({0, place, share * input.scale});
    return feature;
}

/// The encoder holds levels in lower case.
std::string asSpelt(const Column& column, const std::string& level) {
    const Names& levels = column.categories().levels;
    const auto found = std::ranges::find(levels, level, lowerCase);
    return found == levels.end() ? level : *found;
}

/// A later turn on the same input says all that this one does.
bool isImplied(const Tree::Turn& turn, std::span<const Tree::Turn> later, const Encoder& encoder) {
    const int input = encoder.inputAt(turn.split.column).first;
    return std::ranges::any_of(later, [&](const Tree::Turn& other) {
        return encoder.inputAt(other.split.column).first == input &&
               (encoder.inputs[input].kind == Encoding::Kind::Category ? other.reaches : other.reaches == turn.reaches);
    });
}

}  // namespace

Cuts Cuts::of(const Encoder& encoder, const Table& inputs, const Points& points, const RunContext& context) {
    std::vector<int> firstColumns{0};
    for (const Encoding& input : encoder.inputs) firstColumns.push_back(firstColumns.back() + toInt(input.width()));
    const auto byInput = parallelMap(std::ssize(encoder.inputs), context, [&](Index i) -> std::vector<Feature> {
        const Encoding& input = encoder.inputs[i];
        const int first = firstColumns[i];
        if (input.scale == 0) return {};
        if (input.kind == Encoding::Kind::Number) return {cutsOfNumber(input, inputs.at(input.column), first, points)};
        if (input.kind == Encoding::Kind::Cyclic) return {cutsOfCircle(input, first), cutsOfCircle(input, first + 1)};
        Feature feature{.categorical = true};
        for (int level = 0; level < countOf(input.levels); ++level)
            feature.cuts.push_back({0, first + level, input.scale / 2});
        return {feature};
    });

    Cuts all;
    for (const auto& features : byInput)
        std::ranges::copy_if(features, std::back_inserter(all.features),
                             [](const Feature& feature) { return !feature.cuts.empty(); });
    Eigen::MatrixX<std::uint8_t> byColumn(points.rows(), all.features.size());
    parallelFor(byColumn.cols(), context, [&](Index f) {
        const Feature& feature = all.features[f];
        Eigen::ArrayXi bins = Eigen::ArrayXi::Constant(points.rows(), feature.categorical ? countOf(feature.cuts) : 0);
        for (int cut = 0; cut < countOf(feature.cuts); ++cut) {
            const float* values = points.col(feature.cuts[cut].column).data();
            const auto threshold = static_cast<float>(feature.cuts[cut].threshold);
            const int step = feature.categorical ? cut - countOf(feature.cuts) : 1;
            for (Index row = 0; row < bins.size(); ++row) bins[row] += values[row] >= threshold ? step : 0;
        }
        byColumn.col(f) = bins.cast<std::uint8_t>();
    });
    all.bins = byColumn.transpose();
    return all;
}

std::string leafInWords(const Tree& tree, int leaf, const Encoder& encoder, const Table& customers,
                        const NameMap& labels) {
    const auto path = tree.pathTo(leaf);
    Names conditions;
    for (std::size_t step = 0; step < path.size(); ++step) {
        const Tree::Turn& turn = path[step];
        if (isImplied(turn, std::span(path).subspan(step + 1), encoder)) continue;
        const auto [place, level] = encoder.inputAt(turn.split.column);
        const Encoding* input = &encoder.inputs[place];
        const Column& column = customers.at(input->column);
        const std::string label = uncapitalised(labelOf(input->column, labels));
        if (input->kind == Encoding::Kind::Category) {
            conditions.push_back(levelInWords(label, column, asSpelt(column, input->levels[level]), turn.reaches));
            continue;
        }
        const bool takesBlanks = column.missingCount() > 0 && (input->fill >= turn.split.spoken) == turn.reaches;
        const std::string condition = thresholdInWords(label, column, turn.split.spoken, turn.reaches);
        conditions.push_back(takesBlanks ? phrase("{} (or blank)", condition) : condition);
    }
    return join(conditions, phrase(" and "));
}

}  // namespace tessera
