#include "core/ensemble/member_rows.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/registry.h"
#include "core/cluster/clusterer.h"

namespace tessera {
namespace {

constexpr std::string_view kOff = "off";

/// "anchors" for spectral.anchors.
std::string shortKeyOf(const Param& param) { return param.key.substr(param.key.find('.') + 1); }

double numberBetween(const std::string& name, std::string_view text, ParamKind kind, double least, double most) {
    const Param param{.key = name, .kind = kind, .fallback = "0", .min = least, .max = most};
    return Settings().parse(param, text).real(param);
}

void readCounts(MemberRow& row, std::string_view range) {
    const std::size_t dots = range.find("..");
    const auto count = [](std::string_view text) {
        return toInt(numberBetween("k", text, ParamKind::Integer, 2, limits::kClusters));
    };
    row.minK = count(range.substr(0, dots));
    row.maxK = dots == std::string_view::npos ? row.minK : count(range.substr(dots + 2));
    if (row.minK > row.maxK) throw InputError(phrase("Write the lower k first."));
}

void readOwnSetting(MemberRow& row, const std::string& name, std::string_view value) {
    Names known{"count", "k", "features"};
    for (const Param* param : clusterer(row.method).params) {
        known.push_back(shortKeyOf(*param));
        if (name != known.back() && name != param->key) continue;
        row.settings.parse(*param, value);
        return;
    }
    throw InputError(phrase("{} has no \"{}\". Use: {}.", row.method, name, join(known)));
}

MemberRow readRow(const std::string& line) {
    const Names words = split(replaced(replaced(lowerCase(line), " =", "="), "= ", "="), ' ');
    MemberRow row{.method = clusterer(words.empty() ? "" : words[0]).key, .count = 0};
    for (const std::string_view word : std::span(words).subspan(1)) {
        const std::size_t equals = word.find('=');
        const std::string name(word.substr(0, equals));
        const std::string_view value = equals == std::string_view::npos ? "" : word.substr(equals + 1);
        if (word == kOff) {
            row.on = false;
        } else if (name == "count") {
            row.count = toInt(numberBetween(name, value, ParamKind::Integer, 1, limits::kPoolMembers));
        } else if (name == "k") {
            readCounts(row, value);
        } else if (name == "features") {
            row.features = numberBetween(name, value, ParamKind::Real, 0.01, 1);
        } else {
            readOwnSetting(row, name, value);
        }
    }
    if (row.count == 0) row.count = row.maxK - row.minK + 1;
    return row;
}

std::string lineOf(const MemberRow& row) {
    Names words{row.method, fmt::format("count={}", row.count)};
    if (row.minK > 0)
        words.push_back(row.minK == row.maxK ? fmt::format("k={}", row.minK)
                                             : fmt::format("k={}..{}", row.minK, row.maxK));
    if (row.features < 1) words.push_back(fmt::format("features={}", row.features));
    for (const Param* param : clusterer(row.method).params) {
        if (row.settings.isSet(*param))
            words.push_back(shortKeyOf(*param) + "=" + formatValue(row.settings.value(*param)));
    }
    if (!row.on) words.emplace_back(kOff);
    return join(words, " ");
}

}  // namespace

MemberRows memberRowsOf(const Settings& recipe) {
    MemberRows rows;
    for (const std::string& line : recipe.names(kPoolMembers)) {
        try {
            rows.push_back(readRow(line));
        } catch (const InputError& error) {
            throw InputError(
                phrase("The base clusterings \"{}\" cannot be made. {}", shortened(line, 80), error.what()),
                "bad-setting", {{phrase("Correct them"), kPoolMembers.key}});
        }
    }
    return rows;
}

Settings withMemberRows(Settings recipe, const MemberRows& rows) {
    Names lines;
    std::ranges::transform(rows, std::back_inserter(lines), lineOf);
    return recipe.set(kPoolMembers, lines);
}

MemberRows rowsForEach(const Names& methods, int minK, int maxK) {
    MemberRows rows;
    for (const std::string& method : methods) rows.push_back({method, maxK - minK + 1, minK, maxK});
    return rows;
}

std::vector<PoolTemplate> poolTemplates() {
    constexpr double kSubspace = 0.7;
    return {{phrase("Flight-search paper: ten runs, six with the same count"),
             {{"kmeans", 6, 5, 5, kSubspace}, {"kmeans", 2, 3, 4, kSubspace}, {"kmeans", 2, 6, 7, kSubspace}}},
            {phrase("Flight-search paper: five runs, each with its own count"), {{"kmeans", 5, 3, 7, kSubspace}}},
            {phrase("Long-tail paper: three methods at one count"), rowsForEach({"gmm", "spectral", "twostep"}, 0, 0)},
            {phrase("Every method, with 3 to 6 segments"), rowsForEach(keysOf(clusterers()), 3, 6)}};
}

}  // namespace tessera
