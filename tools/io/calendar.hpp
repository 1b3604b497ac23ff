// Dates and times of ISO 8601.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "io/dates.hpp"

namespace clsift::io {

// Four digits and a hyphen.
bool starts_with_date(std::string_view text);

// 2024-03, 2024-03-01, or that with a time such as T10:30, " 10:30:00.25Z" or T10:30:00+01:00.
std::optional<Instant> parse_instant(std::string_view text);

// 20240301, in the years 1800 to 2199; other eight digits are more likely to be a count.
std::optional<Instant> parse_compact_date(std::string_view text);

}  // namespace clsift::io
