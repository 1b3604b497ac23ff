#include "io/ranges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <clsift/doubts.hpp>
#include <cmath>
#include <numeric>
#include <variant>

#include "io/dates.hpp"
#include "io/errors.hpp"
#include "io/number.hpp"

namespace clsift::io {
namespace {

using Length = decltype(TimeWindow::span);
using Whole = std::vector<std::int64_t>;

// The times as the library takes them.
struct Timeline {
  std::variant<Whole, std::vector<float>, std::vector<double>> values{};
  std::vector<std::uint8_t> missing{};  // 1 where a time is; its value then means nothing.
  std::int64_t tick = 0;                // Of dates, in nanoseconds.
};

[[noreturn]] void refuse_span(const std::string& span, std::string_view why) {
  bad_input(fmt::format("--span is {}{}", quote(span), why));
}

// Nothing unless `T` holds every time exactly; a double takes any number.
template <class T>
std::optional<T> time_as(const Times& times, std::int64_t index) {
  if (!times.layout) return times.notation.number<T>(times.cells[index]);
  return visit_dtype(times.layout->dtype(), [&]<class Stored>(Stored) -> std::optional<T> {
    const Stored value = times.memory.as<Stored>()[index];
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(value);
    } else if constexpr (std::is_integral_v<Stored>) {
      return to_integer<T>(+value);
    }
    return std::nullopt;
  });
}

std::vector<std::uint8_t> missing_times(const Times& times) {
  std::vector<std::uint8_t> missing(times.size());
  for (std::int64_t i = 0; i < times.size(); ++i) {
    missing[i] =
        times.layout ? std::isnan(time_as<double>(times, i).value_or(0)) : times.is_missing(i);
  }
  return missing;
}

// Only distances matter, so unsigned times move down into the range of int64.
template <class T>
bool take_whole_times(const Times& times, Timeline& line) {
  Whole all;
  for (std::int64_t i = 0; i < times.size(); ++i) {
    const std::optional<T> time = line.missing[i] != 0 ? 0 : time_as<T>(times, i);
    if (!time) return false;
    all.push_back(static_cast<std::int64_t>(std::is_signed_v<T> ? *time : *time ^ INT64_MIN));
  }
  line.values = std::move(all);
  return true;
}

template <class T>
void take_rounded_times(const Times& times, Timeline& line) {
  auto& all = line.values.emplace<std::vector<T>>();
  for (std::int64_t i = 0; i < times.size(); ++i) {
    const std::optional<T> time = line.missing[i] != 0 ? 0 : time_as<T>(times, i);
    if (!time) times.refuse(i, "is not a number, as those before it are");
    if (std::isinf(*time)) times.refuse(i, "is infinite");
    line.missing[i] |= std::isnan(*time) ? 1 : 0;
    all.push_back(*time);
  }
}

void require_one_decimal_mark(const Times& times) {
  if (!times.notation.takes_either_mark()) return;
  char mark = times.decimal_mark;
  for (std::int64_t i = 0; i < std::ssize(times.cells); ++i) {
    if (keeps_to_decimal_mark(times.cells[i], mark)) continue;
    times.refuse(i, fmt::format("has another decimal mark than the table's '{}'; use one mark, "
                                "or name that of thousands with --thousands",
                                mark));
  }
}

Timeline timeline_of_numbers(const Times& times) {
  require_one_decimal_mark(times);
  Timeline line{.missing = missing_times(times)};
  if (take_whole_times<std::int64_t>(times, line) || take_whole_times<std::uint64_t>(times, line))
    return line;
  if (times.layout && times.layout->dtype() == DType::float32) {
    take_rounded_times<float>(times, line);
  } else {
    take_rounded_times<double>(times, line);
  }
  return line;
}

// They count the longest tick that divides them all, so that centuries fit.
Timeline timeline_of_dates(const Times& times, const DateReading& reading) {
  Timeline line{.missing = std::vector<std::uint8_t>(times.size()), .tick = std::nano::den};
  std::optional<Instant> first;
  for (std::int64_t i = 0; i < times.size(); ++i) {
    const std::optional<Instant>& instant = reading.instants[i];
    line.missing[i] = instant ? 0 : 1;
    if (!instant) continue;
    if (!first) first = instant;
    if (instant->has_offset != first->has_offset)
      times.refuse(i, instant->has_offset ? "has a UTC offset, unlike those before it"
                                          : "lacks a UTC offset, unlike those before it");
    if (instant->rest.count() % line.tick != 0)
      line.tick = std::gcd(line.tick, instant->rest.count());
  }
  const std::int64_t ticks_a_second = std::nano::den / line.tick;
  auto& all = line.values.emplace<Whole>(times.size());
  for (std::int64_t i = 0; first && i < times.size(); ++i) {
    const std::optional<Instant>& instant = reading.instants[i];
    if (!instant) continue;
    const std::int64_t seconds = (instant->seconds - first->seconds).count();
    if (std::abs(seconds) >= INT64_MAX / ticks_a_second)
      times.refuse(i, "is too far from the first for times this fine");
    all[i] = seconds * ticks_a_second + instant->rest.count() / line.tick;
  }
  return line;
}

// Dates such as 20240131 are numbers too, unless `has_unit`.
bool are_dates(const Times& times, bool has_unit, const Warn& warn) {
  if (!times.format.empty() || !times.clocks.empty()) return true;
  if (times.layout) return false;
  std::int64_t first = 0;
  while (first < times.size() && times.is_missing(first)) ++first;
  if (first == times.size()) return has_unit;
  if (!times.notation.number<double>(times.cells[first])) return true;
  for (std::int64_t i = first; i < times.size(); ++i) {
    if (!times.is_missing(i) && !is_compact_date(times.cells[i])) return false;
  }
  if (!has_unit)
    warn(
        fmt::format("the times of {} look like dates, such as {}, but are taken as plain numbers; "
                    "a --span with a unit, such as 30d, takes them as dates",
                    times.file, times.cells[first]));
  return has_unit;
}

[[noreturn]] void refuse_rivals(const Times& times, const std::vector<DateReading>& readings) {
  std::vector<std::string> formats(readings.size());
  std::ranges::transform(readings, formats.begin(), shell_word, &DateReading::format);
  const auto& instants = readings[0].instants;
  times.refuse(std::ranges::mismatch(instants, readings[1].instants).in1 - instants.begin(),
               fmt::format("has a day and a month that could swap; say which with --time-format {}",
                           fmt::join(formats, " or --time-format ")));
}

Timeline timeline_of(const Times& times, bool has_unit, const Warn& warn) {
  if (!are_dates(times, has_unit, warn)) return timeline_of_numbers(times);
  const std::vector<DateReading> readings = date_readings(times);
  if (readings.size() > 1) refuse_rivals(times, readings);
  return timeline_of_dates(times, readings.front());
}

// Refuses times that both rise and fall. The library would too, but knows no lines.
bool are_falling(const Times& times, const Timeline& line) {
  bool have_risen = false, have_fallen = false;
  std::visit(
      [&](const auto& all) {
        for (std::int64_t i = 0, last = -1; i < times.size(); ++i) {
          if (line.missing[i] != 0) continue;
          have_risen |= last >= 0 && all[i] > all[last];
          have_fallen |= last >= 0 && all[i] < all[last];
          if (have_risen && have_fallen)
            times.refuse(i, fmt::format("comes after {}; times must only rise, or only fall",
                                        quote(times.text(last))));
          last = i;
        }
      },
      line.values);
  return have_fallen;
}

Length numeric_span(const std::string& span) {
  const auto real = parse_number<double>(span, false);
  if (!real) refuse_span(span, ", but the times are plain numbers; give it without a unit");
  if (!std::isfinite(*real) || *real <= 0)
    refuse_span(span, "; it must be a finite number above 0");
  if (const auto whole = parse_number<std::int64_t>(span, false)) return *whole;
  return *real;
}

Length span_in_ticks(const std::string& span, std::int64_t tick) {
  if (parse_number<double>(span, false))
    refuse_span(span, ", but the times are dates; give it a unit, as in 5s or 30d");
  TimeSpan length;
  try {
    length = parse_span(span);
  } catch (const Error& error) {
    bad_input(fmt::format("--{}", error.what()));
  }
  if (length.seconds == 0 && length.attoseconds == 0) refuse_span(span, "; it must be above 0");
  const std::int64_t ticks_a_second = std::nano::den / tick, attoseconds = tick * std::nano::den;
  if (length.seconds >= INT64_MAX / ticks_a_second)
    return static_cast<double>(length.seconds) * static_cast<double>(ticks_a_second);
  const std::int64_t whole = length.seconds * ticks_a_second + length.attoseconds / attoseconds;
  // Among whole times, all spans between two whole numbers are alike.
  return length.attoseconds % attoseconds == 0 ? Length(whole) : static_cast<double>(whole) + 0.5;
}

void refuse_longest(const Times& times, const std::int64_t* ranges, std::int64_t samples) {
  std::int64_t i = 0;
  while (ranges[2 * i + 1] - ranges[2 * i] < samples) ++i;
  times.refuse(
      i, fmt::format("has {} samples within --span; the limit is {}", samples, CLSIFT_MAX_WINDOW));
}

// The first and the last of the times, which are text, without those that are missing.
Times ends_of(const Times& times) {
  Times ends = {.file = times.file, .notation = times.notation, .decimal_mark = times.decimal_mark};
  std::int64_t first = 0, last = times.size() - 1;
  while (first < last && times.is_missing(first)) ++first;
  while (first < last && times.is_missing(last)) --last;
  for (const std::int64_t index : {first, last}) {
    ends.cells.push_back(times.cells[index]);
    if (!times.clocks.empty()) ends.clocks.push_back(times.clocks[index]);
    ends.lines.push_back(times.lines[index]);
  }
  return ends;
}

// The orders that the readings of the times have.
struct Orders {
  bool may_fall{};
  bool may_rise{};
};

Orders orders_of(const Times& times) {
  std::vector<DateReading> readings;
  try {
    if (!are_dates(times, true, [](const std::string&) {}))
      return {.may_fall = are_falling(times, timeline_of_numbers(times))};
    readings = date_readings(times);
  } catch (const Error&) {
    // Beside --window, the column may hold anything, unless its format is stated.
    if (!times.format.empty()) throw;
    return {};
  }
  Orders orders;
  for (const DateReading& reading : readings) {
    try {
      const bool falls = are_falling(times, timeline_of_dates(times, reading));
      (falls ? orders.may_fall : orders.may_rise) = true;
    } catch (const Error&) {
      continue;  // Read this way, they are in no order.
    }
  }
  return orders;
}

}  // namespace

Array ranges_in_time(const Times& times, const std::string& span, TimeWindow window,
                     std::int64_t min_count, const Warn& warn) {
  const Timeline line = timeline_of(times, !parse_number<double>(span, false), warn);
  window.span = line.tick > 0 ? span_in_ticks(span, line.tick) : numeric_span(span);
  window.missing = view(line.missing);
  are_falling(times, line);
  const Layout layout(DType::int64, {times.size(), 2});
  Array ranges{allocate(layout.bytes()), layout};
  const std::int64_t most = std::visit(
      [&](const auto& all) {
        return time_ranges(view(all), View(ranges.memory.data(), layout), window);
      },
      line.values);
  if (most > CLSIFT_MAX_WINDOW) refuse_longest(times, ranges.memory.as<std::int64_t>(), most);
  const std::string doubt = span_doubt("--span " + span, times.size(), most, min_count);
  if (!doubt.empty()) warn(doubt);
  return ranges;
}

bool are_newest_first(const Times& times) {
  // The ends of most columns settle it. A stated format must fit every time, though.
  const bool has_ends = !times.cells.empty() && times.format.empty();
  if (has_ends && !orders_of(ends_of(times)).may_fall) return false;
  // Only the order matters here, so a day and a month may swap if that keeps it.
  const Orders orders = orders_of(times);
  if (orders.may_fall && orders.may_rise) refuse_rivals(times, date_readings(times));
  return orders.may_fall;
}

}  // namespace clsift::io
