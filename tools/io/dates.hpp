// Dates and clocks, in the ways that people write them.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/times.hpp"

namespace clsift::io {

struct Instant {
  std::chrono::sys_seconds seconds{};
  std::chrono::nanoseconds rest{};
  bool has_offset{};  // It names UTC or its distance from UTC, which `seconds` is then in.

  bool operator==(const Instant&) const = default;
};

// One way to read a whole column.
struct DateReading {
  std::string format{};                            // That of its first time, in strptime's codes.
  std::vector<std::optional<Instant>> instants{};  // Nothing for a missing time.
};

// Each different way that the spellings, or --time-format, read all the times, which are text.
// Refuses times that have none.
std::vector<DateReading> date_readings(const Times& times);

// In `format`, or without one in any of the spellings.
bool is_date(std::string_view text, const std::string& format);

// A quick guess from the digits round a colon, or from ISO 8601's T.
bool looks_like_time(std::string_view text);

// 20240301, in the years 1800 to 2199; other eight digits are more likely to be a count.
bool is_compact_date(std::string_view text);

}  // namespace clsift::io
