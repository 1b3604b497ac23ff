// The few ranks that a network keeps must serve a window with any gaps.
#include <doctest/doctest.h>

#include <cmath>

#include "filter/fillings.hpp"
#include "runtime/statistic.hpp"
#include "support/array.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

core::filter::SlidingJob job_for(std::int64_t window, clsift_statistic_kind kind, double fraction) {
  core::filter::SlidingJob job;
  job.input = job.output = core::Rows::dense(DType::float32, 1, 10'000);
  job.window = window;
  job.statistic = core::checked_statistic({.kind = kind, .fraction = fraction}, CLSIFT_NAN_OMIT);
  return job;
}

// Whether it keeps the ranks of the real values from `lowest` to `highest`.
bool keeps(const core::shared::Filling& filling, std::int64_t missing, double lowest,
           double highest) {
  // The fillers before the window decide which way its number of low ones is rounded.
  const double low_fillers =
      std::ldexp(static_cast<double>(missing * filling.low_share), -core::shared::SHARE_BITS);
  return lowest + std::floor(low_fillers) >= filling.first_rank &&
         highest + std::ceil(low_fillers) < filling.first_rank + filling.ranks;
}

bool keeps_every_cut(std::int64_t window, double trim) {
  const core::filter::SlidingJob job = job_for(window, CLSIFT_TRIMMED_MEAN, trim);
  const auto [lower, higher] = core::filter::fillings_of_cuts(job);
  for (std::int64_t missing = 0; missing < window; ++missing) {
    const auto count = static_cast<double>(window - missing);
    const double low = std::floor(trim * count), high = count - 1 - low;
    if (!keeps(lower, missing, low, low) || !keeps(higher, missing, high, high) ||
        !keeps(core::filter::filling_of_mean(job), missing, low, high))
      return false;
  }
  return lower.ranks <= 3 && higher.ranks == lower.ranks;
}

bool keeps_every_needed_rank(std::int64_t window, double quantile) {
  const core::shared::Filling filling = job_for(window, CLSIFT_QUANTILE, quantile).filling();
  for (std::int64_t missing = 0; missing < window; ++missing) {
    const double place = static_cast<double>(window - missing - 1) * quantile;
    if (!keeps(filling, missing, std::floor(place), std::ceil(place))) return false;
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

TEST_CASE("the kept ranks hold the cuts of a trimmed mean with any number of gaps") {
  Random random(2);
  for (std::int64_t window = 2; window <= 8192; window += 1 + window / 64) {
    const double on_a_rank =
        static_cast<double>(random.between(0, (window - 1) / 2)) / static_cast<double>(window);
    for (const double trim : {0.0, 1e-9, 0.1, 0.25, 0.29, 0.35, std::nextafter(0.5, 0),
                              random.unit() / 2, on_a_rank, std::nextafter(on_a_rank, 0)}) {
      CAPTURE(window);
      CAPTURE(trim);
      REQUIRE(keeps_every_cut(window, trim));
      REQUIRE(keeps_every_cut(window + 1, trim));
    }
  }
}
