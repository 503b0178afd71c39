#include "core/prepare/encoder.h"

#include <numbers>
#include <set>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/formula/formula.h"

namespace tessera {
namespace {

/// An input's column, ready to be read row by row.
struct BoundInput {
    const Encoding* encoding = nullptr;
    Column column;
    std::span<const double> numbers;
    std::span<const std::int32_t> codes;
    Labels placeOfCode;
    int placeOfMissing = 0;

    BoundInput(const Encoding& input, const Table& table) : encoding(&input), column(table.at(input.column)) {
        if (input.kind == Encoding::Kind::Cyclic)
            column = formulaColumn(input.column, input.cyclicFormula(column.type()), table);
        if (!input.stateColumn.empty()) column = formulaColumn(input.column, input.stateFormula(), table);
        if (input.kind != Encoding::Kind::Category) {
            numbers = column.numbers();
            return;
        }
        Names known;
        for (const std::string& level : input.levels) known.push_back(lowerCase(level));
        const auto placeOf = [&](const std::string& level) {
            return toInt(std::ranges::find(known, lowerCase(level)) - known.begin());
        };
        codes = column.categories().codes;
        for (const std::string& level : column.categories().levels) placeOfCode.push_back(placeOf(level));
        placeOfMissing = placeOf("");
    }

    bool isBlank(Index row) const { return codes.empty() ? std::isnan(numbers[row]) : codes[row] == kNoLabel; }

    void write(Index begin, Eigen::Ref<Eigen::MatrixXd> out) const {
        const Encoding& input = *encoding;
        for (Index row = 0; row < out.rows(); ++row) {
            if (input.kind == Encoding::Kind::Number) {
                out(row, 0) = (input.softened(numbers[begin + row]) - input.centre) * input.scale;
            } else if (input.kind == Encoding::Kind::Category) {
                out(row, codes[begin + row] == kNoLabel ? placeOfMissing : placeOfCode[codes[begin + row]]) =
                    input.scale;
            } else if (const double angle = numbers[begin + row] * (2 * std::numbers::pi / input.period);
                       !std::isnan(angle)) {
                out(row, 0) = std::cos(angle) * input.scale;
                out(row, 1) = std::sin(angle) * input.scale;
            }
        }
    }
};

}  // namespace

std::string Encoding::cyclicFormula(ColumnType type) const {
    if (type == ColumnType::Number) return quotedColumn(column);
    return fmt::format("{}({})", period == 12 ? "month" : "weekday", quotedColumn(column));
}

std::string Encoding::stateFormula() const {
    return fmt::format("if({}, {}, {})", quotedColumn(stateColumn), stateFill, quotedColumn(column));
}

double Encoding::softened(double value) const {
    value = std::clamp(std::isnan(value) ? fill : value, low, high);
    return knee > 0 ? std::asinh(value / knee) : value;
}

Index Encoder::width() const {
    Index sum = 0;
    for (const Encoding& input : inputs) sum += input.width();
    return sum;
}

std::pair<int, int> Encoder::inputAt(int coordinate) const {
    int input = 0;
    for (; coordinate >= inputs[input].width(); ++input) coordinate -= toInt(inputs[input].width());
    return {input, coordinate};
}

Names Encoder::columns() const {
    Names names;
    for (const Encoding& input : inputs) names.push_back(input.column);
    return names;
}

void Encoder::encode(const Table& table, const RunContext& context,
                     const std::function<void(Index, const Eigen::MatrixXd&, const Blanks&)>& onBlock) const {
    std::vector<BoundInput> bound;
    bound.reserve(inputs.size());
    for (const Encoding& input : inputs) bound.emplace_back(input, table);
    Rows withBlanks = allRows(std::ssize(inputs));
    std::erase_if(withBlanks, [&](int i) {
        return inputs[i].scale == 0 || inputs[i].isTickBox() || bound[i].column.missingCount() == 0;
    });
    forBlocks(table.rowCount(), 1024, context, [&](Index begin, Index end) {
        Eigen::MatrixXd block = Eigen::MatrixXd::Zero(end - begin, width());
        Index first = 0;
        for (const BoundInput& input : bound) {
            input.write(begin, block.middleCols(first, input.encoding->width()));
            first += input.encoding->width();
        }
        Blanks blanks = Blanks::Zero(block.rows(), std::ssize(bound));
        for (const auto input : withBlanks) {
            for (Index row = begin; row < end; ++row) blanks(row - begin, input) = bound[input].isBlank(row);
        }
        onBlock(begin, block, blanks);
    });
}

Dataset Encoder::dataset(const Table& table, const RunContext& context) const {
    limits::requireMemory(12 * toReal(table.rowCount()) * toReal(width()), phrase("The study"));
    Dataset data{Points(table.rowCount(), width()), {}, Blanks(table.rowCount(), std::ssize(inputs))};
    Index first = 0;
    for (const Encoding& input : inputs) {
        data.features.push_back({first, input.width(), input.kind == Encoding::Kind::Category, input.ranks});
        first += input.width();
    }
    encode(table, context, [&](Index row, const Eigen::MatrixXd& block, const Blanks& blanks) {
        data.points.middleRows(row, block.rows()) = block.cast<float>();
        data.blanks.middleRows(row, block.rows()) = blanks;
    });
    if (!data.blanks.any()) data.blanks = {};
    return data;
}

Column Encoder::fills(const Table& table, const Schema& schema) const {
    Categories found{Labels(table.rowCount(), kNoLabel), {}};
    for (const Encoding& input : inputs | std::views::reverse) {
        if (input.kind != Encoding::Kind::Number || input.scale == 0 || table.at(input.column).missingCount() == 0)
            continue;
        const auto blanks = schema.blanksIn(table, input.column);
        for (std::size_t row = 0; row < blanks.size(); ++row)
            found.codes[row] = blanks[row] ? countOf(found.levels) : found.codes[row];
        found.levels.push_back(phrase("{} is missing, and was filled with the study's median", input.column));
    }
    return Column::ofCategories("fill", std::move(found));
}

Column Encoder::novelties(const Table& table) const {
    Categories found{Labels(table.rowCount(), kNoLabel), {}};
    for (const Encoding& input : inputs | std::views::reverse) {
        const Column& column = table.at(input.column);
        const int code = countOf(found.levels);
        if (input.kind == Encoding::Kind::Number) {
            found.levels.push_back(phrase("{} is outside the range of the study", input.column));
            const auto values = column.numbers();
            for (std::size_t row = 0; row < values.size(); ++row) {
                if (values[row] < input.seenMin || values[row] > input.seenMax) found.codes[row] = code;
            }
        } else if (input.kind == Encoding::Kind::Category) {
            found.levels.push_back(phrase("{} has a category that the study did not see", input.column));
            std::set<std::string> seen;
            for (const Names* levels : {&input.levels, &input.rareLevels}) {
                for (const std::string& level : *levels) seen.insert(lowerCase(level));
            }
            Labels verdicts;
            for (const std::string& level : column.categories().levels)
                verdicts.push_back(seen.contains(lowerCase(level)) ? kNoLabel : code);
            const Labels unseen = renumbered(column.categories().codes, verdicts);
            for (std::size_t row = 0; row < unseen.size(); ++row) {
                if (unseen[row] != kNoLabel) found.codes[row] = code;
            }
        }
    }
    return Column::ofCategories("flag", std::move(found));
}

}  // namespace tessera
