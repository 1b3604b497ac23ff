#include "options/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <clsift/doubts.hpp>
#include <numeric>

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

void require_plain_axes(const Layout& input, const Extents& window) {
  const Extents shape = input.shape();
  const std::string doubt = axis_doubt(window, shape);
  if (doubt.empty()) return;
  std::vector<std::size_t> last(window.size()), earlier(window.size());
  std::iota(last.begin(), last.end(), shape.size() - window.size());
  std::iota(earlier.begin(), earlier.end(), last.front() - 1);
  constexpr std::array kNames{"signals", "images", "volumes"};
  wrong_call(fmt::format(
      "{}, so name the axes: --axes {} if colours come last, or --axes {} for {} of {}", doubt,
      fmt::join(earlier, ","), fmt::join(last, ","), kNames.at(window.size() - 1),
      fmt::join(std::span(shape).last(window.size()), "x")));
}

}  // namespace clsift::options
