// Windows in time, as the ranges that a filter takes.
#pragma once

#include <clsift/array.hpp>
#include <clsift/context.hpp>
#include <cstdint>
#include <optional>
#include <string>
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
  bool trailing{};                     ///< From `span` before the time, and with no later sample.
  std::optional<ConstView> missing{};  ///< uint8 [samples]: not 0 where a time is missing.
  std::uint64_t threads{};             ///< The most threads to use, as in ContextOptions.
};

/// Writes the range of each sample's window, as clsift_time_ranges does. Returns the most samples
/// that one window holds.
inline std::int64_t time_ranges(const ConstView& times, const View& ranges,
                                const TimeWindow& window) {
  auto c = detail::sized<clsift_time_window>();
  const auto* whole = std::get_if<std::int64_t>(&window.span);
  c.span = whole != nullptr
               ? clsift_scalar{CLSIFT_INT64, {.int64 = *whole}}
               : clsift_scalar{CLSIFT_FLOAT64, {.float64 = std::get<double>(window.span)}};
  c.closed = static_cast<clsift_closed>(window.closed);
  c.trailing = window.trailing ? 1 : 0;
  c.missing = window.missing ? window.missing->get() : nullptr;
  c.threads = window.threads;
  std::int64_t most_samples = 0;
  c.most_samples = &most_samples;
  detail::check(clsift_time_ranges(times.get(), ranges.get(), &c));
  return most_samples;
}

/// A length of time.
struct TimeSpan {
  std::int64_t seconds{};
  std::int64_t attoseconds{};  ///< The rest, in units of 10^-18 seconds.
};

/// Reads a span such as "1.5h": a number with ns, us, ms, s, min, h, d, D, w or W.
inline TimeSpan parse_span(const std::string& text) {
  TimeSpan span;
  detail::check(clsift_parse_span(text.c_str(), &span.seconds, &span.attoseconds));
  return span;
}

}  // namespace clsift
