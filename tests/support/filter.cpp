#include "support/filter.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "reference/filter.hpp"
#include "support/text.hpp"

namespace clsift::test {

void draw_run_time_options(FilterOptions& options, std::int64_t length, Random& random) {
  options.trailing = random.chance(0.2);
  options.before.reset();
  if (!options.trailing && random.chance(0.4))
    options.before = random.between(0, options.window - 1);
  const Edge last = options.window <= length ? Edge::hold : Edge::shrink;
  options.edge = static_cast<Edge>(random.between(CLSIFT_EDGE_REFLECT, static_cast<int>(last)));
  if (random.chance(0.1)) options.edge.reset();
  options.fill = random.one_of<double>({0, -2.5, 1e30, INFINITY, NAN});
  options.nan = random.chance(0.5) ? NanRule::omit : NanRule::propagate;
  options.min_count = random.chance(0.3) ? random.between(1, options.window) : 1;
  options.residual = random.chance(0.3);
}

QuantileMethod draw_method(Random& random) {
  return static_cast<QuantileMethod>(
      random.between(CLSIFT_METHOD_LINEAR, CLSIFT_METHOD_INTERPOLATED_INVERTED_CDF));
}

Biweight draw_biweight(Random& random) {
  return {random.one_of({6.0, 6.0, 5.0, 9.0, 1.0, 3 * (1 - random.unit()), 1e20}),
          random.one_of<std::int64_t>({1, 1, 1, 2, 5, 100})};
}

std::vector<double> draw_quantiles(std::int64_t count, Random& random) {
  std::vector<double> quantiles(count);
  for (double& quantile : quantiles)
    quantile = random.one_of({0.0, 0.5, 1.0, random.unit(), random.unit()});
  return quantiles;
}

Array draw_ranges(std::int64_t count, std::int64_t samples, std::int64_t longest, Random& random) {
  std::vector<std::int64_t> begins(count), ends(count);
  const bool grows = random.chance(0.1);
  const std::int64_t shortest = random.one_of({std::int64_t{0}, longest / 2, longest});
  const std::int64_t lag = random.one_of({std::int64_t{0}, longest / 2, longest});
  for (std::int64_t& begin : begins)
    begin = grows ? 0 : std::max<std::int64_t>(random.between(0, samples) - lag, 0);
  std::ranges::sort(begins);
  for (std::int64_t i = 0; i < count; ++i)
    ends[i] = std::min(begins[i] + random.between(shortest, longest), samples);
  std::ranges::sort(ends);
  Array ranges = random.chance(0.7) ? Array(DType::int64, {count, 2})
                                    : Array::with_random_strides(DType::int64, {count, 2}, random);
  const double left_out = count == samples ? random.one_of({0.0, 0.0, 0.0, 0.02, 0.5, 0.98}) : 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const bool is_left_out = random.chance(left_out);
    ranges.set(2 * i, is_left_out ? CLSIFT_LEFT_OUT : begins[i]);
    ranges.set(2 * i + 1, is_left_out ? CLSIFT_LEFT_OUT : ends[i]);
  }
  return ranges;
}

Array draw_blocks(std::int64_t samples, std::int64_t longest, Random& random) {
  const std::int64_t shortest = random.one_of({std::int64_t{0}, longest, longest});
  const std::int64_t most_between = random.one_of({0, 0, 3});
  std::vector<Number> bounds;
  for (std::int64_t begin = 0; begin < samples;) {
    const std::int64_t end = std::min(begin + random.between(shortest, longest), samples);
    bounds.insert(bounds.end(), {begin, end});
    begin = end + random.between(0, most_between);
  }
  return Array::generated(DType::int64, {bounds.size() / 2, 2}, [&](auto i) { return bounds[i]; });
}

Statistic draw_statistic(std::int64_t window, Random& random) {
  const std::int64_t first = random.between(0, window - 1);
  return random.one_of<Statistic>({Median{},
                                   Quantile{random.one_of({0.0, 1.0, 0.25, random.unit()})},
                                   TrimmedMean{random.one_of({0.0, 0.25, 0.29, random.unit() / 2})},
                                   RankMean{first, random.between(first, window - 1)}});
}

std::string describe(const FilterOptions& options) {
  constexpr std::array kEdges{"default",  "reflect", "mirror", "nearest", "wrap",
                              "constant", "shrink",  "valid",  "hold"};
  std::string text =
      text_of("window ", options.window, ", ", describe(options.statistic), ", axis ", options.axis,
              ", edge ", kEdges.at(options.edge ? static_cast<int>(*options.edge) : 0));
  if (options.edge == Edge::constant) text += text_of(", fill ", options.fill);
  if (options.before) text += text_of(", before ", *options.before);
  if (options.trailing) text += ", trailing";
  if (options.nan == NanRule::omit) text += ", omit NaN";
  if (options.min_count != 1) text += text_of(", min_count ", options.min_count);
  if (options.residual) text += ", residual";
  if (options.ratio) text += ", ratio";
  if (options.method != QuantileMethod{})
    text += text_of(", method ", static_cast<int>(options.method));
  if (options.ranges) text += text_of(", ranges ", describe(options.ranges->layout()));
  for (const double quantile : options.quantiles) text += text_of(", and quantile ", quantile);
  return text;
}

Report check_filter(const Caller& caller, const Array& input, Array& output,
                    const FilterOptions& options, std::optional<std::int64_t> distance) {
  Call call(caller, options.variant, describe(options));
  const Report report = call.run_one_to_one<FilterPlan, filter>(input, output, options, distance);
  const std::string fault = reference::filter_fault(input.view(), output.view(), options);
  CHECK_MESSAGE(fault.empty(), call.text(), "\n", fault);
  return report;
}

Report check_filter(const Caller& caller, Array input, const FilterOptions& options,
                    Random& random) {
  if (options.residual) narrow_integers(input);
  narrow_integers_for(options.statistic, input);
  const Layout dense = filter_output_layout(input.layout(), options);
  Array output = draw_output(dense.dtype(), dense.shape(), random);
  return check_filter(caller, input, output, options);
}

}  // namespace clsift::test
