// The checks of a statistic that hold wherever one is taken.
#pragma once

#include "runtime/errors.hpp"

namespace clsift::core {

// Refuses an unknown kind, and a fraction out of range. Gives the median as a quantile.
inline clsift_statistic checked_statistic(const clsift_statistic& statistic) {
  check_enum("the statistic's kind", statistic.kind, CLSIFT_MEDIAN, CLSIFT_MAD);
  if (statistic.kind == CLSIFT_MEDIAN) return {CLSIFT_QUANTILE, 0.5, 0, 0};
  const double fraction = statistic.fraction;
  if (statistic.kind == CLSIFT_QUANTILE && !(fraction >= 0 && fraction <= 1)) {
    reject("quantile is ", fraction, "; it must be 0 to 1");
  }
  if (statistic.kind == CLSIFT_TRIMMED_MEAN && !(fraction >= 0 && fraction < 0.5)) {
    reject("trim is ", fraction, "; it must be at least 0 and under 0.5");
  }
  return statistic;
}

}  // namespace clsift::core
