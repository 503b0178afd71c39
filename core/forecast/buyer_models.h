#pragma once

#include "core/base/context.h"
#include "core/forecast/history.h"

// The classical models of repeat buying, by maximum likelihood. Time is in days, and a day's purchases count as one.
namespace tessera {

/// A column's name and its formula.
using NamedFormulas = std::vector<std::pair<std::string, std::string>>;

/// Customers buy at rates that vary as a gamma distribution (r, alpha), and leave for good at rates that vary as
/// another (s, beta). Schmittlein, Morrison and Colombo 1987.
struct ParetoNbd {
    double r = 1;
    double alpha = 1;
    double s = 1;
    double beta = 1;

    static ParetoNbd fit(const Table& customers, const RunContext& context);
    /// They end in the column `staying`, the chance of not having left.
    NamedFormulas stayingFormulas(const std::string& staying) const;
    // For one who has not. `days` may be a formula.
    std::string chanceOfPurchaseWithin(const std::string& days) const;
    std::string purchasesWithin(double days) const;
    bool operator==(const ParetoNbd&) const = default;
};

/// The same, but customers leave only after a purchase, with chances that vary as a beta distribution (a, b). Fader,
/// Hardie and Lee 2005.
struct BgNbd {
    double r = 1;
    double alpha = 1;
    double a = 1;
    double b = 1;

    static BgNbd fit(const Table& customers, const RunContext& context);
    /// Allowing for those who have left.
    std::string purchasesWithin(double days) const;
    bool operator==(const BgNbd&) const = default;
};

/// A purchase's value is a gamma draw (p) around the customer's own mean, and those means vary too (q, gamma).
struct GammaGamma {
    double p = 1;
    double q = 2;
    double gamma = 1;

    /// `counts` are the purchases over which each mean was taken.
    static GammaGamma fit(std::span<const double> counts, std::span<const double> means, const RunContext& context);
    /// The customer's own mean, drawn towards everyone's as far as their purchases are few.
    std::string nextValue() const;
    bool operator==(const GammaGamma&) const = default;
};

/// What the models' formulas read, from the customers' columns. Tenure is held to the days that purchases count over.
NamedFormulas buyerFormulas(double windowDays);

}  // namespace tessera
