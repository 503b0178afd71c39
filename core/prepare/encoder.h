#pragma once

#include "core/base/context.h"
#include "core/numeric/points.h"
#include "core/schema/schema.h"

namespace tessera {

/// How one input becomes coordinates. It is fitted once, and then frozen.
struct Encoding {
    enum class Kind : std::uint8_t { Number, Category, Cyclic };

    std::string column;
    Kind kind = Kind::Number;
    /// A number is filled, capped, softened, centred and scaled, in that order.
    double fill = 0;
    /// Where this flag, which is an input too, is set, a missing number counts as `stateFill` instead. Empty for none.
    std::string stateColumn;
    double stateFill = 0;
    double low = -kInfinity;
    double high = kInfinity;
    /// asinh(x / knee) is a logarithm that survives zero and refunds. 0 for none.
    double knee = 0;
    double centre = 0;
    /// Includes the weight.
    double scale = 1;
    double weight = 1;
    /// A category has a coordinate for each of these, in lower case, and one for all the rest.
    Names levels;
    /// The rest of those that were seen.
    Names rareLevels;
    /// Where the levels form a scale, each one's place on it; missing for an answer such as "don't know".
    std::vector<double> ranks;
    /// A cyclic value is a point on a circle, and a missing one is its centre.
    double period = 0;
    double seenMin = kMissing;
    double seenMax = kMissing;

    Index width() const { return kind == Kind::Number ? 1 : kind == Kind::Cyclic ? 2 : std::ssize(levels) + 1; }
    /// One word or nothing, so that a blank is an answer too.
    bool isTickBox() const { return levels.size() == 2 && rareLevels.empty() && std::ranges::count(levels, "") > 0; }
    /// The formula that gives a cyclic value from a column of this type.
    std::string cyclicFormula(ColumnType type) const;
    /// The formula that gives a number with its state filled in.
    std::string stateFormula() const;
    double softened(double value) const;
};

struct Encoder {
    std::vector<Encoding> inputs;

    Index width() const;
    Names columns() const;
    /// The place of a coordinate's input, and its own place within that.
    std::pair<int, int> inputAt(int coordinate) const;
    /// Calls back, from any thread, with the coordinates of each block of rows.
    void encode(const Table& table, const RunContext& context,
                const std::function<void(Index firstRow, const Eigen::MatrixXd&, const Blanks&)>& onBlock) const;
    Dataset dataset(const Table& table, const RunContext& context) const;
    /// For each row, the first number that had to be filled in.
    Column fills(const Table& table, const Schema& schema) const;
    /// For each row, what it has that the fitted rows did not: an unseen category, or a number beyond their range.
    Column novelties(const Table& table) const;
};

}  // namespace tessera
