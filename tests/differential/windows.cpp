#include "windows.hpp"

#include <algorithm>
#include <array>

#include "support/filter.hpp"
#include "text.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kMostOutputs = 6000;
// The reference reads a whole window for each output.
constexpr std::int64_t kMostReads = 200'000;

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
  const std::int64_t outputs = std::min(kMostOutputs, kMostReads / window);
  // Only signals of two windows are cut, and only those of thousands of samples fill a tile.
  const auto longest = random.one_of<std::int64_t>(
      {window + 2, outputs / 16, outputs / 4, outputs, outputs, std::max(outputs, 3 * window)});
  const std::int64_t length = draw_size(
      {lengths.least, std::clamp(longest, lengths.least, lengths.most)}, random, window - 1);
  // A signal costs the device one window more than its length.
  const Shape shape =
      draw_shape(length, std::max<std::int64_t>(outputs / (length + window / 8 + 1), 2), random);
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
