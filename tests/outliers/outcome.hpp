// The results of one call of outliers, in arrays with random strides, and their check.
#pragma once

#include <clsift/outliers.hpp>

#include "support/call.hpp"

namespace clsift::test {

struct Outcome {
  // With room for `capacity` hits.
  Outcome(const Array& input, const OutliersOptions& options, std::int64_t capacity);

  [[nodiscard]] OutliersResults<View> views();
  // Against the reference. The list must hold all hits.
  void check(const Array& input, const OutliersOptions& options, std::int64_t total) const;

  Array hits;
  Array scores;
  Array centers;
  Array scales;
};

// The results that a call may have besides.
struct Extras {
  Extras(const Array& input, const OutliersOptions& options, std::int64_t capacity);

  // Against the reference, and against an outcome that is right.
  void check(const Array& input, const OutliersOptions& options, const Outcome& outcome,
             std::int64_t total) const;

  Array deviations;
  Array mask;
  Array cleaned;
  Array difference_scales;
  Array counts;
};

// The entries of a list of events, from a whole list of hits.
std::vector<Number> events_among(const Array& hits, const Array& deviations, std::int64_t total,
                                 std::int64_t merge_gap);

// Which of the optional results a call asks for.
struct Wanted {
  bool scores = true;
  bool centers = true;
  bool scales = true;
};

Call outliers_call(const Caller& caller, const OutliersOptions& options);

// Fills `outcome`, and any `extras`, without judging them.
Report run_outliers(const Caller& caller, const Array& input, const OutliersOptions& options,
                    Outcome& outcome, Wanted wanted = {}, Extras* extras = nullptr);

// Runs a call with room for every sample, and checks it.
Report check_outliers(const Caller& caller, const Array& input, const OutliersOptions& options);

}  // namespace clsift::test
