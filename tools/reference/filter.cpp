#include "reference/filter.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>

namespace clsift::reference {
namespace {

std::int64_t before_of(const FilterOptions& options) {
  return options.before.value_or(options.trailing ? options.window - 1 : options.window / 2);
}

Edge edge_of(const FilterOptions& options) {
  return options.edge.value_or(options.trailing ? Edge::shrink : Edge::reflect);
}

std::int64_t modulo(std::int64_t value, std::int64_t period) {
  return (value % period + period) % period;
}

std::optional<Number> padded(const Row& signal, std::int64_t position,
                             const FilterOptions& options) {
  const std::int64_t size = signal.size();
  if (position >= 0 && position < size) return signal[position];
  switch (edge_of(options)) {
    case Edge::reflect:
      position = modulo(position, 2 * size);
      return signal[position < size ? position : 2 * size - 1 - position];
    case Edge::mirror:
      position = size == 1 ? 0 : modulo(position, 2 * size - 2);
      return signal[position < size ? position : 2 * size - 2 - position];
    case Edge::nearest: return signal[position < 0 ? 0 : size - 1];
    case Edge::wrap: return signal[modulo(position, size)];
    case Edge::constant: return options.fill;
    default: return std::nullopt;
  }
}

// One rounded subtraction of any statistic that is within the tolerance.
Expected residual_of(double sample, const Expected& statistic, DType working) {
  const double difference = sample - statistic.value;
  if (statistic.tolerance == 0) {
    if (working == DType::float64) return {difference};
    return {static_cast<float>(sample) - static_cast<float>(statistic.value)};
  }
  if (!std::isfinite(sample) || !std::isfinite(statistic.value)) return {difference};
  const double unit = working == DType::float32 ? FLT_EPSILON : DBL_EPSILON;
  const double value = std::clamp(difference, -DBL_MAX, DBL_MAX);
  double tolerance = statistic.tolerance + unit * std::abs(value);
  if (std::isinf(difference)) {
    // Its excess over the largest double uses up the tolerance.
    tolerance -= 2 * (std::abs(sample / 2 - statistic.value / 2) - DBL_MAX / 2);
    if (tolerance < 0) return {difference};
  }
  const double largest = std::abs(difference) + tolerance;
  return {value, tolerance, std::isinf(rounded(largest, working))};
}

}  // namespace

std::int64_t sample_of_output(std::int64_t index, const FilterOptions& options) {
  return edge_of(options) == Edge::valid ? index + before_of(options) : index;
}

Expected filter_output(const Row& signal, std::int64_t index, const FilterOptions& options) {
  const DType working = working_dtype(signal.dtype());
  const std::int64_t sample = sample_of_output(index, options);
  std::int64_t first = sample - before_of(options);
  if (edge_of(options) == Edge::hold) {
    first = std::clamp<std::int64_t>(first, 0, signal.size() - options.window);
  }
  std::vector<double> values;
  values.reserve(options.window);
  for (std::int64_t position = first; position < first + options.window; ++position) {
    const std::optional<Number> value = padded(signal, position, options);
    if (!value || (value->is_nan() && options.nan == NanRule::omit)) continue;
    values.push_back(rounded(*value, working));
  }
  const bool needs_all = std::holds_alternative<RankMean>(options.statistic);
  if (std::ssize(values) < (needs_all ? options.window : options.min_count)) values.clear();
  const Expected statistic =
      statistic_of(std::move(values), options.statistic, options.nan, working);
  if (!options.residual) return statistic;
  return residual_of(rounded(signal[sample], working), statistic, working);
}

}  // namespace clsift::reference
