#include "reference/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "reference/filter.hpp"

namespace clsift::reference {
namespace {

constexpr double kMadToSigma = 1.4826;

std::vector<Expected> residuals_of(const Row& signal, FilterOptions baseline) {
  baseline.residual = true;
  const std::int64_t lost = baseline.edge == Edge::valid ? baseline.window - 1 : 0;
  std::vector<Expected> residuals(signal.size() - lost);
  for (std::int64_t i = 0; i < std::ssize(residuals); ++i) {
    residuals[i] = filter_output(signal, i, baseline);
  }
  return residuals;
}

// A median only grows with its values, so it lies between those of their lower and upper bounds.
bool is_median(long double computed, const std::vector<double>& least,
               const std::vector<double>& most, long double factor, DType working) {
  const Expected low = statistic_of(least, Median{}, NanRule::omit, working);
  const Expected high = statistic_of(most, Median{}, NanRule::omit, working);
  if (std::isnan(low.value) || std::isnan(high.value)) return std::isnan(computed);
  // The factor and the product are rounded.
  const long double unit = factor == 1 ? 0 : working == DType::float32 ? 0x1p-22L : 0x1p-51L;
  return computed >= rounded((low.value - low.tolerance) * factor * (1 - unit), working) &&
         computed <= rounded((high.value + high.tolerance) * factor * (1 + unit), working);
}

template <class Real>
std::string fault_in(const std::vector<Expected>& residuals, const OutliersOptions& options,
                     const RowOutliers& computed) {
  constexpr DType working = dtype_of<Real>;
  const auto m = static_cast<Real>(computed.center);
  const auto s = static_cast<Real>(computed.scale);
  const Real limit =
      static_cast<Real>(std::min<double>(options.sigma, std::numeric_limits<Real>::max())) * s;
  const bool above = options.side != Side::below;
  const bool below = options.side != Side::above;

  std::vector<double> least, most, nearest, farthest;
  std::size_t hit = 0;
  for (std::int64_t i = 0; i < std::ssize(residuals); ++i) {
    const auto low = static_cast<Real>(residuals[i].value - residuals[i].tolerance);
    const auto high = static_cast<Real>(residuals[i].value + residuals[i].tolerance);
    least.push_back(low);
    most.push_back(high);
    const Real outer = std::max(std::abs(low - m), std::abs(high - m));
    nearest.push_back(low < m && m < high ? 0 : std::min(std::abs(low - m), std::abs(high - m)));
    farthest.push_back(outer);

    const std::int64_t position = sample_of_output(i, options.baseline);
    const auto sample = [&] { return "sample " + std::to_string(position); };
    if (hit == computed.positions.size() || computed.positions[hit] != position) {
      if ((above && low - m > limit) || (below && m - high > limit)) return sample() + " is missed";
      continue;
    }
    if (!(above && high - m > limit) && !(below && m - low > limit)) return sample() + " is no hit";
    if (computed.scores) {
      // OpenCL may divide with an error of some units in the last place.
      const long double score = computed.scores->at(hit);
      const long double slack =
          std::isfinite(score) ? std::abs(score) * 4 * std::numeric_limits<Real>::epsilon() + 1e-30L
                               : 0;
      if (score + slack < (low - m) / s || score - slack > (high - m) / s || std::isnan(score)) {
        return sample() + " has a wrong score";
      }
    }
    ++hit;
  }
  if (hit < computed.positions.size()) return "a hit is out of order, or has no residual";
  if (!is_median(m, least, most, 1, working)) return "m is wrong";
  if (!is_median(s, nearest, farthest, kMadToSigma, working)) return "s is wrong";
  return {};
}

}  // namespace

std::string outliers_fault(const ConstView& input, std::int64_t row, const OutliersOptions& options,
                           const RowOutliers& computed) {
  const Row signal(input, options.baseline.axis, row);
  const std::vector<Expected> residuals = residuals_of(signal, options.baseline);
  return working_dtype(signal.dtype()) == DType::float32
             ? fault_in<float>(residuals, options, computed)
             : fault_in<double>(residuals, options, computed);
}

}  // namespace clsift::reference
