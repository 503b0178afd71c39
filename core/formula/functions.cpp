#include "core/formula/functions.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/base/types.h"

namespace tessera {
namespace {

double truthOf(bool holds, double a, double b) { return std::isnan(a) || std::isnan(b) ? kMissing : toReal(holds); }
double flooredMod(double a, double b) { return a - b * std::floor(a / b); }

double monthOf(double day) {
    constexpr double kCalendarDays = 1e7;
    if (std::isnan(day) || std::abs(day) > kCalendarDays) return kMissing;
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(toInt(std::floor(day))))};
    return toReal(static_cast<unsigned>(date.month()));
}

// PostgreSQL fails the whole query where a result is too small or too large for a double. The logarithm tells that
// beforehand: below -744 the result is 0, and above 709.78 it is missing.
constexpr std::string_view kGuardedProduct =
    "CASE WHEN {0} = 0 OR {1} = 0 OR (ABS({0}) BETWEEN 1e-150 AND 1e150 AND ABS({1}) BETWEEN 1e-150 AND 1e150) "
    "THEN {0} * {1} WHEN LN(ABS({0})) + LN(ABS({1})) < -744 THEN 0e0 "
    "WHEN LN(ABS({0})) + LN(ABS({1})) < 709.78 THEN {0} * {1} END";
constexpr std::string_view kGuardedQuotient =
    "CASE WHEN {1} = 0 THEN NULL WHEN {0} = 0 THEN 0e0 * {1} WHEN LN(ABS({0})) - LN(ABS({1})) < -744 THEN 0e0 "
    "WHEN LN(ABS({0})) - LN(ABS({1})) < 709.78 THEN CAST({0} AS DOUBLE PRECISION) / {1} END";
constexpr std::string_view kGuardedPower =
    "CASE WHEN {0} = 0 THEN CASE WHEN {1} > 0 THEN 0e0 WHEN {1} = 0 THEN 1e0 END "
    "WHEN {0} < 0 AND {1} <> FLOOR({1}) THEN NULL WHEN {1} * LN(ABS({0})) < -744 THEN 0e0 "
    "WHEN {1} * LN(ABS({0})) < 709.78 THEN POWER({0}, {1}) END";

std::vector<Function> operators() {
    std::vector<Function> all{
        {"+", 2, [](double a, double b, double) { return a + b; }, "{0} + {1}"},
        {"-", 2, [](double a, double b, double) { return a - b; }, "{0} - {1}"},
        {"*", 2, [](double a, double b, double) { return a * b; }, "{0} * {1}", kGuardedProduct},
        {"/", 2, [](double a, double b, double) { return a / b; }, "1e0 * {0} / NULLIF({1}, 0)", kGuardedQuotient},
        {"^", 2,
         [](double a, double b, double) { return std::isnan(a + b) ? kMissing
                                                 : b == 2          ? a * a
                                                                   : std::pow(a, b); },
         kGuardedPower},
        {"<", 2, [](double a, double b, double) { return truthOf(a < b, a, b); }, "CAST(({0} < {1}) AS INTEGER)"},
        {">", 2, [](double a, double b, double) { return truthOf(a > b, a, b); }, "CAST(({0} > {1}) AS INTEGER)"},
        {"<=", 2, [](double a, double b, double) { return truthOf(a <= b, a, b); }, "CAST(({0} <= {1}) AS INTEGER)"},
        {">=", 2, [](double a, double b, double) { return truthOf(a >= b, a, b); }, "CAST(({0} >= {1}) AS INTEGER)"},
        {"=", 2, [](double a, double b, double) { return truthOf(a == b, a, b); }, "CAST(({0} = {1}) AS INTEGER)"},
        {"<>", 2, [](double a, double b, double) { return truthOf(a != b, a, b); }, "CAST(({0} <> {1}) AS INTEGER)"},
        {"and", 2, [](double a, double b, double) { return a == 0 || b == 0 ? 0 : truthOf(true, a, b); },
         "CAST(({0} <> 0 AND {1} <> 0) AS INTEGER)"},
        {"or", 2,
         [](double a, double b, double) { return std::abs(a) > 0 || std::abs(b) > 0 ? 1 : truthOf(false, a, b); },
         "CAST(({0} <> 0 OR {1} <> 0) AS INTEGER)"},
        {"not", 1, [](double a, double, double) { return truthOf(a == 0, a, a); }, "CAST(({0} = 0) AS INTEGER)"},
        {"neg", 1, [](double a, double, double) { return -a; }, "- {0}"}};
    for (Function& entry : all) entry.isOperator = true;
    return all;
}

std::vector<Function> namedFunctions() {
    return {
        {"abs", 1, [](double a, double, double) { return std::abs(a); }, "ABS({0})"},
        {"exp", 1, [](double a, double, double) { return a < -700 ? 0 : std::exp(a); },
         "CASE WHEN {0} < -700 THEN 0e0 WHEN {0} < 709.78 THEN EXP({0}) END"},
        {"floor", 1, [](double a, double, double) { return std::floor(a); }, "FLOOR({0})"},
        {"if", 3, [](double a, double b, double c) { return std::abs(a) > 0 ? b : c; },
         "CASE WHEN {0} <> 0 THEN {1} ELSE {2} END"},
        {"ifmissing", 2, [](double a, double b, double) { return std::isnan(a) ? b : a; }, "COALESCE({0}, {1})"},
        {"ln", 1, [](double a, double, double) { return std::log(a); }, "CASE WHEN {0} > 0 THEN LN({0}) END"},
        {"log10", 1, [](double a, double, double) { return std::log10(a); }, "CASE WHEN {0} > 0 THEN LOG10({0}) END"},
        {"max", 2, [](double a, double b, double) { return std::isnan(b) ? b : std::max(a, b); },
         "CASE WHEN {0} >= {1} THEN {0} WHEN {0} < {1} THEN {1} END"},
        {"min", 2, [](double a, double b, double) { return std::isnan(b) ? b : std::min(a, b); },
         "CASE WHEN {0} <= {1} THEN {0} WHEN {0} > {1} THEN {1} END"},
        {"missing", 1, [](double a, double, double) { return toReal(std::isnan(a)); },
         "CAST(({0} IS NULL) AS INTEGER)"},
        {"mod", 2, [](double a, double b, double) { return flooredMod(a, b); },
         "{0} - {1} * FLOOR(1e0 * {0} / NULLIF({1}, 0))"},
        {"month", 1, [](double a, double, double) { return monthOf(a); },
         "CAST(STRFTIME('%m', FLOOR({0}) + 2440588) AS INTEGER)",
         "EXTRACT(MONTH FROM DATE '1970-01-01' + CAST(FLOOR({0}) AS INTEGER))",
         "MONTH(DATE_FROM_UNIX_DATE(CAST(FLOOR({0}) AS INTEGER)))"},
        {"round", 1, [](double a, double, double) { return std::floor(a + 0.5); }, "FLOOR({0} + 5e-1)"},
        {"sqrt", 1, [](double a, double, double) { return std::sqrt(a); }, "CASE WHEN {0} >= 0 THEN SQRT({0}) END"},
        // Day 0 was a Thursday.
        {"weekday", 1, [](double a, double, double) { return flooredMod(std::floor(a) + 3, 7); },
         "FLOOR({0}) + 3 - 7 * FLOOR((FLOOR({0}) + 3) / 7e0)"}};
}

}  // namespace

const std::vector<Function>& functions() {
    static const std::vector<Function> kAll = [] {
        std::vector<Function> all = operators();
        std::ranges::copy(namedFunctions(), std::back_inserter(all));
        return all;
    }();
    return kAll;
}

const Function* functionNamed(std::string_view name) {
    const auto found = std::ranges::find(functions(), name, &Function::name);
    return found == functions().end() ? nullptr : &*found;
}

}  // namespace tessera
