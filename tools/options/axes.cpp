#include "options/axes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "options/values.hpp"

namespace clsift::options {

void require_plain_axis(const Arguments& arguments, const Layout& input, std::int64_t window) {
  const Extents shape = input.shape();
  if (arguments.has("--axis") || input.size() == 0) return;
  const auto longest = std::ranges::max_element(shape);
  if (window < shape.back() || *longest == shape.back()) return;
  wrong_call(fmt::format(
      "the window of {0} covers the whole last axis of {1}, so name the axis: --axis {2} slides "
      "along {3} samples, and --axis -1 along {4}",
      window, fmt::join(shape, "x"), longest - shape.begin(), *longest, shape.back()));
}

void require_plain_axes(const Arguments& arguments, const Layout& input,
                        const std::array<std::int64_t, 2>& window) {
  constexpr std::int64_t kFewestColours = 2, kMostColours = 4;
  const Extents shape = input.shape();
  if (arguments.has("--axes") || shape.size() < 3 || input.size() == 0) return;
  const std::int64_t height = shape[shape.size() - 2], width = shape.back();
  const std::int64_t longest_other = *std::max_element(shape.begin(), shape.end() - 2);
  const bool has_colours =
      width >= kFewestColours && width <= kMostColours && std::max(longest_other, height) > width;
  const auto covers = [&](std::int64_t side, std::int64_t length) {
    return side >= length && longest_other > length;
  };
  if (!has_colours && !covers(window[0], height) && !covers(window[1], width)) return;
  wrong_call(fmt::format(
      "the last two axes of {} may not be those of its images, so name them: --axes {},{} if "
      "colours come last, or --axes {},{} for images of {}x{}",
      fmt::join(shape, "x"), shape.size() - 3, shape.size() - 2, shape.size() - 2, shape.size() - 1,
      height, width));
}

}  // namespace clsift::options
