#include "core/table/column.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/base/error.h"
#include "core/base/labels.h"
#include "core/base/lazy.h"
#include "core/base/limits.h"
#include "core/table/dictionary.h"

namespace tessera {
namespace {

template <class Value>
std::vector<Value> pick(const std::vector<Value>& values, std::span<const std::int32_t> rows, Value missing) {
    std::vector<Value> picked(rows.size());
    std::ranges::transform(rows, picked.begin(), [&](std::int32_t row) { return row < 0 ? missing : values[row]; });
    return picked;
}

/// Without the levels that no longer occur.
Categories pick(const Categories& all, std::span<const std::int32_t> rows) {
    Categories picked{pick(all.codes, rows, kNoLabel), {}};
    Labels codes(all.levels.size(), kNoLabel);
    for (auto& code : picked.codes) {
        if (code == kNoLabel) continue;
        if (codes[code] == kNoLabel) {
            codes[code] = countOf(picked.levels);
            picked.levels.push_back(all.levels[code]);
        }
        code = codes[code];
    }
    return picked;
}

/// Equal values get one code, in the order of their first rows.
Labels codesOfValues(const std::vector<double>& values) {
    double lowest = kInfinity;
    double highest = -kInfinity;
    bool whole = true;
    for (const double value : values) {
        if (std::isnan(value)) continue;
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
        whole = whole && std::abs(value) < 0x1p53 && value == toReal(static_cast<std::int64_t>(value));
    }
    // Ids are mostly counted up, and can then be looked up by their place.
    const bool dense = whole && highest >= lowest && highest - lowest < 4 * toReal(values.size());
    Labels byPlace(dense ? static_cast<std::size_t>(highest - lowest) + 1 : 0, kNoLabel);
    Dictionary dictionary;
    Labels codes(values.size(), kNoLabel);
    std::int32_t count = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const double value = values[row] + 0.0;  // Adding zero turns -0 into 0.
        if (std::isnan(value)) continue;
        if (dense) {
            auto& code = byPlace[static_cast<std::size_t>(value - lowest)];
            codes[row] = code = code == kNoLabel ? count++ : code;
        } else {
            codes[row] = row > 0 && value == values[row - 1]
                             ? codes[row - 1]
                             : dictionary.add({reinterpret_cast<const char*>(&value), sizeof value});
        }
    }
    return codes;
}

void appendNumber(double value, std::string& out) {
    std::array<char, 64> digits;
    char* const end = digits.data() + digits.size();
    const double size = std::abs(value);
    const auto written = size < 1e15 && value == toReal(static_cast<std::int64_t>(value))
                             ? std::to_chars(digits.data(), end, static_cast<std::int64_t>(value))
                         : size > 1e-7 && size < 1e15
                             ? std::to_chars(digits.data(), end, value, std::chars_format::fixed)
                             : std::to_chars(digits.data(), end, value);
    out.append(digits.data(), written.ptr);
}

}  // namespace

struct Column::Data {
    ColumnType type = ColumnType::Text;
    std::vector<double> values;
    Categories texts;
    Spelling spelling;
    Lazy<Categories> valuesAsCategories;
    Lazy<Categories> originals;
};

Column Column::ofNumbers(std::string name, std::vector<double> values, ColumnType type, Spelling spelling) {
    auto data = std::make_shared<Data>();
    data->type = type;
    data->values = std::move(values);
    data->spelling = std::move(spelling);
    Column column;
    column.name_ = std::move(name);
    column.data_ = std::move(data);
    return column;
}

Column Column::ofCategories(std::string name, Categories categories, Spelling spelling) {
    auto data = std::make_shared<Data>();
    data->texts = std::move(categories);
    data->spelling = std::move(spelling);
    Column column;
    column.name_ = std::move(name);
    column.data_ = std::move(data);
    return column;
}

Column Column::ofTexts(std::string name, const Names& texts) {
    Dictionary dictionary;
    Categories categories;
    for (const std::string& text : texts) {
        categories.codes.push_back(text.empty() ? kNoLabel : dictionary.add(text));
        if (dictionary.size() > countOf(categories.levels)) categories.levels.push_back(text);
    }
    return ofCategories(std::move(name), std::move(categories));
}

ColumnType Column::type() const { return data_->type; }
const Spelling& Column::spelling() const { return data_->spelling; }

Index Column::size() const {
    if (!data_) return 0;
    return type() == ColumnType::Text ? std::ssize(data_->texts.codes) : std::ssize(data_->values);
}

std::span<const double> Column::numbers() const {
    if (!spelling().ambiguity.empty()) throw question();
    if (type() != ColumnType::Text) return data_->values;
    const Names& levels = data_->texts.levels;
    const auto word = std::ranges::find_if(levels, [](const std::string& level) { return !plainNumber(level); });
    throw InputError(
        phrase(
            "The column \"{}\" holds text, such as \"{}\", where numbers or dates are needed. Choose another column, "
            "or correct the cells.",
            name_, levels.empty() ? "" : shortened(word == levels.end() ? levels.front() : *word, 40)),
        "text-column", {{phrase("Read the text as missing numbers"), "import.types." + name_, "number"}});
}

InputError Column::question() const {
    const std::string key = "import.types." + name_;
    if (type() == ColumnType::Date) {
        return InputError(spelling().ambiguity, "ambiguous-dates",
                          {{phrase("Day first"), key, "day-first"}, {phrase("Month first"), key, "month-first"}});
    }
    return InputError(spelling().ambiguity, "ambiguous-numbers",
                      {{phrase("Numbers like 1,234.5"), key, "decimal-point"},
                       {phrase("Numbers like 1.234,5"), key, "decimal-comma"},
                       {phrase("Text"), key, "text"}});
}

const Categories& Column::categories() const {
    if (type() == ColumnType::Text) return data_->texts;
    return data_->valuesAsCategories.get([&] {
        Categories categories{codesOfValues(data_->values), {}};
        Rows firstRows;
        for (int row = 0; row < size(); ++row) {
            if (categories.codes[row] == countOf(firstRows)) firstRows.push_back(row);
        }
        categories.levels.reserve(firstRows.size());
        for (const auto row : firstRows) categories.levels.push_back(text(row));
        return categories;
    });
}

Labels Column::groups() const {
    return type() == ColumnType::Text ? compacted(data_->texts.codes) : codesOfValues(data_->values);
}

const Categories& Column::originals() const {
    return spelling().originals ? data_->originals.get(spelling().originals) : categories();
}

bool Column::isMissing(Index row) const {
    return type() == ColumnType::Text ? data_->texts.codes[row] == kNoLabel : std::isnan(data_->values[row]);
}

Index Column::missingCount() const {
    return type() == ColumnType::Text ? std::ranges::count(data_->texts.codes, kNoLabel)
                                      : std::ranges::count_if(data_->values, [](double v) { return std::isnan(v); });
}

void Column::appendText(Index row, std::string& out) const {
    if (isMissing(row)) return;
    if (type() == ColumnType::Text) {
        out += data_->texts.levels[data_->texts.codes[row]];
    } else if (!spelling().ambiguity.empty() && spelling().originals) {
        out += original(row);
    } else if (type() == ColumnType::Date) {
        out += isoDate(data_->values[row]);
    } else {
        appendNumber(data_->values[row], out);
    }
}

std::string Column::text(Index row) const {
    std::string out;
    appendText(row, out);
    return out;
}

std::string Column::original(Index row) const {
    const Categories& cells = originals();
    return cells.codes[row] == kNoLabel ? std::string() : cells.levels[cells.codes[row]];
}

Column Column::asIds() const {
    if (type() == ColumnType::Text || spelling().digitsOnly || !spelling().originals) return *this;
    Categories cells = originals();
    for (Index row = 0; row < size(); ++row) {
        if (isMissing(row) && !std::ranges::binary_search(spelling().badRows, row)) cells.codes[row] = kNoLabel;
    }
    return ofCategories(name_, pick(cells, allRows(size())));
}

Column Column::inOneSpelling() const {
    const Names& levels = data_->texts.levels;
    if (countOf(levels) > limits::kCategories) return *this;
    Dictionary folded;
    Labels merged;
    for (const std::string& level : levels) merged.push_back(folded.add(lowerCase(level)));
    if (folded.size() == countOf(levels)) return *this;

    auto counts = clusterSizes(data_->texts.codes);
    counts.resize(levels.size());
    Names spellings(folded.size());
    // The commonest comes last, and so stays.
    for (const auto code : orderBy(std::ssize(levels), [&](int c) { return std::tie(counts[c], levels[c]); }))
        spellings[merged[code]] = levels[code];
    return ofCategories(name_, {renumbered(data_->texts.codes, merged), std::move(spellings)}, spelling());
}

Column Column::renamed(std::string name) const {
    Column column = *this;
    column.name_ = std::move(name);
    return column;
}

Column Column::rows(std::span<const std::int32_t> rows) const {
    Spelling kept = spelling();
    kept.originals = {};
    kept.badRows.clear();
    if (type() == ColumnType::Text) return ofCategories(name_, pick(data_->texts, rows), std::move(kept));
    if (spelling().originals && !kept.digitsOnly) {
        kept.originals = [whole = *this, rows = Rows(rows.begin(), rows.end())] {
            return pick(whole.originals(), rows);
        };
    }
    for (int place = 0; !spelling().badRows.empty() && place < countOf(rows); ++place) {
        if (std::ranges::binary_search(spelling().badRows, rows[place])) kept.badRows.push_back(place);
    }
    return ofNumbers(name_, pick(data_->values, rows, kMissing), type(), std::move(kept));
}

}  // namespace tessera
