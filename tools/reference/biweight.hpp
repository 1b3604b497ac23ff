// Tukey's biweight location. A small c or many steps amplify rounding, so its tolerance is a bound
// on the error that is carried through the steps.
#pragma once

#include <vector>

#include "reference/statistic.hpp"

namespace clsift::reference {

// None of `values` is NaN. `median` and `mad` are theirs.
Expected biweight_of(const std::vector<double>& values, const Biweight& biweight,
                     const Expected& median, double mad, DType working);

}  // namespace clsift::reference
