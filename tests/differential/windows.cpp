#include "windows.hpp"

#include <algorithm>

namespace clsift::test {
namespace {

// Several tiles of any kernel.
constexpr std::int64_t kManySamples = 9000;

bool is_quantile(const Statistic& statistic) {
  return std::holds_alternative<Median>(statistic) || std::holds_alternative<Quantile>(statistic);
}

FilterOptions draw_window(const Windows& windows, Random& random) {
  const std::int64_t window = draw_size(windows.sizes, random);
  return {.window = window,
          .statistic = windows.statistic.value_or(draw_statistic(window, random))};
}

void forbid_gaps(FilterOptions& options) {
  options.nan = NanRule::propagate;
  if (options.edge.value_or(Edge::shrink) == Edge::shrink) options.edge = Edge::reflect;
  if (options.edge == Edge::hold) options.edge = Edge::valid;
}

void add_quantiles(FilterOptions& options, Random& random) {
  options.statistic = Median{};
  const std::int64_t many = CLSIFT_MAX_QUANTILES + random.one_of({0, 0, 1, 19});
  options.quantiles = draw_quantiles(random.one_of<std::int64_t>({1, 2, 3, 3, 5, many}), random);
}

void add_ranges(Signals& signals, bool are_blocks, bool needs_each_sample, Random& random) {
  FilterOptions& options = signals.options;
  const std::int64_t length = signals.shape.extents.at(signals.shape.axis);
  const std::int64_t count =
      needs_each_sample
          ? length
          : random.one_of({length, random.between(0, 5), random.between(0, 2 * length)});
  signals.ranges = std::make_shared<Array>(
      are_blocks && !needs_each_sample ? draw_blocks(length, options.window, random)
                                       : draw_ranges(count, length, options.window, random));
  options.ranges = signals.ranges->view();
  options.window = 0;
  options.before.reset();
  options.trailing = false;
  options.edge.reset();
}

}  // namespace

Windows draw_windows(Random& random) {
  if (random.chance(0.15)) {
    return {.sizes = {},
            .extra = random.one_of({Extra::none, Extra::ranges}),
            .draw = random.chance(0.5) ? draw_own_rank<1, 4500> : draw_sliding_biweight<1, 200>};
  }
  if (random.chance(0.4)) {
    return {
        random.one_of<Sizes>({{1, 40}, {1, 700}, {400, 4500}}), std::nullopt,
        random.one_of({Extra::none, Extra::none, Extra::quantiles, Extra::ranges, Extra::blocks})};
  }
  // Wide networks take long to compile.
  const std::int64_t window = draw_size({1, random.one_of({16, 40, 40, 96, 256})}, random);
  const Statistic statistic =
      window <= 32 && random.chance(0.3) ? Mad{} : draw_statistic(window, random);
  return {{window, window},
          statistic,
          Extra::none,
          is_quantile(statistic) ? draw_method(random) : QuantileMethod{}};
}

Signals draw_signals(const Windows& windows, Sizes lengths, Purpose purpose, Random& random) {
  FilterOptions options =
      windows.draw != nullptr ? windows.draw(random) : draw_window(windows, random);
  const std::int64_t window = options.window;
  const bool is_filter = purpose == Purpose::filter;
  const bool has_ranges = windows.extra == Extra::ranges || windows.extra == Extra::blocks;
  const bool is_rank = std::holds_alternative<OwnRank>(options.statistic);
  const bool is_kept = is_rank || std::holds_alternative<Biweight>(options.statistic);
  options.method = windows.method;
  if (!windows.statistic && !is_kept) {
    if (has_ranges && std::holds_alternative<RankMean>(options.statistic))
      options.statistic = Mad{};
    if (is_filter && windows.extra != Extra::none && random.chance(has_ranges ? 0.2 : 1))
      add_quantiles(options, random);
    if (is_quantile(options.statistic) && random.chance(0.5)) options.method = draw_method(random);
  }
  if (!is_filter && (is_rank || std::holds_alternative<Mad>(options.statistic)))
    options.statistic = Median{};
  const std::int64_t many = random.chance(0.15) ? 3 * kManySamples : kManySamples;
  const auto samples = random.one_of<std::int64_t>({200, 1200, 1200, many});
  // Only a signal of two windows or more is cut into pieces.
  const std::int64_t longest = random.chance(0.15) ? window + 2 : std::max(samples, 3 * window);
  const std::int64_t length = draw_size(
      {lengths.least, std::clamp(longest, lengths.least, lengths.most)}, random, window - 1);
  // The padding of each signal takes time too.
  const std::int64_t most_rows = samples / (length + window / 8 + 1);
  const Shape shape = draw_shape(length, std::max<std::int64_t>(most_rows, 3), random);
  options.axis = shape.draw_axis(random);
  draw_run_time_options(options, length, random);
  if (windows.extra == Extra::no_gaps) forbid_gaps(options);
  options.ratio = is_filter && !options.residual && random.chance(0.2);
  if (is_rank) options.residual = options.ratio = false;
  // Quantiles add a dimension.
  if (shape.extents.size() == CLSIFT_MAX_DIMENSIONS) options.quantiles.clear();
  Signals signals{shape, options};
  const bool needs_each_sample = !is_filter || is_rank || options.residual || options.ratio;
  if (has_ranges) add_ranges(signals, windows.extra == Extra::blocks, needs_each_sample, random);
  return signals;
}

}  // namespace clsift::test
