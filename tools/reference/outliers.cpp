#include "reference/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "reference/filter.hpp"

namespace clsift::reference {
namespace {

constexpr double kMadToSigma = 1.4826;
constexpr double kDifferenceToSigma = kMadToSigma / std::numbers::sqrt2;
constexpr std::int64_t kFewestMoves = 10;
constexpr int kMadsAtAnEnd = 3;

// A median only grows with its values, so it lies between those of their lower and upper bounds.
// `floor` takes its place where that is larger.
bool is_median(double computed, const std::vector<double>& least, const std::vector<double>& most,
               double factor, DType working, const Expected& floor = {NAN}) {
  const Expected low = statistic_of(least, Median{}, NanRule::omit, working);
  const Expected high = statistic_of(most, Median{}, NanRule::omit, working);
  // A value that may overflow can make just one of them NaN, between infinities of both signs.
  if (std::isnan(low.value) || std::isnan(high.value))
    return std::isnan(computed) || computed == low.value || computed == high.value;
  // The factor and the product are rounded.
  const double unit = factor == 1 ? 0 : working == DType::float32 ? 0x1p-22 : 0x1p-51;
  return computed >=
             std::fmax(rounded(low.least() * (factor * (1 - unit)), working), floor.least()) &&
         computed <= std::fmax(rounded(high.most() * (factor * (1 + unit)), working), floor.most());
}

// Sigma is rounded to the working type's precision, but keeps its exponent. The product is rounded
// once: that of two floats is exact in a double.
template <class Real>
Real limit_for(double sigma, Real s) {
  if constexpr (std::is_same_v<Real, double>) return sigma * s;
  int exponent = 0;
  const double digits = static_cast<Real>(std::frexp(sigma, &exponent));
  return static_cast<Real>(std::ldexp(digits * s, exponent));
}

// An exact MAD gives an exact product.
Expected scaled(const Expected& mad, double factor, DType working) {
  const double product = rounded(rounded(factor, working) * mad.value, working);
  if (mad.tolerance == 0) return {product};
  const double tolerance = 2 * factor * mad.tolerance;
  if (!std::isinf(product))
    return {product, tolerance, std::isinf(rounded(product + tolerance, working))};
  return {product};
}

Expected unless_zero(const Expected& level, const Expected& step) {
  if (!(level.least() <= 0) || std::isnan(step.value)) return level;
  if (level.most() == 0) return step;
  // Rounding decides which of the two it is.
  const double most = std::max(level.most(), step.most());
  return std::isinf(most) ? Expected{level.value, HUGE_VAL} : Expected{most / 2, most / 2};
}

std::vector<double> differences_of(const Row& signal, const FilterOptions& baseline) {
  const DType working = working_dtype(signal.dtype());
  const auto sample = [&](std::int64_t i) {
    return is_left_out(i, baseline) ? NAN : rounded(signal[i], working);
  };
  std::vector<double> differences;
  for (std::int64_t i = 1; i < signal.size(); ++i)
    differences.push_back(rounded(sample(i) - sample(i - 1), working));
  return differences;
}

Expected window_mad(const Row& signal, std::int64_t index, FilterOptions baseline) {
  baseline.statistic = Mad{};
  baseline.method = {};
  baseline.nan = NanRule::omit;
  baseline.residual = false;
  return filter_output(signal, index, baseline);
}

// By ranges, it does if the next window inwards still reaches that end.
bool range_passes_an_end(std::int64_t size, std::int64_t index, const FilterOptions& baseline) {
  const auto kept_from = [&](std::int64_t sample, int step) {
    while (sample >= 0 && sample < size && is_left_out(sample, baseline)) sample += step;
    return sample;
  };
  const auto bound = [&](std::int64_t sample, int which) {
    return static_cast<std::int64_t>(element(*baseline.ranges, 2 * sample + which));
  };
  const std::int64_t next = kept_from(index + 1, 1), last = kept_from(index - 1, -1);
  return (next < size && kept_from(bound(next, 0) - 1, -1) < 0) ||
         (last >= 0 && kept_from(bound(last, 1), 1) >= size);
}

template <class Real>
std::string fault_in(const Row& signal, const std::vector<Expected>& residuals,
                     const OutliersOptions& options, const RowOutliers& computed) {
  constexpr DType working = dtype_of<Real>;
  const auto m = static_cast<Real>(computed.center);
  const auto s = static_cast<Real>(computed.scale);
  const bool by_window = options.noise == Noise::window;
  const bool above = options.side != Side::below;
  const bool below = options.side != Side::above;

  const Expected step = step_level(signal, options.baseline);

  std::vector<double> least, most, nearest, farthest;
  std::size_t hit = 0;
  for (std::int64_t i = 0; i < std::ssize(residuals); ++i) {
    const auto low = static_cast<Real>(residuals[i].least());
    const auto high = static_cast<Real>(residuals[i].most());
    least.push_back(low);
    most.push_back(high);
    // A residual that may overflow to an infinite m has a deviation of either NaN or infinity.
    const Real from_low = std::abs(low - m);
    const Real from_high = std::abs(high - m);
    const Real inner = std::isnan(from_high) ? from_high : std::min(from_low, from_high);
    nearest.push_back(low < m && m < high ? 0 : inner);
    farthest.push_back(std::fmax(from_low, from_high));

    const Expected own_scale =
        by_window ? window_scale(signal, i, options.baseline, step) : Expected{s};
    const auto least_s = static_cast<Real>(std::max(own_scale.least(), 0.0));
    const auto most_s = static_cast<Real>(own_scale.most());
    if (by_window) {
      nearest.back() = least_s;
      farthest.back() = most_s;
    }
    Real least_limit = limit_for(options.sigma, least_s);
    Real most_limit = limit_for(options.sigma, most_s);
    // Only where it can matter, since a window's MAD takes long.
    if (std::fmax(from_low, from_high) > least_limit) {
      const Expected at_end = least_deviation(signal, i, options);
      least_limit = std::max(static_cast<Real>(at_end.least()), least_limit);
      most_limit = std::isnan(most_limit) ? most_limit
                                          : std::max(static_cast<Real>(at_end.most()), most_limit);
    }

    const std::int64_t position = sample_of_output(i, options.baseline);
    const auto sample = [&] { return "sample " + std::to_string(position); };
    if (hit == computed.positions.size() || computed.positions[hit] != position) {
      if ((above && low - m > most_limit) || (below && m - high > most_limit))
        return sample() + " is missed";
      continue;
    }
    if (!(above && high - m > least_limit) && !(below && m - low > least_limit))
      return sample() + " is no hit";
    if (computed.scores) {
      // OpenCL may divide with an error of some units in the last place.
      const auto score = static_cast<double>(computed.scores->at(hit));
      const double slack = std::isfinite(score)
                               ? 4 * std::numeric_limits<Real>::epsilon() * std::abs(score) + 1e-30
                               : 0;
      if (score + slack < (low - m) / (low < m ? least_s : most_s) ||
          score - slack > (high - m) / (high > m ? least_s : most_s) || std::isnan(score)) {
        return sample() + " has a wrong score";
      }
    }
    ++hit;
  }
  if (hit < computed.positions.size()) return "a hit is out of order, or has no residual";
  if (by_window ? m != 0 : !is_median(m, least, most, 1, working)) return "m is wrong";
  if (options.noise == Noise::difference)
    return difference_scale(signal, options.baseline).accepts(s) ? "" : "s is wrong";
  const bool is_right = by_window ? is_median(s, nearest, farthest, 1, working)
                                  : is_median(s, nearest, farthest, kMadToSigma, working, step);
  return is_right ? "" : "s is wrong";
}

}  // namespace

Expected step_level(const Row& signal, const FilterOptions& baseline) {
  const DType working = working_dtype(signal.dtype());
  std::vector<double> steps = differences_of(signal, baseline);
  std::erase_if(steps, [](double step) { return std::isnan(step); });
  for (double& step : steps) step = std::abs(step);
  const Expected median = statistic_of(steps, Median{}, NanRule::omit, working);
  const auto count = static_cast<double>(steps.size());
  std::erase(steps, 0);
  if (median.value != 0 || std::ssize(steps) < kFewestMoves)
    return scaled(median, kDifferenceToSigma, working);
  const double level =
      std::ranges::min(steps) * std::sqrt(static_cast<double>(steps.size()) / count);
  if (std::isinf(level)) return {level};
  // OpenCL may divide, and take a root, with an error of some units in the last place.
  return {level, working == DType::float32 ? 1e-6 * level + 1e-44 : 1e-15 * level + 1e-323};
}

Expected difference_scale(const Row& signal, const FilterOptions& baseline) {
  const DType working = working_dtype(signal.dtype());
  const Expected mad =
      statistic_of(differences_of(signal, baseline), Mad{}, NanRule::omit, working);
  return unless_zero(scaled(mad, kDifferenceToSigma, working), step_level(signal, baseline));
}

Expected window_scale(const Row& signal, std::int64_t index, const FilterOptions& baseline,
                      const Expected& step_level) {
  const DType working = working_dtype(signal.dtype());
  return unless_zero(scaled(window_mad(signal, index, baseline), kMadToSigma, working), step_level);
}

Expected least_deviation(const Row& signal, std::int64_t index, const OutliersOptions& options) {
  const FilterOptions& baseline = options.baseline;
  const std::int64_t start = sample_of_output(index, baseline) - before_of(baseline);
  const bool passes_an_end = baseline.ranges ? range_passes_an_end(signal.size(), index, baseline)
                                             : start < 0 || start + baseline.window > signal.size();
  if (options.noise == Noise::window || !passes_an_end) return {0};
  return scaled(window_mad(signal, index, baseline), kMadsAtAnEnd, working_dtype(signal.dtype()));
}

FilterOptions baseline_of(const OutliersOptions& options) {
  FilterOptions baseline = options.baseline;
  baseline.nan = NanRule::omit;
  baseline.residual = true;
  return baseline;
}

std::string outliers_fault(const ConstView& input, std::int64_t row, OutliersOptions options,
                           const RowOutliers& computed) {
  options.baseline = baseline_of(options);
  const Row signal(input, options.baseline.axis, row);
  const std::vector<Expected> residuals = filter_outputs(signal, options.baseline);
  return working_dtype(signal.dtype()) == DType::float32
             ? fault_in<float>(signal, residuals, options, computed)
             : fault_in<double>(signal, residuals, options, computed);
}

}  // namespace clsift::reference
