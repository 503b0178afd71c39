#include "core/study/scoring_model.h"

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/formula/formula.h"

namespace tessera {
namespace {

int placeOfCode(const Names& codes, const std::string& code) {
    const auto found = std::ranges::find(codes, code);
    return found == codes.end() ? kNoLabel : toInt(found - codes.begin());
}

struct Closest {
    std::int32_t first = 0;
    std::int32_t second = kNoLabel;
    float confidence = 1;
};

std::vector<Closest> closestSegments(const StageModel& stage, const Table& inputs, const RunContext& context) {
    const Names codes = stage.distinctCodes();
    std::vector<Closest> closest(inputs.rowCount());
    stage.encoder.encode(inputs, context, [&](Index firstRow, const Eigen::MatrixXd& block, const Blanks& blanks) {
        const Eigen::MatrixXd costs = stage.classifier.costsOf(block, blanks);
        Eigen::MatrixXd distances = Eigen::MatrixXd::Constant(block.rows(), std::ssize(codes), kInfinity);
        const bool givesChances = stage.classifier.kind() == Classifier::Kind::Mixture;
        Eigen::MatrixXd chances = Eigen::MatrixXd::Zero(givesChances ? block.rows() : 0, distances.cols());
        for (int part = 0; part < costs.cols(); ++part) {
            auto merged = distances.col(placeOfCode(codes, stage.codes[part]));
            merged = merged.cwiseMin(costs.col(part));
            if (givesChances)
                chances.col(placeOfCode(codes, stage.codes[part])) += (-costs.col(part)).array().exp().matrix();
        }
        for (Index row = 0; row < block.rows(); ++row) {
            Closest& own = closest[firstRow + row];
            for (int s = 1; s < distances.cols(); ++s) {
                if (distances(row, s) < distances(row, own.first)) {
                    own.second = std::exchange(own.first, s);
                } else if (own.second == kNoLabel || distances(row, s) < distances(row, own.second)) {
                    own.second = s;
                }
            }
            if (givesChances) own.confidence = static_cast<float>(chances(row, own.first));
            if (!givesChances && own.second != kNoLabel)
                own.confidence = static_cast<float>(
                    std::fmax(0, 1 - std::sqrt(distances(row, own.first) / distances(row, own.second))));
        }
    });
    return closest;
}

}  // namespace

bool codeBefore(const std::string& a, const std::string& b) {
    const auto shorterFirst = [](const std::string& x, const std::string& y) {
        return x.size() != y.size() ? x.size() < y.size() : x < y;
    };
    return std::ranges::lexicographical_compare(split(a, '.'), split(b, '.'), shorterFirst);
}

std::string parentOfCode(const std::string& code) {
    return code.substr(0, code.find('.') == std::string::npos ? 0 : code.rfind('.'));
}

int numberOfCode(const std::string& code) {
    return toInt(
        std::clamp(plainNumber(code.substr(code.rfind('.') + 1)).value_or(1), 1.0, toReal(limits::kPoolLabels)));
}

std::string codeWithin(const std::string& parent, int number) {
    return (parent.empty() ? "" : parent + ".") + std::to_string(number);
}

Names StageModel::distinctCodes() const {
    Names distinct = codes;
    std::ranges::sort(distinct, codeBefore);
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    return distinct;
}

Labels StageModel::placesOfClusters() const {
    const Names distinct = distinctCodes();
    Labels places;
    for (const std::string& code : codes) places.push_back(placeOfCode(distinct, code));
    return places;
}

Placement::Placement(Index rows, const Rows& kept)
    : segment(rows, kNoLabel), second(rows, kNoLabel), confidence(rows, 1) {
    for (const auto row : kept) segment[row] = 0;
}

Rows Placement::rowsIn(const std::string& code) const {
    const int place = placeOfCode(codes, code);
    Rows rows;
    for (int row = 0; row < countOf(segment) && place != kNoLabel; ++row) {
        if (segment[row] == place) rows.push_back(row);
    }
    return rows;
}

Labels Placement::apply(const StageModel& stage, const Table& customers, const RunContext& context,
                        const Labels& told) {
    const int parent = placeOfCode(codes, stage.parent);
    Labels places;
    for (const std::string& code : stage.distinctCodes()) {
        if (placeOfCode(codes, code) == kNoLabel) codes.push_back(code);
        places.push_back(placeOfCode(codes, code));
    }
    Rows rows;
    for (int row = 0; row < countOf(segment) && parent != kNoLabel; ++row) {
        if (segment[row] == parent || second[row] == parent) rows.push_back(row);
    }
    const Table inputs = customers.select(stage.encoder.columns());
    const auto closest =
        closestSegments(stage, std::ssize(rows) == inputs.rowCount() ? inputs : inputs.rows(rows), context);
    Labels within(segment.size(), kNoLabel);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto row = rows[i];
        const Closest own = told.empty() || told[row] == kNoLabel ? closest[i] : Closest{told[row]};
        const int runnerUp = own.second == kNoLabel ? kNoLabel : places[own.second];
        if (segment[row] != parent) {
            second[row] = places[own.first] == segment[row] ? runnerUp : places[own.first];
            continue;
        }
        within[row] = own.first;
        segment[row] = places[own.first];
        // The nearer of the borders, this stage's or an earlier one's, sets the confidence.
        if (own.confidence <= confidence[row] || second[row] == segment[row]) {
            confidence[row] = own.confidence;
            second[row] = runnerUp;
        }
    }
    return within;
}

Labels firstRuleOf(const std::vector<RuleSegment>& rules, const Table& customers) {
    Labels first(customers.rowCount(), kNoLabel);
    for (int rule = countOf(rules) - 1; rule >= 0; --rule) {
        const auto holds = whereTrue(rules[rule].formula, customers);
        for (std::size_t row = 0; row < first.size(); ++row) first[row] = holds[row] ? rule : first[row];
    }
    return first;
}

void Placement::apply(const std::vector<RuleSegment>& rules, const Table& customers) {
    if (rules.empty()) return;
    const int firstPlace = countOf(codes);
    for (const RuleSegment& rule : rules) codes.push_back(rule.code);
    const Labels ruled = firstRuleOf(rules, customers);
    for (std::size_t row = 0; row < ruled.size(); ++row) {
        if (ruled[row] == kNoLabel || segment[row] == kNoLabel) continue;
        second[row] = std::exchange(segment[row], firstPlace + ruled[row]);
        confidence[row] = 1;
    }
}

void Placement::settle(const Names& leaves) {
    Labels places;
    for (const std::string& code : std::exchange(codes, leaves)) places.push_back(placeOfCode(leaves, code));
    segment = renumbered(std::move(segment), places);
    second = renumbered(std::move(second), places);
}

}  // namespace tessera
