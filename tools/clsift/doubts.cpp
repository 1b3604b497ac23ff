#include "doubts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace clsift::program {
namespace {

double value_at(const ConstView& array, std::int64_t offset) {
  return io::visit_dtype(array.layout().dtype(), [&]<class T>(T) {
    return static_cast<double>(static_cast<const T*>(array.data())[offset]);
  });
}

// A large array is sampled, at places that follow no period.
double share_of_nans(const ConstView& array) {
  constexpr std::int64_t kMostSamples = 1 << 12;
  const std::int64_t count = array.layout().size();
  const std::int64_t samples = std::min(count, kMostSamples);
  double nans = 0;
  for (std::int64_t i = 0; i < samples; ++i) {
    const double place =
        std::fmod(static_cast<double>(i) * std::numbers::phi, 1) * static_cast<double>(count);
    nans += std::isnan(value_at(array, samples < count ? static_cast<std::int64_t>(place) : i));
  }
  return nans / static_cast<double>(std::max<std::int64_t>(samples, 1));
}

// Their outputs are NaN whatever the values are.
double share_of_short_ranges(const FilterOptions& windows) {
  if (!windows.ranges) return 0;
  const auto* bounds = static_cast<const std::int64_t*>(windows.ranges->data());
  const std::int64_t count = windows.ranges->layout().shape().front();
  double found = 0;
  for (std::int64_t i = 0; i < count; ++i)
    found += bounds[2 * i + 1] - bounds[2 * i] < std::max<std::int64_t>(windows.min_count, 1);
  return found / static_cast<double>(std::max<std::int64_t>(count, 1));
}

// An input that is mostly NaN itself must lose most of the rest.
bool have_spread(double input_share, double result_share) {
  return result_share > (input_share < 0.5 ? 0.5 : (1 + input_share) / 2);
}

bool has_nan(const io::Array& array) {
  return io::visit_dtype(array.layout.dtype(), [&]<class T>(T) {
    const T* first = array.memory.as<T>();
    return std::any_of(first, first + array.layout.size(),
                       [](T value) { return std::isnan(value); });
  });
}

// Such as "rows 2, 5", of those that `is_meant`; empty for none.
std::string name_rows(std::int64_t rows, const std::function<bool(std::int64_t)>& is_meant) {
  constexpr std::size_t kMostListed = 10;
  std::vector<std::int64_t> listed;
  std::size_t count = 0;
  for (std::int64_t row = 0; row < rows; ++row) {
    if (is_meant(row) && ++count <= kMostListed) listed.push_back(row);
  }
  if (count == 0) return "";
  return fmt::format("row{} {}{}", count == 1 ? "" : "s", fmt::join(listed, ", "),
                     count > kMostListed ? fmt::format(" and {} more", count - kMostListed) : "");
}

}  // namespace

void doubt_next_axis(Job& job, int axis, const Layout& result) {
  if (job.arguments().text_or("-o", "") != "-" || axis + 1 == std::ssize(result.shape())) return;
  job.warn(
      fmt::format("the signals of the result lie along axis {0}, but a .npy file's default "
                  "is the last; the next command needs --axis {0}",
                  axis));
}

void doubt_next_axes(Job& job, const Layout& result, const Filter2dOptions& options) {
  const auto count = std::ssize(result.shape());
  const auto is_last = [&](int side) {
    return (options.axes.at(side) + count) % count == count - 2 + side;
  };
  if (job.arguments().text_or("-o", "") != "-" || (is_last(0) && is_last(1))) return;
  job.warn(
      fmt::format("the images of the result are not in the last two axes, a .npy file's "
                  "default; the next command needs --axes {}, or --axis",
                  fmt::join(options.axes, ",")));
}

void doubt_nans(Job& job, const io::Signals& input, const ConstView& output,
                const FilterOptions& windows) {
  const DType dtype = input.array.layout.dtype();
  if (job.arguments().has("--nan") || (dtype != DType::float32 && dtype != DType::float64)) return;
  const double lost = share_of_nans(output) - share_of_short_ranges(windows);
  if (!have_spread(0, lost) || !has_nan(input.array) ||
      !have_spread(share_of_nans(input.array.view()), lost))
    return;
  job.warn(
      fmt::format("{:.0f}% of the result is NaN, because one NaN among its values makes a "
                  "statistic NaN; --nan omit skips them, and --nan propagate ends this warning",
                  100 * lost));
}

void doubt_noise(Job& job, const ConstView& scales, Noise noise) {
  const std::string silent = name_rows(
      scales.layout().size(), [&](std::int64_t row) { return value_at(scales, row) == 0; });
  if (silent.empty()) return;
  job.warn(fmt::format("the noise level is 0 in {}{}, so every deviation there is a hit",
                       noise == Noise::window ? "most windows of " : "", silent));
}

}  // namespace clsift::program
