// Signs that a call, though right, is not what its caller meant. The program and the Python
// package warn or refuse by these rules.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <clsift/outliers.hpp>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace clsift {

/// Whether float64 cannot hold this integer.
template <std::integral Integer>
constexpr bool is_rounded(Integer value) {
  const auto bits = static_cast<std::uint64_t>(value);
  const std::uint64_t size = std::cmp_less(value, 0) ? 0 - bits : bits;
  return size > CLSIFT_MAX_EXACT_INTEGER &&
         size >> std::countr_zero(size) > CLSIFT_MAX_EXACT_INTEGER;
}

namespace detail {

// An element that `is_sought`, or null. It goes the way that memory runs.
template <class T, class Test>
const T* find_element(const ConstView& array, Test is_sought) {
  const clsift_layout& layout = array.get()->layout;
  std::array<int, CLSIFT_MAX_DIMENSIONS> axes{};
  std::iota(axes.begin(), axes.end(), 0);
  std::ranges::sort(axes, {}, [&](int axis) {
    return axis < layout.ndim && layout.shape[axis] != 1 ? -std::abs(layout.strides[axis])
                                                         : INT64_MIN;
  });
  const auto find = [&](const auto& inwards, const T* first, std::size_t depth) -> const T* {
    const int axis = axes.at(depth);
    const std::int64_t length = axis < layout.ndim ? layout.shape[axis] : 1;
    const bool is_innermost = depth + 1 == axes.size();
    for (std::int64_t i = 0; i < length; ++i) {
      const T* at = first + i * layout.strides[axis];
      if (!is_innermost) at = inwards(inwards, at, depth + 1);
      if (is_innermost ? is_sought(*at) : at != nullptr) return at;
    }
    return nullptr;
  };
  return find(find, static_cast<const T*>(array.data()), 0);
}

// Of an array of floats. A larger one than `most_samples` is sampled where no period can mislead.
inline double share_of_nans(const ConstView& array, std::int64_t most_samples) {
  constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15;
  const clsift_layout& layout = array.get()->layout;
  const std::int64_t size = array.layout().size(), samples = std::min(size, most_samples);
  double nans = 0;
  for (std::int64_t i = 0; i < samples; ++i) {
    const double place = static_cast<double>(static_cast<std::uint64_t>(i) * kGoldenStep >> 32);
    std::int64_t index =
        samples < size ? static_cast<std::int64_t>(place * 0x1p-32 * static_cast<double>(size)) : i;
    std::int64_t offset = 0;
    for (int axis = layout.ndim - 1; axis > 0; index /= layout.shape[axis--])
      offset += index % layout.shape[axis] * layout.strides[axis];
    offset += index * layout.strides[0];
    nans += layout.dtype == CLSIFT_FLOAT32
                ? std::isnan(static_cast<const float*>(array.data())[offset])
                : std::isnan(static_cast<const double*>(array.data())[offset]);
  }
  return nans / static_cast<double>(std::max<std::int64_t>(samples, 1));
}

// Their outputs are NaN whatever the values are.
inline double share_of_short_ranges(const ConstView& ranges, std::int64_t min_count) {
  const auto* bounds = static_cast<const std::int64_t*>(ranges.data());
  const clsift_layout& layout = ranges.get()->layout;
  double found = 0;
  for (std::int64_t i = 0; i < layout.shape[0]; ++i) {
    const std::int64_t* range = bounds + i * layout.strides[0];
    found += range[layout.strides[1]] - range[0] < std::max<std::int64_t>(min_count, 1);
  }
  return found / static_cast<double>(std::max<std::int64_t>(layout.shape[0], 1));
}

template <class Integer>
std::string rounding_doubt(const ConstView& input) {
  const auto* found = find_element<Integer>(input, [](Integer one) { return is_rounded(one); });
  if (found == nullptr) return "";
  const std::string rounded = std::to_string(static_cast<double>(*found));
  return "holds integers past 2^53 that are rounded, because the work is done in float64: " +
         std::to_string(*found) + " becomes " + rounded.substr(0, rounded.find_first_of(".,"));
}

}  // namespace detail

/// The share of a statistic's `result` that is NaN, if the input's NaNs have spread over most of
/// it; else 0. A filter's `ranges` that hold fewer than `min_count` samples don't count.
inline double share_lost_to_nans(const ConstView& input, const ConstView& result,
                                 const std::optional<ConstView>& ranges = {},
                                 std::int64_t min_count = 1) {
  constexpr std::int64_t kGlance = 64, kSamples = 1 << 12;
  const DType dtype = input.layout().dtype();
  if (dtype != DType::float32 && dtype != DType::float64) return 0;
  if (detail::share_of_nans(result, kGlance) < 0.125) return 0;
  double lost = detail::share_of_nans(result, kSamples);
  if (lost > 0.5 && ranges) lost -= detail::share_of_short_ranges(*ranges, min_count);
  if (lost <= 0.5) return 0;
  // An input that is mostly NaN itself must lose most of the rest.
  const double own = detail::share_of_nans(input, kSamples);
  if (own >= 0.5 && lost <= (1 + own) / 2) return 0;
  const auto is_nan = [](auto value) { return std::isnan(value); };
  const bool has_nan = dtype == DType::float32
                           ? detail::find_element<float>(input, is_nan) != nullptr
                           : detail::find_element<double>(input, is_nan) != nullptr;
  return has_nan ? lost : 0;
}

/// If the working type rounds an integer of the input, a warning that goes on from the input's
/// name; else empty.
inline std::string rounding_doubt(const ConstView& input) {
  const DType dtype = input.layout().dtype();
  if (dtype == DType::int64) return detail::rounding_doubt<std::int64_t>(input);
  return dtype == DType::uint64 ? detail::rounding_doubt<std::uint64_t>(input) : "";
}

/// The warning for the rows whose noise level is 0; empty if there are none.
inline std::string noise_doubt(std::span<const std::int64_t> rows, Noise noise) {
  constexpr std::size_t kMostNamed = 10;
  if (rows.empty()) return "";
  // There a row's level is only the median of those of its windows.
  std::string place = noise == Noise::window ? "most windows of row" : "row";
  if (rows.size() > 1) place += "s";
  for (std::size_t i = 0; i < std::min(rows.size(), kMostNamed); ++i)
    place += (i > 0 ? ", " : " ") + std::to_string(rows[i]);
  if (rows.size() > kMostNamed)
    place += " and " + std::to_string(rows.size() - kMostNamed) + " more";
  return "the noise level is 0 in " + place + ", so every deviation there is a hit";
}

/// The warning for a span, so named, whose fullest window holds `most` of the `samples`; empty if
/// that is enough.
inline std::string span_doubt(const std::string& span, std::int64_t samples, std::int64_t most,
                              std::int64_t min_count) {
  const std::int64_t needed = std::max<std::int64_t>(min_count, 1);
  const std::string start = "no window of " + span + " holds more than ";
  if (samples > 0 && most < needed)
    return start + std::to_string(most) + " samples, and a result needs " + std::to_string(needed);
  return samples > 1 && most == 1 ? start + "one sample; is it too short?" : "";
}

/// Why a window, with a side for each of the last axes, is unlikely to be meant for those of this
/// shape; empty if it is likely.
inline std::string axis_doubt(std::span<const std::int64_t> window,
                              std::span<const std::int64_t> shape) {
  constexpr std::int64_t kFewestColours = 2, kMostColours = 4;
  if (shape.size() <= window.size() || std::ranges::count(shape, 0) > 0) return "";
  const auto text = [](std::span<const std::int64_t> sides) {
    std::string joined;
    for (const std::int64_t side : sides)
      joined.append(joined.empty() ? "" : "x").append(std::to_string(side));
    return joined;
  };
  const std::int64_t last = shape.back();
  if (window.size() >= 2 && last >= kFewestColours && last <= kMostColours &&
      std::ranges::max(shape) > last)
    return "the last axis of the shape " + text(shape) + " may hold colours";
  const std::size_t others = shape.size() - window.size();
  for (std::size_t side = 0; side < window.size(); ++side) {
    const std::int64_t length = shape[others + side];
    if (window[side] >= length && std::ranges::max(shape.first(others)) > length)
      return "the window of " + text(window) + " covers a whole axis of the shape " + text(shape);
  }
  return "";
}

}  // namespace clsift
