#include "doubts.hpp"

#include <fmt/format.h>

#include <clsift/doubts.hpp>
#include <vector>

namespace clsift::program {

void doubt_next_axis(Job& job, int axis, const Layout& result) {
  if (job.arguments().text_or("-o", "") != "-" || axis + 1 == std::ssize(result.shape())) return;
  job.warn(
      fmt::format("the signals of the result lie along axis {0}, but a .npy file's default "
                  "is the last; the next command needs --axis {0}",
                  axis));
}

void doubt_next_axes(Job& job, const Layout& result, std::span<const std::int32_t> axes) {
  const auto count = std::ssize(result.shape());
  bool are_last = true;
  for (std::int64_t side = 0; side < std::ssize(axes); ++side)
    are_last &= (axes[side] + count) % count == count - std::ssize(axes) + side;
  if (job.arguments().text_or("-o", "") != "-" || are_last) return;
  job.warn(
      fmt::format("the window's axes are not the last of the result, a .npy file's default; the "
                  "next command needs --axes {}, or --axis",
                  fmt::join(axes, ",")));
}

void doubt_nans(Job& job, const io::Signals& input, const ConstView& output,
                const FilterOptions& windows) {
  if (job.arguments().has("--nan")) return;
  const double lost =
      share_lost_to_nans(input.array.view(), output, windows.ranges, windows.min_count);
  if (lost == 0) return;
  job.warn(
      fmt::format("{:.0f}% of the result is NaN, because one NaN among its values makes a "
                  "statistic NaN; --nan omit skips them, and --nan propagate ends this warning",
                  100 * lost));
}

void doubt_noise(Job& job, const ConstView& scales, Noise noise) {
  std::vector<std::int64_t> silent;
  io::visit_dtype(scales.layout().dtype(), [&]<class T>(T) {
    for (std::int64_t row = 0; row < scales.layout().size(); ++row) {
      if (static_cast<const T*>(scales.data())[row] == 0) silent.push_back(row);
    }
  });
  if (!silent.empty()) job.warn(noise_doubt(silent, noise));
}

}  // namespace clsift::program
