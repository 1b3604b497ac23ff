// The statistic of a list of values, computed slowly and with extra precision.
#pragma once

#include <clsift/array.hpp>
#include <clsift/statistic.hpp>
#include <cstdint>
#include <vector>

namespace clsift::reference {

// A right result, and how far the contract lets a computed one be from it.
struct Expected {
  long double value = 0;
  long double tolerance = 0;
  bool may_overflow = false;  // The infinity of its sign is right too.

  [[nodiscard]] bool accepts(long double computed) const;
};

// The nearest value of a working type.
long double rounded(long double value, DType working);

// Of values that are already in the working type. With no value that counts, it is NaN.
Expected statistic_of(std::vector<double> values, const Statistic& statistic, NanRule nan,
                      DType working);

}  // namespace clsift::reference
