// The few ranks that a network keeps must serve a window with any gaps.
#include <doctest/doctest.h>

#include <cmath>

#include "filter/sliding.hpp"
#include "runtime/statistic.hpp"
#include "support/array.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

core::shared::Filling filling_for(std::int64_t window, double quantile) {
  core::filter::SlidingJob job;
  job.input = job.output = core::Rows::dense(DType::float32, 1, 10'000);
  job.window = window;
  job.statistic =
      core::checked_statistic({.kind = CLSIFT_QUANTILE, .fraction = quantile}, CLSIFT_NAN_OMIT);
  return job.filling();
}

bool keeps_every_needed_rank(std::int64_t window, double quantile) {
  const core::shared::Filling filling = filling_for(window, quantile);
  for (std::int64_t missing = 0; missing < window; ++missing) {
    const double place = static_cast<double>(window - missing - 1) * quantile;
    // The fillers before the window decide which way its number of low ones is rounded.
    const double low_fillers =
        std::ldexp(static_cast<double>(missing * filling.low_share), -core::shared::SHARE_BITS);
    if (std::floor(place) + std::floor(low_fillers) < filling.first_rank ||
        std::ceil(place) + std::ceil(low_fillers) >= filling.first_rank + filling.ranks)
      return false;
  }
  return filling.ranks <= core::shared::MOST_FILLED_RANKS;
}

}  // namespace

TEST_CASE("the kept ranks hold the quantile of a window with any number of gaps") {
  Random random(1);
  for (std::int64_t window = 1; window <= 8192; window += 1 + window / 64) {
    const double on_a_rank =
        static_cast<double>(random.between(0, window)) / static_cast<double>(window);
    for (const double quantile :
         {0.0, 1e-9, 0.1, 0.25, 0.5, 0.9, 1 - 1e-9, 1.0, random.unit(), on_a_rank}) {
      CAPTURE(window);
      CAPTURE(quantile);
      REQUIRE(keeps_every_needed_rank(window, quantile));
      REQUIRE(keeps_every_needed_rank(window + 1, quantile));
    }
  }
}
