#include "windows.hpp"

#include <algorithm>
#include <array>

#include "support/filter.hpp"
#include "text.hpp"

namespace clsift::test {
namespace {

// Several tiles of any kernel.
constexpr std::int64_t kManySamples = 9000;

}  // namespace

Windows draw_windows(Random& random) {
  if (random.chance(0.4)) return {random.one_of<Sizes>({{1, 40}, {1, 700}, {400, 4500}})};
  // Wide networks take long to compile.
  const std::int64_t window = draw_size({1, random.one_of({16, 40, 40, 96, 256})}, random);
  return {{window, window}, draw_statistic(window, random)};
}

Signals draw_signals(const Windows& windows, Sizes lengths, Random& random) {
  FilterOptions options{.window = draw_size(windows.sizes, random)};
  const std::int64_t window = options.window;
  options.statistic = windows.statistic.value_or(draw_statistic(window, random));
  const auto samples = random.one_of<std::int64_t>({200, 1200, 1200, kManySamples});
  // Only a signal of two windows or more is cut into pieces.
  const std::int64_t longest = random.chance(0.15) ? window + 2 : std::max(samples, 3 * window);
  const std::int64_t length = draw_size(
      {lengths.least, std::clamp(longest, lengths.least, lengths.most)}, random, window - 1);
  // The padding of each signal takes time too.
  const std::int64_t most_rows = samples / (length + window / 8 + 1);
  const Shape shape = draw_shape(length, std::max<std::int64_t>(most_rows, 3), random);
  options.axis = shape.draw_axis(random);
  draw_run_time_options(options, length, random);
  return {shape, options};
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
  return text;
}

}  // namespace clsift::test
