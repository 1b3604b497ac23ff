#include "options/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <clsift/doubts.hpp>

#include "options/values.hpp"

namespace clsift::options {

void require_plain_axis(const Arguments& arguments, const Layout& input, std::int64_t window) {
  const Extents shape = input.shape();
  const std::string doubt = axis_doubt({&window, 1}, shape);
  if (doubt.empty() || arguments.has("--axis")) return;
  const auto longest = std::ranges::max_element(shape);
  wrong_call(
      fmt::format("{}, so name the axis: --axis {} slides along {} samples, and --axis -1 along {}",
                  doubt, longest - shape.begin(), *longest, shape.back()));
}

void require_plain_axes(const Arguments& arguments, const Layout& input,
                        const std::array<std::int64_t, 2>& window) {
  const Extents shape = input.shape();
  const std::string doubt = axis_doubt(window, shape);
  if (doubt.empty() || arguments.has("--axes")) return;
  const std::size_t last = shape.size() - 1;
  wrong_call(
      fmt::format("{}, so name the axes: --axes {},{} if colours come last, or --axes {},{} for "
                  "images of {}x{}",
                  doubt, last - 2, last - 1, last - 1, last, shape[last - 1], shape[last]));
}

}  // namespace clsift::options
