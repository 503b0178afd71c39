#pragma once

#include "core/base/text.h"

namespace tessera {

/// A function or operator of formulas, declared once for the parser, for computing and for SQL.
struct Function {
    std::string_view name;
    int arity = 1;
    /// Those of fewer arguments ignore the rest.
    double (*compute)(double, double, double) = nullptr;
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
