#pragma once

#include <cmath>
#include <concepts>
#include <span>

#include "core/base/text.h"
#include "core/base/types.h"

namespace tessera {

/// Applies a function of up to three numbers to a block of rows, in a loop that the compiler can vectorise.
class Elementwise {
public:
    using Argument = std::span<const double>;

    template <std::invocable<double, double, double> Scalar>
    Elementwise(Scalar /*function*/)
        : apply_([](std::span<double> first, Argument second, Argument third) {
              for (std::size_t row = 0; row < first.size(); ++row) {
                  const double result = Scalar()(first[row], second[row], third[row]);
                  first[row] = std::abs(result) < kInfinity ? result : kMissing;
              }
          }) {}

    /// The results take the place of the first argument. A function of fewer arguments ignores the rest.
    void operator()(std::span<double> first, Argument second, Argument third) const { apply_(first, second, third); }

private:
    void (*apply_)(std::span<double>, Argument, Argument);
};

/// A function or operator of formulas, declared once for the parser, for computing and for SQL.
struct Function {
    std::string_view name;
    int arity = 1;
    Elementwise compute;
    /// {0}, {1} and {2} are the arguments.
    std::string_view sql;
    // Each where it differs.
    std::string_view postgres;
    std::string_view spark;
    /// Written between or before its arguments, and not called by name.
    bool isOperator = false;
};

const std::vector<Function>& functions();
/// Null if there is none.
const Function* functionNamed(std::string_view name);

}  // namespace tessera
