#include "support/filter.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "reference/filter.hpp"

namespace clsift::test {
namespace {

std::string describe(const Array& input, const FilterOptions& options) {
  const clsift_filter_options c = detail::to_c(options);
  std::ostringstream text;
  text << options.variant << ": dtype " << static_cast<int>(input.layout().dtype()) << ", shape";
  for (const std::int64_t size : input.layout().shape()) text << ' ' << size;
  text << ", strides";
  for (const std::int64_t stride : input.layout().strides()) text << ' ' << stride;
  text << ", axis " << c.axis << ", window " << c.window << ", statistic " << c.statistic.kind
       << ' ' << c.statistic.fraction << ' ' << c.statistic.first_rank << '-'
       << c.statistic.last_rank << ", alignment " << c.alignment << ' ' << c.before << ", edge "
       << c.edge << ", fill " << c.fill << ", nan " << c.nan << ", min_count " << c.min_count
       << ", residual " << c.residual << ", ratio " << c.ratio << ", method " << c.method
       << ", quantiles " << c.quantile_count << (options.ranges ? ", ranges" : "");
  return text.str();
}

Array output_for(const Array& input, const FilterOptions& options, Random& random) {
  const Layout dense = filter_output_layout(input.layout(), options);
  if (random.chance(0.5)) return Array(dense);
  return Array::with_random_strides(dense.dtype(), dense.shape(), random);
}

}  // namespace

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
  return static_cast<QuantileMethod>(random.between(CLSIFT_METHOD_LINEAR, CLSIFT_METHOD_MIDPOINT));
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

Statistic draw_statistic(std::int64_t window, Random& random) {
  const std::int64_t first = random.between(0, window - 1);
  return random.one_of<Statistic>({Median{},
                                   Quantile{random.one_of({0.0, 1.0, 0.25, random.unit()})},
                                   TrimmedMean{random.one_of({0.0, 0.25, 0.29, random.unit() / 2})},
                                   RankMean{first, random.between(first, window - 1)}});
}

void check_filter_output(const Array& input, const Array& output, const FilterOptions& options) {
  const std::string fault = reference::filter_fault(input.view(), output.view(), options);
  CHECK_MESSAGE(fault.empty(), describe(input, options), "\n", fault);
  CHECK(output.gaps_untouched());
}

Report check_filter_on_host(const Context& context, Array input, const FilterOptions& options,
                            Random& random) {
  if (options.residual || std::holds_alternative<Mad>(options.statistic)) narrow_integers(input);
  Array output = output_for(input, options, random);
  const Report report = filter(context, input.view(), output.view(), options);
  check_filter_output(input, output, options);
  return report;
}

void check_filter_plan(const Context& context, const Array& input, const FilterOptions& options,
                       Random& random) {
  Array output = output_for(input, options, random);
  const FilterPlan plan(context, input.layout(), output.layout(), options);
  const Buffer source = input.to_device(context);
  const Buffer target = output.to_device(context);
  const Buffer workspace(context, plan.workspace_bytes());
  plan.enqueue(context.queue(), source.at(input.origin()), target.at(output.origin()), workspace)
      .wait();
  output.from_device(target);
  check_filter_output(input, output, options);
}

}  // namespace clsift::test
