#include "reference/statistic.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace clsift::reference {
namespace {

constexpr Expected kNaN{std::numeric_limits<long double>::quiet_NaN(), 0};

long double tolerance(long double mean_magnitude, DType working) {
  if (!std::isfinite(mean_magnitude)) return 0;
  return working == DType::float32 ? 4e-6L * mean_magnitude + 1e-30L
                                   : 1e-14L * mean_magnitude + 1e-290L;
}

// Sums by halves, so that the rounding stays far below the tolerance for any count.
long double sum(const double* values, std::size_t count, bool magnitudes) {
  if (count == 1) return magnitudes ? std::abs(*values) : *values;
  return sum(values, count / 2, magnitudes) +
         sum(values + count / 2, count - count / 2, magnitudes);
}

// Puts ranks `first` and `last` in their places, and the ranks between them between.
void select(std::vector<double>& values, std::int64_t first, std::int64_t last) {
  std::nth_element(values.begin(), values.begin() + first, values.end());
  if (last > first)
    std::nth_element(values.begin() + first + 1, values.begin() + last, values.end());
}

Expected mean_of_ranks(std::vector<double>& values, std::int64_t first, std::int64_t last,
                       DType working) {
  if (last >= std::ssize(values)) return kNaN;
  select(values, first, last);
  if (first == last) return {values[first], 0};
  const auto count = static_cast<std::size_t>(last - first + 1);
  return {sum(&values[first], count, false) / count,
          tolerance(sum(&values[first], count, true) / count, working)};
}

Expected quantile(std::vector<double>& values, double fraction, DType working) {
  const double position = fraction * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::int64_t>(position);
  const long double weight = position - static_cast<double>(below);
  if (weight == 0) return mean_of_ranks(values, below, below, working);
  select(values, below, below + 1);
  const long double low = values[below];
  const long double high = values[below + 1];
  return {(1 - weight) * low + weight * high,
          tolerance((std::abs(low) + std::abs(high)) / 2, working)};
}

// The deviations are from the computed median, so that median's own tolerance carries over.
Expected mad(std::vector<double>& values, NanRule nan, DType working) {
  const Expected median = quantile(values, 0.5, working);
  const long double center = rounded(median.value, working);
  for (double& value : values) {
    value = working == DType::float32
                ? std::abs(static_cast<float>(value) - static_cast<float>(center))
                : std::abs(value - static_cast<double>(center));
  }
  Expected result = statistic_of(std::move(values), Median{}, nan, working);
  result.tolerance += median.tolerance;
  return result;
}

}  // namespace

bool Expected::accepts(long double computed) const {
  if (std::isnan(value)) return std::isnan(computed);
  if (may_overflow && std::isinf(computed)) return std::signbit(computed) == std::signbit(value);
  return computed == value || std::abs(computed - value) <= tolerance;
}

long double rounded(long double value, DType working) {
  if (working == DType::float32) return static_cast<float>(value);
  return static_cast<double>(value);
}

Expected statistic_of(std::vector<double> values, const Statistic& statistic, NanRule nan,
                      DType working) {
  const auto missing = std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty() || (missing > 0 && nan == NanRule::propagate)) return kNaN;
  const auto count = std::ssize(values);
  if (const auto* trimmed = std::get_if<TrimmedMean>(&statistic)) {
    const auto dropped = static_cast<std::int64_t>(trimmed->fraction * static_cast<double>(count));
    return mean_of_ranks(values, dropped, count - 1 - dropped, working);
  }
  if (const auto* ranks = std::get_if<RankMean>(&statistic)) {
    return mean_of_ranks(values, ranks->first, ranks->last, working);
  }
  if (std::holds_alternative<Mad>(statistic)) return mad(values, nan, working);
  const auto* given = std::get_if<Quantile>(&statistic);
  return quantile(values, given != nullptr ? given->fraction : 0.5, working);
}

}  // namespace clsift::reference
