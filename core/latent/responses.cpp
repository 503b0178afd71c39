#include "core/latent/responses.h"

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/base/statistics.h"

namespace tessera {
namespace {

/// A number with no more values than this is a rating or a count, and each value is an answer.
constexpr int kMostPlainValues = 10;

/// Half way between values, so that rounding moves no row. Bands are about equal by the mean of their share of the
/// rows and their share of the range, which keeps both the bulk and the tails apart.
std::vector<double> bandEdges(const std::vector<double>& sorted) {
    std::vector<std::size_t> starts;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i] > sorted[i - 1]) starts.push_back(i);
    }
    const bool banded = countOf(starts) >= kMostPlainValues;
    std::vector<double> edges;
    std::size_t lastStart = 0;
    int lastBand = 0;
    for (const std::size_t start : starts) {
        const double edge = std::midpoint(sorted[start - 1], sorted[start]);
        const double place =
            (toReal(start) / toReal(sorted.size()) + (edge - sorted.front()) / (sorted.back() - sorted.front())) / 2;
        const int band = std::min(kMostAnswers - 1, toInt(kMostAnswers * place));
        if (banded &&
            (band == lastBand || toInt(std::min(start - lastStart, sorted.size() - start)) < limits::kFewestShown))
            continue;
        edges.push_back(edge);
        lastStart = start;
        lastBand = band;
    }
    return edges;
}

/// Each answer's mean value, standardised over the rows that have one.
Eigen::VectorXf scoresOf(const Labels& answers, int count, const Eigen::VectorXf& values) {
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(count + 1);
    Eigen::ArrayXd sizes = sums;
    for (Index row = 0; row < values.size(); ++row) {
        sums[answers[row]] += values[row];
        ++sizes[answers[row]];
    }
    const Eigen::ArrayXd shares = sizes.tail(count) / sizes.tail(count).sum();
    Eigen::ArrayXd scores = sums.tail(count) / sizes.tail(count);
    scores -= (shares * scores).sum();
    return (scores / std::sqrt((shares * scores.square()).sum())).cast<float>();
}

Item itemOfNumber(const Dataset& data, int input, const Rows& known, bool classical) {
    const int column = toInt(data.features[input].firstColumn);
    const Eigen::VectorXf values = data.points.col(column);
    const Eigen::VectorXd knownValues = values(known).cast<double>();
    Item item{{input}};
    for (const double edge : bandEdges(sortedValues({knownValues.data(), known.size()})))
        item.banding.cuts.push_back({column, edge});
    item.answers = countOf(item.banding.cuts) + 1;
    if (item.answers > (classical ? kMostPlainValues : 1))
        item.scores = scoresOf(item.banding.answersOf(data.points, data.blanks), item.answers, values);
    return item;
}

Item itemOfCategory(const Dataset& data, int input, const Rows& known, bool classical) {
    const FeatureBlock& feature = data.features[input];
    const bool isScale = !classical && !feature.ranks.empty();
    Item item{{input, 0}};
    Eigen::VectorXf values = Eigen::VectorXf::Zero(data.points.rows());
    for (int level = 0; level < feature.columns && item.answers < kMostAnswers; ++level) {
        const int column = toInt(feature.firstColumn) + level;
        const float height = known.empty() ? 0 : data.points.col(column)(known).maxCoeff();
        if (height <= 0 || (isScale && (level >= countOf(feature.ranks) || std::isnan(feature.ranks[level])))) continue;
        item.banding.cuts.push_back({column, height / 2, ++item.answers});
        values += data.points.col(column) / height * static_cast<float>(isScale ? feature.ranks[level] : level);
    }
    if (item.answers > 1 && (isScale || (item.answers == 2 && !classical)))
        item.scores = scoresOf(item.banding.answersOf(data.points, data.blanks), item.answers, values);
    if (!item.scores.allFinite()) item.scores = {};
    return item;
}

/// The four quarters of a circle of hours, weekdays or months.
Item itemOfCircle(const Dataset& data, int input) {
    // Just off the axes, on which some hours and months lie.
    constexpr double kOffAxis = 0.05;
    const int first = toInt(data.features[input].firstColumn);
    const double radius = data.points.middleCols(first, 2).cwiseAbs().maxCoeff();
    return {{input, 1, {{first, kOffAxis * radius, 1}, {first + 1, kOffAxis * radius, 2}}}, radius > 0 ? 4 : 0};
}

}  // namespace

Responses Responses::of(const Dataset& data, bool classical) {
    Responses all;
    for (int input = 0; input < countOf(data.features); ++input) {
        Rows known = allRows(data.points.rows());
        if (data.blanks.size() > 0) std::erase_if(known, [&](int row) { return data.blanks(row, input); });
        const FeatureBlock& feature = data.features[input];
        Item item = feature.categorical    ? itemOfCategory(data, input, known, classical)
                    : feature.columns == 1 ? itemOfNumber(data, input, known, classical)
                                           : itemOfCircle(data, input);
        if (item.answers < 2) continue;
        item.firstCell = all.cellCount();
        all.items.push_back(std::move(item));
    }
    return all.answeredBy(data);
}

Responses Responses::answeredBy(const Dataset& data) const {
    std::vector<Labels> answers;
    std::vector<Seed> hashes(data.points.rows());
    for (const Item& item : items) {
        const Labels& own = answers.emplace_back(item.banding.answersOf(data.points, data.blanks));
        for (std::size_t row = 0; row < hashes.size(); ++row) hashes[row] = deriveSeed(hashes[row], own[row]);
    }
    Responses other{.items = items, .patternOfRow = numberedByAppearance(hashes)};
    other.cells.resize(std::ssize(items), clusterCount(other.patternOfRow));
    for (std::size_t row = 0; row < hashes.size(); ++row) {
        const int pattern = other.patternOfRow[row];
        if (pattern < countOf(other.weights)) {
            ++other.weights[pattern];
            continue;
        }
        other.weights.push_back(1);
        for (int item = 0; item < countOf(items); ++item) {
            other.cells(item, pattern) = items[item].firstCell + answers[item][row];
            if (answers[item][row] == 0) other.blankItems.push_back(item);
        }
        other.blankEnds.push_back(countOf(other.blankItems));
    }
    return other;
}

}  // namespace tessera
