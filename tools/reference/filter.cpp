#include "reference/filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>

#include "reference/planes.hpp"
#include "reference/sliding_window.hpp"

namespace clsift::reference {
namespace {

std::int64_t modulo(std::int64_t value, std::int64_t period) {
  return (value % period + period) % period;
}

std::optional<Number> padded(const Row& signal, std::int64_t position,
                             const FilterOptions& options) {
  const Edge edge = edge_of(options);
  if (const auto source = source_of(position, signal.size(), edge)) return signal[*source];
  return edge == Edge::constant ? std::optional<Number>(options.fill) : std::nullopt;
}

// In the working type, or absent if it doesn't count.
std::optional<double> window_value(const Row& signal, std::int64_t position,
                                   const FilterOptions& options, DType working) {
  const std::optional<Number> value = padded(signal, position, options);
  if (!value || (value->is_nan() && options.nan == NanRule::omit)) return std::nullopt;
  return rounded(*value, working);
}

std::int64_t window_start(const Row& signal, std::int64_t index, const FilterOptions& options) {
  const std::int64_t start = sample_of_output(index, options) - before_of(options);
  if (edge_of(options) != Edge::hold) return start;
  return std::clamp<std::int64_t>(start, 0, signal.size() - options.window);
}

std::int64_t least_count(const FilterOptions& options) {
  return std::holds_alternative<RankMean>(options.statistic) ? options.window : options.min_count;
}

// One rounded division of any statistic that is within the tolerance. A statistic of 0 counts as
// positive.
Expected ratio_of(double sample, const Expected& statistic, DType working) {
  if (statistic.is_anything) return statistic;
  const double quotient = sample / (statistic.value + 0.0);
  if (statistic.tolerance == 0 || !std::isfinite(statistic.value))
    return {rounded(quotient, working)};
  const double room = std::abs(statistic.value) - statistic.tolerance;
  if (room <= 0 || (std::isinf(quotient) && std::isfinite(sample))) return {.is_anything = true};
  if (!std::isfinite(quotient)) return {quotient};
  const bool is_single = working == DType::float32;
  const double tolerance =
      std::abs(quotient) * (statistic.tolerance / room + (is_single ? FLT_EPSILON : DBL_EPSILON)) +
      (is_single ? FLT_MIN : DBL_MIN);
  return {quotient, tolerance, std::isinf(rounded(std::abs(quotient) + tolerance, working))};
}

double own_sample(const Row& signal, std::int64_t index, const FilterOptions& options,
                  DType working) {
  return rounded(signal[sample_of_output(index, options)], working);
}

// `equal` counts the sample itself.
Expected rank_of(double sample, std::int64_t below, std::int64_t equal, Ties ties) {
  if (std::isnan(sample)) return {NAN};
  const auto first = static_cast<double>(below + 1), last = static_cast<double>(below + equal);
  return {ties == Ties::min ? first : ties == Ties::max ? last : (first + last) / 2};
}

Expected rank_among(const std::vector<double>& values, double sample, bool holds_it, Ties ties) {
  if (values.empty() || std::ranges::any_of(values, [](double value) { return std::isnan(value); }))
    return {NAN};
  return rank_of(sample,
                 std::ranges::count_if(values, [&](double value) { return value < sample; }),
                 std::ranges::count(values, sample) + (holds_it ? 0 : 1), ties);
}

Expected output_of(const Expected& statistic, const Row& signal, std::int64_t index,
                   const FilterOptions& options, DType working) {
  if (!options.residual && !options.ratio) return statistic;
  const double sample = own_sample(signal, index, options, working);
  return (options.ratio ? ratio_of : residual_of)(sample, statistic, working);
}

Expected statistic_in(const SlidingWindow& window, double sample, const FilterOptions& options,
                      DType working) {
  if (window.has_nan() || window.count() < least_count(options)) return {NAN};
  if (const auto* rank = std::get_if<OwnRank>(&options.statistic))
    return rank_of(sample, window.count_below(sample), window.count_equal(sample), rank->ties);
  return statistic_of_ranks(
      window.count(),
      [&](std::int64_t first, std::int64_t last) { return window.tally_ranks(first, last); },
      options.statistic, working, options.method);
}

std::string plane_fault(const ConstView& input, const ConstView& output,
                        const FilterOptions& options) {
  for (std::int64_t row = 0; row < row_count(output.layout(), options.axis); ++row) {
    const std::vector<Expected> expected = filter_outputs(Row(input, options.axis, row), options);
    const Row found(output, options.axis, row);
    if (found.size() != std::ssize(expected)) {
      return fmt::format("a row has {} outputs, not {}", found.size(), expected.size());
    }
    for (std::int64_t i = 0; i < found.size(); ++i) {
      if (expected[i].accepts(found[i])) continue;
      return fmt::format("output {} of row {} is {}, not within {} of {}", i, row, found[i].text(),
                         expected[i].tolerance, expected[i].value);
    }
  }
  return {};
}

}  // namespace

std::optional<std::int64_t> source_of(std::int64_t position, std::int64_t size, Edge edge) {
  if (position >= 0 && position < size) return position;
  switch (edge) {
    case Edge::reflect:
      position = modulo(position, 2 * size);
      return position < size ? position : 2 * size - 1 - position;
    case Edge::mirror:
      position = size == 1 ? 0 : modulo(position, 2 * size - 2);
      return position < size ? position : 2 * size - 2 - position;
    case Edge::nearest: return position < 0 ? 0 : size - 1;
    case Edge::wrap: return modulo(position, size);
    default: return std::nullopt;
  }
}

Expected residual_of(double sample, const Expected& statistic, DType working) {
  if (statistic.is_anything) return statistic;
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

Edge edge_of(const FilterOptions& options) {
  return options.edge.value_or(options.trailing ? Edge::shrink : Edge::reflect);
}

std::int64_t before_of(const FilterOptions& options) {
  return options.before.value_or(options.trailing ? options.window - 1 : options.window / 2);
}

bool is_left_out(std::int64_t sample, const FilterOptions& options) {
  return options.ranges && sample < options.ranges->layout().shape()[0] &&
         element(*options.ranges, 2 * sample) == CLSIFT_LEFT_OUT;
}

std::int64_t sample_of_output(std::int64_t index, const FilterOptions& options) {
  return edge_of(options) == Edge::valid ? index + before_of(options) : index;
}

Expected filter_output(const Row& signal, std::int64_t index, const FilterOptions& options) {
  const DType working = working_dtype(signal.dtype());
  std::int64_t start = window_start(signal, index, options);
  std::int64_t end = start + options.window;
  if (options.ranges) {
    start = static_cast<std::int64_t>(element(*options.ranges, 2 * index));
    end = static_cast<std::int64_t>(element(*options.ranges, 2 * index + 1));
  }
  std::vector<double> values;
  values.reserve(end - start);
  for (std::int64_t position = start; position < end; ++position) {
    if (is_left_out(position, options)) continue;
    if (const auto value = window_value(signal, position, options, working))
      values.push_back(*value);
  }
  if (std::ssize(values) < least_count(options)) values.clear();
  if (const auto* rank = std::get_if<OwnRank>(&options.statistic)) {
    const std::int64_t own = sample_of_output(index, options);
    return rank_among(values, own_sample(signal, index, options, working),
                      own >= start && own < end, rank->ties);
  }
  return output_of(
      statistic_of(std::move(values), options.statistic, options.nan, working, options.method),
      signal, index, options, working);
}

std::vector<Expected> filter_outputs(const Row& signal, const FilterOptions& options) {
  const DType working = working_dtype(signal.dtype());
  const std::int64_t count =
      options.ranges ? options.ranges->layout().shape()[0]
                     : signal.size() - (edge_of(options) == Edge::valid ? options.window - 1 : 0);
  std::vector<Expected> outputs;
  const bool slides =
      is_of_ranks(options.statistic) || std::holds_alternative<OwnRank>(options.statistic);
  if (options.ranges || !slides) {
    for (std::int64_t i = 0; i < count; ++i) outputs.push_back(filter_output(signal, i, options));
    return outputs;
  }
  // A window for each segment of outputs keeps its tree small.
  const std::int64_t segment = std::max<std::int64_t>(options.window, 64);
  for (std::int64_t begin = 0; begin < count; begin += segment) {
    const std::int64_t end = std::min(begin + segment, count);
    const std::int64_t origin = window_start(signal, begin, options);
    std::vector<std::optional<double>> samples(window_start(signal, end - 1, options) - origin +
                                               options.window);
    for (std::int64_t i = 0; i < std::ssize(samples); ++i) {
      samples[i] = window_value(signal, origin + i, options, working);
    }
    SlidingWindow window(std::move(samples), options.window);
    for (std::int64_t index = begin; index < end; ++index) {
      window.move_to(window_start(signal, index, options) - origin);
      const double sample = own_sample(signal, index, options, working);
      outputs.push_back(output_of(statistic_in(window, sample, options, working), signal, index,
                                  options, working));
    }
  }
  return outputs;
}

std::string filter_fault(const ConstView& input, const ConstView& output,
                         const FilterOptions& options) {
  for (std::size_t plane = 0; plane < plane_count(options); ++plane) {
    const std::string fault =
        plane_fault(input, plane_of(output, options, plane), options_of_plane(options, plane));
    if (!fault.empty())
      return options.quantiles.empty() ? fault : fmt::format("in plane {}, {}", plane, fault);
  }
  return {};
}

}  // namespace clsift::reference
