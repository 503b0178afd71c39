#pragma once

#include <optional>

#include "core/forecast/buyer_models.h"

namespace tessera {

/// A customer is late from this many of their usual waits on, and from this many on, gone.
inline constexpr double kLate = 2;
inline constexpr double kGone = 4;

// The columns that a forecast adds.
/// The chance of buying again within a year, or before they would count as gone if that is longer.
inline const std::string kAliveColumn = "alive";
inline const std::string kExpectedOrdersColumn = "expected_orders";
inline const std::string kExpectedSpendColumn = "expected_spend";
/// What the customer would spend at their pace so far, times the chance that they are one no longer.
inline const std::string kAtRiskColumn = "spend_at_risk";
inline const Names kForecastColumns{kAliveColumn, kExpectedOrdersColumn, kExpectedSpendColumn};

/// Each customer's future, by whichever way foretold the end of the file best from its start.
struct Forecast {
    enum class Way : std::uint8_t { ParetoNbd, BgNbd, OwnPace };

    struct Models {
        ParetoNbd pareto;
        BgNbd bg;
        GammaGamma spend;
        /// That the orders cover.
        double days = 0;

        bool operator==(const Models&) const = default;
    };
    /// One way's predictions of the spend after the cut.
    struct Trial {
        Way way = Way::ParetoNbd;
        /// The root mean square error for each customer.
        double error = 0;
        double total = 0;

        bool operator==(const Trial&) const = default;
    };

    /// In days.
    double horizon = 0;
    Models models;
    Way way = Way::ParetoNbd;

    // The back-test: the last days of the file, foretold from those before.
    double testedDays = 0;
    Index testedCustomers = 0;
    double actualTotal = 0;
    std::vector<Trial> trials;
    /// The chosen way's spend for each customer, by tenth of the customers from the highest forecast down.
    std::vector<double> predictedByTenth;
    std::vector<double> actualByTenth;

    /// They read the columns of history.h, and end in the forecast's own.
    NamedFormulas formulas() const;
    bool operator==(const Forecast&) const = default;
};

std::string nameOf(Forecast::Way way);

/// Throws InputError, with the reason, where the history is too short or too thin.
Forecast fitForecast(const History& history, double horizon, const RunContext& context);

}  // namespace tessera
