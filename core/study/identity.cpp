#include "core/study/identity.h"

#include <algorithm>
#include <cmath>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/evaluate/agreement.h"
#include "core/numeric/assignment.h"
#include "core/numeric/nearest.h"

namespace tessera {
namespace {

/// The sample is in random order, so its first rows stand for it.
constexpr Index kComparedRows = 20'000;
/// Two clusters are one segment if they share this much of their joint members.
constexpr double kSameMembers = 0.5;
constexpr int kProfiledCoordinates = 24;
const std::string kShare = "share";

Rows comparedRows(const Stage& stage) {
    const Rows& sample = stage.fit->sample;
    return {sample.begin(), sample.begin() + std::min(kComparedRows, std::ssize(sample))};
}

Labels comparedLabels(const Stage& stage) {
    const Labels& labels = stage.adoption->shown.labels;
    return {labels.begin(), labels.begin() + std::min(kComparedRows, std::ssize(labels))};
}

Dataset dataOf(const Encoder& encoder, const Table& customers, const Rows& rows, const RunContext& context) {
    return encoder.dataset(customers.select(encoder.columns()).rows(rows), context);
}

/// `likeness` has a row for each earlier cluster and a column for each fresh one, and is 0 where they are not the same.
Matches bestMatches(const Names& codes, const Eigen::MatrixXd& likeness) {
    const Labels partners = bestMatching(likeness);
    Matches matches;
    for (int earlier = 0; earlier < countOf(codes); ++earlier)
        matches[codes[earlier]] =
            partners[earlier] != kNoLabel && likeness(earlier, partners[earlier]) > 0 ? partners[earlier] : kNoLabel;
    return matches;
}

std::map<std::string, double> figuresIn(const std::string& text) {
    std::map<std::string, double> figures;
    for (const std::string& entry : split(text, ';')) {
        const std::size_t equals = std::min(entry.rfind('='), entry.size() - 1);
        figures[std::string(trimmed(entry.substr(0, equals)))] =
            plainNumber(entry.substr(equals + 1)).value_or(kMissing);
    }
    return figures;
}

/// Over the coordinates that both have.
double distanceBetween(const Eigen::RowVectorXd& a, const Eigen::RowVectorXd& b) {
    return (a - b).unaryExpr([](double step) { return std::isnan(step) ? 0 : step; }).norm();
}

}  // namespace

Matches matchByMembers(const Stage& fresh, const Stage& earlier, const Table& earlierCustomers,
                       const RunContext& context) {
    const StageModel& model = earlier.model;
    const Eigen::MatrixXd shared = jaccard(contingency(
        model.classifier.assign(dataOf(model.encoder, earlierCustomers, comparedRows(fresh), context), context),
        comparedLabels(fresh)));
    Eigen::MatrixXd likeness = Eigen::MatrixXd::Zero(countOf(earlier.clusterCodes), fresh.adoption->shown.k);
    likeness.topLeftCorner(shared.rows(), shared.cols()) = (shared.array() >= kSameMembers).select(shared, 0);
    return bestMatches(earlier.clusterCodes, likeness);
}

Profiles::Profiles(const Stage& stage, const Table& customers, const RunContext& context) {
    const Encoder& encoder = stage.fit->encoder;
    const Labels labels = comparedLabels(stage);
    const int k = stage.adoption->shown.k;
    const Eigen::MatrixXd centres =
        clusterMeans(dataOf(encoder, customers, comparedRows(stage), context).points, labels, k).cast<double>();
    for (const Encoding& input : encoder.inputs) {
        const std::string column = lowerCase(input.column);
        for (Index part = 0; part < input.width(); ++part) {
            const std::string name = input.kind == Encoding::Kind::Number ? fmt::format("[{}]", column)
                                     : part < std::ssize(input.levels)
                                         ? fmt::format("[{}] {}", column, input.levels[part])
                                         : fmt::format("[{}] #{}", column, part - std::ssize(input.levels));
            coordinates_.push_back({std::string(trimmed(replaced(name, ";", ","))), &input});
        }
    }
    centres_ = centres;
    sizes_ = clusterSizes(labels);
    sizes_.resize(k);
    rows_ = std::ssize(labels);
}

std::string Profiles::textOf(int cluster) const {
    Names entries{fmt::format("{}={:.6g}", kShare, toReal(sizes_[cluster]) / toReal(rows_))};
    const Eigen::RowVectorXd spreads = centres_.colwise().maxCoeff() - centres_.colwise().minCoeff();
    for (const auto c : orderBy(spreads.size(), [&](int i) { return -spreads[i]; })) {
        const Encoding& input = *coordinates_[c].input;
        if (sizes_[cluster] < limits::kFewestShown || countOf(entries) > kProfiledCoordinates || input.scale == 0)
            continue;
        double value = centres_(cluster, c) / input.scale;
        if (input.kind == Encoding::Kind::Number)
            value = input.knee > 0 ? input.knee * std::sinh(value + input.centre) : value + input.centre;
        entries.push_back(fmt::format("{}={:.9g}", coordinates_[c].name, value));
    }
    return join(entries, "; ");
}

Eigen::RowVectorXd Profiles::pointOf(const std::string& text) const {
    const auto figures = figuresIn(text);
    Eigen::RowVectorXd point = Eigen::RowVectorXd::Constant(centres_.cols(), kMissing);
    for (Index c = 0; c < point.size(); ++c) {
        const auto figure = figures.find(coordinates_[c].name);
        if (figure == figures.end()) continue;
        const Encoding& input = *coordinates_[c].input;
        point[c] =
            (input.kind == Encoding::Kind::Number ? input.softened(figure->second) - input.centre : figure->second) *
            input.scale;
    }
    return point;
}

Matches Profiles::match(const NameMap& earlier) const {
    Names codes;
    std::vector<Eigen::RowVectorXd> points;
    for (const auto& [code, text] : earlier) {
        codes.push_back(code);
        points.push_back(pointOf(text));
    }
    Eigen::MatrixXd likeness = Eigen::MatrixXd::Zero(countOf(codes), centres_.rows());
    for (int before = 0; before < countOf(codes); ++before) {
        const std::string& text = earlier.at(codes[before]);
        auto figures = figuresIn(text);
        const auto known = points[before].size() - points[before].array().isNaN().count();
        // A segment is the same while it lies clearly nearer to where it was than to where any other was.
        double reach = kInfinity;
        for (int other = 0; other < countOf(codes); ++other) {
            if (other != before && !points[other].array().isNaN().all())
                reach = std::min(reach, distanceBetween(points[before], points[other]) / 2);
        }
        for (int cluster = 0; cluster < centres_.rows(); ++cluster) {
            const double growth = toReal(sizes_[cluster]) / toReal(rows_) / figures[kShare];
            const double distance = distanceBetween(points[before], centres_.row(cluster));
            const bool comparable = known > 0 && 3 * known >= 2 * (std::ssize(figures) - 1) && growth > kSameMembers &&
                                    growth < 1 / kSameMembers;
            likeness(before, cluster) = textOf(cluster) == text          ? 2
                                        : comparable && distance < reach ? 1 / (1 + distance)
                                                                         : 0;
        }
    }
    return bestMatches(codes, likeness);
}

Names codesAfter(const Matches& matches, int count, const std::string& parent) {
    Names codes(count);
    for (const auto& [code, cluster] : matches) {
        if (cluster != kNoLabel) codes[cluster] = code;
    }
    int number = 0;
    for (std::string& code : codes) {
        while (code.empty()) {
            const std::string next = codeWithin(parent, ++number);
            if (std::ranges::count(codes, next) == 0) code = next;
        }
    }
    return codes;
}

}  // namespace tessera
