#include "reference/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "reference/filter.hpp"

namespace clsift::reference {
namespace {

constexpr double kMadToSigma = 1.4826;

// A median only grows with its values, so it lies between those of their lower and upper bounds.
bool is_median(double computed, const std::vector<double>& least, const std::vector<double>& most,
               double factor, DType working) {
  const Expected low = statistic_of(least, Median{}, NanRule::omit, working);
  const Expected high = statistic_of(most, Median{}, NanRule::omit, working);
  // A value that may overflow can make just one of them NaN, between infinities of both signs.
  if (std::isnan(low.value) || std::isnan(high.value))
    return std::isnan(computed) || computed == low.value || computed == high.value;
  // The factor and the product are rounded.
  const double unit = factor == 1 ? 0 : working == DType::float32 ? 0x1p-22 : 0x1p-51;
  return computed >= rounded(low.least() * (factor * (1 - unit)), working) &&
         computed <= rounded(high.most() * (factor * (1 + unit)), working);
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

template <class Real>
std::string fault_in(const Row& signal, const std::vector<Expected>& residuals,
                     const OutliersOptions& options, const RowOutliers& computed) {
  constexpr DType working = dtype_of<Real>;
  const auto m = static_cast<Real>(computed.center);
  const auto s = static_cast<Real>(computed.scale);
  const bool by_window = options.noise == Noise::window;
  const bool above = options.side != Side::below;
  const bool below = options.side != Side::above;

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

    const Expected own_scale = by_window ? window_scale(signal, i, options.baseline) : Expected{s};
    const auto least_s = static_cast<Real>(std::max(own_scale.least(), 0.0));
    const auto most_s = static_cast<Real>(own_scale.most());
    if (by_window) {
      nearest.back() = least_s / kMadToSigma;
      farthest.back() = most_s / kMadToSigma;
    }
    const Real least_limit = limit_for(options.sigma, least_s);
    const Real most_limit = limit_for(options.sigma, most_s);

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
    return difference_scale(signal).accepts(s) ? "" : "s is wrong";
  return is_median(s, nearest, farthest, kMadToSigma, working) ? "" : "s is wrong";
}

}  // namespace

Expected difference_scale(const Row& signal) {
  const DType working = working_dtype(signal.dtype());
  std::vector<double> differences;
  for (std::int64_t i = 1; i < signal.size(); ++i)
    differences.push_back(
        rounded(rounded(signal[i], working) - rounded(signal[i - 1], working), working));
  return scaled(statistic_of(differences, Mad{}, NanRule::omit, working),
                kMadToSigma / std::sqrt(2.0), working);
}

Expected window_scale(const Row& signal, std::int64_t index, FilterOptions baseline) {
  baseline.statistic = Mad{};
  baseline.residual = false;
  return scaled(filter_output(signal, index, baseline), kMadToSigma, working_dtype(signal.dtype()));
}

std::string outliers_fault(const ConstView& input, std::int64_t row, const OutliersOptions& options,
                           const RowOutliers& computed) {
  const Row signal(input, options.baseline.axis, row);
  FilterOptions baseline = options.baseline;
  baseline.residual = true;
  const std::vector<Expected> residuals = filter_outputs(signal, baseline);
  return working_dtype(signal.dtype()) == DType::float32
             ? fault_in<float>(signal, residuals, options, computed)
             : fault_in<double>(signal, residuals, options, computed);
}

}  // namespace clsift::reference
