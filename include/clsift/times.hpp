// Windows in time, as the ranges that a filter takes.
#pragma once

#include <clsift/array.hpp>
#include <clsift/context.hpp>
#include <cstdint>
#include <variant>

namespace clsift {

/// Which ends of a span of time belong to it.
enum class Closed : clsift_closed {
  right = CLSIFT_CLOSED_RIGHT,
  left = CLSIFT_CLOSED_LEFT,
  both = CLSIFT_CLOSED_BOTH,
  neither = CLSIFT_CLOSED_NEITHER,
};

/// From `span` / 2 before a sample's time to `span` / 2 after it.
struct TimeWindow {
  std::variant<std::int64_t, double> span{};  ///< Finite and above 0, in the unit of the times.
  Closed closed{};                            ///< Right, unless set.
  bool trailing{};  ///< From `span` before the time, and with no later sample.
};

/// Writes the range of each sample's window. `times` is [samples], finite, and never falls: int64,
/// which is compared exactly, or float64. `ranges` is int64 [samples][2].
inline void time_ranges(const ConstView& times, const View& ranges, const TimeWindow& window) {
  auto c = detail::sized<clsift_time_window>();
  const auto* whole = std::get_if<std::int64_t>(&window.span);
  c.span = whole != nullptr
               ? clsift_scalar{CLSIFT_INT64, {.int64 = *whole}}
               : clsift_scalar{CLSIFT_FLOAT64, {.float64 = std::get<double>(window.span)}};
  c.closed = static_cast<clsift_closed>(window.closed);
  c.trailing = window.trailing ? 1 : 0;
  detail::check(clsift_time_ranges(times.get(), ranges.get(), &c));
}

}  // namespace clsift
