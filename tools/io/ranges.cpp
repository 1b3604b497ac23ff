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

using Whole = std::vector<std::int64_t>;
using Numbers = std::variant<Whole, std::vector<double>>;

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

// Only distances matter, so unsigned times move down into the range of int64.
template <class T>
std::optional<Whole> whole_times(const Times& times) {
  Whole all;
  for (std::int64_t i = 0; i < times.size(); ++i) {
    const std::optional<T> time = time_as<T>(times, i);
    if (!time) return std::nullopt;
    all.push_back(static_cast<std::int64_t>(std::is_signed_v<T> ? *time : *time ^ INT64_MIN));
  }
  return all;
}

void require_present(const Times& times, std::int64_t index) {
  if (!times.layout && times.notation.is_missing_word(times.cells[index]))
    times.refuse(index, "is missing; --span needs every sample's");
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

Numbers numeric_times(const Times& times) {
  require_one_decimal_mark(times);
  if (auto all = whole_times<std::int64_t>(times)) return *all;
  if (auto all = whole_times<std::uint64_t>(times)) return *all;
  std::vector<double> all;
  for (std::int64_t i = 0; i < times.size(); ++i) {
    require_present(times, i);
    const std::optional<double> time = time_as<double>(times, i);
    if (!time)
      times.refuse(i, i > 0
                          ? "is not a number, as those before it are"
                          : "is neither a number nor an ISO 8601 date such as 2024-03-01T10:30:00");
    if (!std::isfinite(*time))
      times.refuse(i, "is missing or infinite; --span needs every sample's");
    all.push_back(*time);
  }
  return all;
}

decltype(TimeWindow::span) numeric_span(const std::string& span) {
  if (parse_span(span))
    refuse_span(span, ", but the times are plain numbers; give it without a unit");
  const auto real = parse_number<double>(span, false);
  if (!real || !std::isfinite(*real) || *real <= 0)
    refuse_span(span, "; it must be a finite number above 0");
  if (const auto whole = parse_number<std::int64_t>(span, false)) return *whole;
  return *real;
}

// They count the longest tick that divides them all and the span, so that centuries fit.
Whole calendar_times(const Times& times, const std::string& span, TimeWindow& window) {
  const auto length = parse_span(span);
  if (!length || length->count() == 0)
    refuse_span(
        span,
        ", but the times are dates; it must be a number with ms, s, min, h or d, such as 5s, "
        "above 0 and under 292 years");
  std::int64_t tick = std::gcd(length->count(), std::nano::den);
  std::vector<Instant> instants;
  for (std::int64_t i = 0; i < times.size(); ++i) {
    require_present(times, i);
    std::optional<Instant> instant = parse_instant(times.cells[i]);
    if (!instant) instant = parse_compact_date(times.cells[i]);
    if (!instant) times.refuse(i, "is not an ISO 8601 date such as 2024-03-01T10:30:00");
    if (i > 0 && instant->has_offset != instants.front().has_offset)
      times.refuse(i, instant->has_offset ? "has a UTC offset, unlike those before it"
                                          : "lacks a UTC offset, unlike those before it");
    tick = std::gcd(tick, instant->rest.count());
    instants.push_back(*instant);
  }
  window.span = length->count() / tick;
  const std::int64_t ticks_a_second = std::nano::den / tick;
  Whole all;
  for (const Instant& instant : instants) {
    const std::int64_t seconds = (instant.seconds - instants.front().seconds).count();
    if (std::abs(seconds) >= INT64_MAX / ticks_a_second)
      times.refuse(std::ssize(all), "is too far from the first for times this fine");
    all.push_back(seconds * ticks_a_second + instant.rest.count() / tick);
  }
  return all;
}

}  // namespace

Array ranges_in_time(const Times& times, const std::string& span, TimeWindow window,
                     const std::function<void(const std::string&)>& warn) {
  const bool may_be_dates =
      !times.cells.empty() && std::ranges::all_of(times.cells, [](auto& cell) {
        return parse_compact_date(cell).has_value();
      });
  const bool are_dates = (may_be_dates && parse_span(span)) ||
                         (!times.cells.empty() && starts_with_date(times.cells.front()));
  if (may_be_dates && !are_dates)
    warn(
        fmt::format("the times of {} look like dates, such as {}, but are taken as plain numbers; "
                    "a --span with a unit, such as 30d, takes them as dates",
                    times.file, times.cells.front()));
  const Numbers numbers = are_dates ? calendar_times(times, span, window) : numeric_times(times);
  if (!are_dates) window.span = times.size() > 0 ? numeric_span(span) : 1;
  const Layout layout(DType::int64, {times.size(), 2});
  Array ranges{allocate(layout.bytes()), layout};
  std::visit(
      [&](const auto& all) {
        const std::int64_t fall = std::ranges::is_sorted_until(all) - all.begin();
        if (fall < times.size())
          times.refuse(fall, fmt::format("comes after {}; times must not fall",
                                         quote(times.text(fall - 1))));
        time_ranges(view(all), View(ranges.memory.data(), layout), window);
      },
      numbers);
  const auto* range = ranges.memory.as<std::int64_t>();
  for (std::int64_t i = 0; i < times.size(); ++i, range += 2) {
    if (range[1] - range[0] > CLSIFT_MAX_WINDOW)
      times.refuse(i, fmt::format("has {} samples within --span; the limit is {}",
                                  range[1] - range[0], CLSIFT_MAX_WINDOW));
  }
  return ranges;
}

}  // namespace clsift::io
