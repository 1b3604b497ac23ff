// The results of one call of outliers, in arrays with random strides, and their check.
#pragma once

#include <clsift/outliers.hpp>

#include "support/array.hpp"

namespace clsift::test {

struct Outcome {
  // With room for `capacity` hits.
  Outcome(const Array& input, const OutliersOptions& options, std::int64_t capacity);

  [[nodiscard]] OutliersResults<View> views();
  [[nodiscard]] OutliersResults<Layout> layouts() const;
  // Against the reference. The list must hold all hits.
  void check(const Array& input, const OutliersOptions& options, std::int64_t total) const;

  Array hits;
  Array scores;
  Array centers;
  Array scales;
};

// Runs a call on host memory with room for every sample, and checks it.
Report check_outliers(const Context& context, const Array& input, const OutliersOptions& options);

}  // namespace clsift::test
