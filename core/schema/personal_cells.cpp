#include "core/schema/personal_cells.h"

#include <algorithm>

#include "core/table/vocabulary.h"

namespace tessera {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool isPhoneNumber(const std::string& cell) {
    constexpr Index kFewestDigits = 9;
    constexpr Index kMostDigits = 15;
    const Index digits = std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; });
    return digits >= kFewestDigits && digits <= kMostDigits &&
           cell.find_first_not_of("0123456789+()-./ ") == std::string::npos &&
           cell.find_first_not_of(kDigits) != std::string::npos;
}

bool isStreetAddress(const std::string& cell) {
    return cell.find_first_of(kDigits) != std::string::npos && Words(cell).has(Term::Street);
}

}  // namespace

double shareOfLevels(const Column& column, const std::function<bool(const std::string&)>& test) {
    constexpr std::size_t kLooked = 200;
    if (column.type() != ColumnType::Text || column.categories().levels.empty()) return 0;
    const Names& all = column.categories().levels;
    const auto levels = std::span(all).first(std::min(kLooked, all.size()));
    return toReal(std::ranges::count_if(levels, test)) / toReal(levels.size());
}

bool isShapedLikeName(const std::string& cell) {
    constexpr std::size_t kMostWords = 4;
    const Names words = split(cell, ' ');
    return words.size() > 1 && words.size() <= kMostWords && lowerCase(words.front()) != words.front() &&
           lowerCase(words.back()) != words.back();
}

bool holdsEmailAddresses(const Column& column) {
    return shareOfLevels(column, [](const std::string& level) {
               const std::size_t at = level.find('@');
               return at != std::string::npos && at > 0 && level.find('.', at) != std::string::npos;
           }) > 0.5;
}

bool holdsPhonesOrStreets(const Column& column) {
    return shareOfLevels(column, isPhoneNumber) > 0.5 || shareOfLevels(column, isStreetAddress) > 0.5;
}

bool holdsPeoplesNames(const Column& column) {
    // Among many towns or products, some have a name of one word or of five.
    constexpr std::size_t kManyLevels = 30;
    constexpr double kNearlyAll = 0.95;
    constexpr double kMost = 0.8;
    constexpr double kKnownGivenNames = 0.3;
    const double shaped = shareOfLevels(column, [](const std::string& level) {
        return isShapedLikeName(level) && level.find_first_of(kDigits) == std::string::npos;
    });
    if (shaped < kMost) return false;
    const auto hasGivenName = [](const std::string& level) {
        // As in "Smith, Anna".
        return Words(level.substr(level.find(',') + 1)).startsWith(Term::GivenName);
    };
    return (shaped >= kNearlyAll && column.categories().levels.size() > kManyLevels) ||
           shareOfLevels(column, hasGivenName) >= kKnownGivenNames;
}

}  // namespace tessera
