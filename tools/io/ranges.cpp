#include "io/ranges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <variant>

#include "io/calendar.hpp"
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
    missing[i] = times.layout
                     ? std::isnan(time_as<double>(times, i).value_or(0))
                     : times.notation.is_missing_word(times.cells[i]) || times.cells[i] == "NaT";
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
    if (!time)
      times.refuse(i, i > 0
                          ? "is not a number, as those before it are"
                          : "is neither a number nor an ISO 8601 date such as 2024-03-01T10:30:00");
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

void take_numbers(const Times& times, Timeline& line) {
  require_one_decimal_mark(times);
  if (take_whole_times<std::int64_t>(times, line) || take_whole_times<std::uint64_t>(times, line))
    return;
  if (times.layout && times.layout->dtype() == DType::float32)
    return take_rounded_times<float>(times, line);
  take_rounded_times<double>(times, line);
}

// They count the longest tick that divides them all, so that centuries fit.
void take_dates(const Times& times, Timeline& line) {
  line.tick = std::nano::den;
  std::vector<Instant> instants(times.size());
  std::optional<Instant> first;
  for (std::int64_t i = 0; i < times.size(); ++i) {
    if (line.missing[i] != 0) continue;
    std::optional<Instant> instant = parse_instant(times.cells[i]);
    if (!instant) instant = parse_compact_date(times.cells[i]);
    if (!instant) times.refuse(i, "is not an ISO 8601 date such as 2024-03-01T10:30:00");
    if (!first) first = instant;
    if (instant->has_offset != first->has_offset)
      times.refuse(i, instant->has_offset ? "has a UTC offset, unlike those before it"
                                          : "lacks a UTC offset, unlike those before it");
    line.tick = std::gcd(line.tick, instant->rest.count());
    instants[i] = *instant;
  }
  const std::int64_t ticks_a_second = std::nano::den / line.tick;
  auto& all = line.values.emplace<Whole>(times.size());
  for (std::int64_t i = 0; first && i < times.size(); ++i) {
    if (line.missing[i] != 0) continue;
    const std::int64_t seconds = (instants[i].seconds - first->seconds).count();
    if (std::abs(seconds) >= INT64_MAX / ticks_a_second)
      times.refuse(i, "is too far from the first for times this fine");
    all[i] = seconds * ticks_a_second + instants[i].rest.count() / line.tick;
  }
}

// Dates such as 20240131 are numbers too, unless `has_unit`.
Timeline timeline_of(const Times& times, bool has_unit, const Warn& warn) {
  Timeline line{.missing = missing_times(times)};
  const std::int64_t first = std::ranges::find(line.missing, 0) - line.missing.begin();
  const bool has_cells = first < std::ssize(times.cells);
  bool may_be_dates = has_cells;
  for (std::int64_t i = first; may_be_dates && i < times.size(); ++i)
    may_be_dates = line.missing[i] != 0 || parse_compact_date(times.cells[i]);
  if (has_cells ? (may_be_dates && has_unit) || starts_with_date(times.cells[first])
                : first == times.size() && has_unit) {
    take_dates(times, line);
    return line;
  }
  if (may_be_dates)
    warn(
        fmt::format("the times of {} look like dates, such as {}, but are taken as plain numbers; "
                    "a --span with a unit, such as 30d, takes them as dates",
                    times.file, times.cells[first]));
  take_numbers(times, line);
  return line;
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
  if (times.size() > 0 && most < std::max<std::int64_t>(min_count, 1)) {
    warn(fmt::format("no window of --span {} holds more than {} samples, and a result needs {}",
                     span, most, std::max<std::int64_t>(min_count, 1)));
  } else if (times.size() > 1 && most == 1) {
    warn(fmt::format("no window of --span {} holds more than one sample; is it too short?", span));
  }
  return ranges;
}

bool are_newest_first(const Times& times) {
  try {
    return are_falling(times, timeline_of(times, true, [](const std::string&) {}));
  } catch (const Error&) {
    return false;  // Beside --window, the column may hold anything.
  }
}

}  // namespace clsift::io
