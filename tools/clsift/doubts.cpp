#include "doubts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace clsift::program {
namespace {

constexpr double kCollapsedNoise = 0.2;

double value_at(const ConstView& array, std::int64_t offset) {
  return io::visit_dtype(array.layout().dtype(), [&]<class T>(T) {
    return static_cast<double>(static_cast<const T*>(array.data())[offset]);
  });
}

// Of `count` values, `step` apart. A large array is sampled, at places that follow no period.
double share_of_nans(const ConstView& array, std::int64_t first, std::int64_t count,
                     std::int64_t step = 1) {
  constexpr std::int64_t kMostSamples = 1 << 12;
  const std::int64_t samples = std::min(count, kMostSamples);
  double nans = 0;
  for (std::int64_t i = 0; i < samples; ++i) {
    const double place =
        std::fmod(static_cast<double>(i) * std::numbers::phi, 1) * static_cast<double>(count);
    nans += std::isnan(
        value_at(array, first + (samples < count ? static_cast<std::int64_t>(place) : i) * step));
  }
  return nans / static_cast<double>(std::max<std::int64_t>(samples, 1));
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

bool may_spread_nans(const Job& job, const io::Signals& input) {
  const DType dtype = input.array.layout.dtype();
  return !job.arguments().has("--nan") && (dtype == DType::float32 || dtype == DType::float64);
}

void doubt_nans(Job& job, const io::Signals& input, const ConstView& output) {
  if (!may_spread_nans(job, input)) return;
  const double lost = share_of_nans(output, 0, output.layout().size());
  if (!have_spread(0, lost) || !has_nan(input.array) ||
      !have_spread(share_of_nans(input.array.view(), 0, input.array.layout.size()), lost))
    return;
  job.warn(
      fmt::format("{:.0f}% of the result is NaN, because one NaN among its values makes a "
                  "statistic NaN; --nan omit skips them, and --nan propagate ends this warning",
                  100 * lost));
}

void doubt_baselines(Job& job, const io::Signals& input, const ConstView& counts,
                     std::int64_t length) {
  const Layout starts = io::row_starts(input);
  const Layout& layout = input.array.layout;
  const std::string rows = name_rows(counts.layout().size(), [&](std::int64_t row) {
    const double lost = 1 - value_at(counts, row) / static_cast<double>(length);
    return have_spread(0, lost) &&
           have_spread(
               share_of_nans(input.array.view(), io::element_offset(starts, row),
                             layout.shape().at(input.axis), layout.strides().at(input.axis)),
               lost);
  });
  if (rows.empty() || !has_nan(input.array)) return;
  job.warn(fmt::format(
      "NaN took most of the baseline in {}, and no hit can be found there; --nan omit skips NaNs",
      rows));
}

void doubt_noise(Job& job, const ConstView& scales, const std::optional<View>& difference_scales) {
  const std::int64_t count = scales.layout().size();
  const std::string silent =
      name_rows(count, [&](std::int64_t row) { return value_at(scales, row) == 0; });
  if (!silent.empty())
    job.warn(
        fmt::format("the noise level (MAD) is 0 in {}, so every deviation there is a hit", silent));
  if (!difference_scales) return;
  const std::string collapsed = name_rows(count, [&](std::int64_t row) {
    return value_at(scales, row) < kCollapsedNoise * value_at(*difference_scales, row);
  });
  if (collapsed.empty()) return;
  job.warn(
      fmt::format("the noise level in {} is under a fifth of what neighbouring samples show, as "
                  "happens on a slope, so many hits may be false; try --noise difference",
                  collapsed));
}

}  // namespace clsift::program
