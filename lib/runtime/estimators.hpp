// The table of the statistics. Their estimators, in cl_kernels/estimators, compute them from any
// source of order. Ask the table about a statistic, and never rule kinds out.
#pragma once

#include <algorithm>
#include <array>

#include "runtime/arrays/rows.hpp"

namespace clsift::core {

// What an estimator needs of a source of order. The first three are single questions whose answer
// is the result, so a kernel may have them built in. A kernel states those it meets as a sum.
enum Need : unsigned {
  kQuantile = 1,      // A weighted mean of the two neighbouring ranks that `ranks_of` gives.
  kMeanOfRanks = 2,   // The mean of all from the lower to the higher of those ranks.
  kMad = 4,           // The median of the deviations from the median.
  kAnyQuestions = 8,  // Any of those three. Only a kernel that runs the estimator itself meets it.
  kSums = 16,         // Also sums over the values; see cl_kernels/estimators/sums.h.
  kStanding = 32,     // Where an output's own sample stands in its window.
};

struct Estimator {
  const char* name;  // As a message has it.
  Need need;
  // Those that it asks, in order and with 0 for none. Its median counts as a quantile.
  std::array<Need, shared::MOST_QUESTIONS> questions;
  int results;  // The first is the statistic.
  // Whether it lies among the values. Else it rests on their differences, and is no baseline.
  bool is_level;
  // Whether it has a result only for all the values of a window of one size. Then it has no
  // estimator, and only the kernels that have its need built in take it.
  bool needs_full_window;
  // Checks the parameters, and stores them as kernels take them.
  void (*take_parameters)(const clsift_statistic& given, shared::Statistic& statistic);

  [[nodiscard]] auto times_asked(Need question) const {
    return std::ranges::count(questions, question);
  }
};

const Estimator& estimator_of(const shared::Statistic& statistic);

// Refuses an unknown kind. The median is a quantile.
const Estimator& estimator_of(const clsift_statistic& statistic);

}  // namespace clsift::core
