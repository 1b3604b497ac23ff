#include "filter/times.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

#include "filter/ranges.hpp"
#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/overlap.hpp"
#include "runtime/arrays/workers.hpp"
#include "runtime/environment.hpp"

namespace clsift::core::filter {
namespace {

double checked_span(const clsift_scalar& span) {
  if (span.dtype != CLSIFT_FLOAT64 && span.dtype != CLSIFT_INT64 && span.dtype != CLSIFT_UINT64)
    reject("span", " has the dtype ", span.dtype,
           "; it must be CLSIFT_FLOAT64, CLSIFT_INT64 or CLSIFT_UINT64");
  const double value = span.dtype == CLSIFT_FLOAT64 ? span.value.float64
                       : span.dtype == CLSIFT_INT64 ? static_cast<double>(span.value.int64)
                                                    : static_cast<double>(span.value.uint64);
  if (!(value > 0) || std::isinf(value))
    reject("span", " is ", value, "; it must be finite, and above 0");
  return value;
}

bool has_right(const clsift_time_window& window) {
  return window.closed == CLSIFT_CLOSED_BOTH || window.closed == CLSIFT_CLOSED_RIGHT;
}

// Values of one type in host memory, in either direction.
template <class T>
struct Column {
  T* first = nullptr;
  std::int64_t step = 1;
  std::int64_t count = 0;

  T& operator[](std::int64_t i) const { return first[i * step]; }
  [[nodiscard]] Column reversed() const { return {&(*this)[count - 1], -step, count}; }
};

// How far a window reaches to one side of a time, among whole times.
class WholeReach {
 public:
  WholeReach(const clsift_time_window& window, bool is_closed, Column<const std::int64_t>) {
    const int parts = window.trailing != 0 ? 1 : 2;
    const double length = checked_span(window.span) / parts;
    if (window.span.dtype != CLSIFT_FLOAT64) {
      whole_ = (window.span.value.uint64 - (is_closed ? 0 : 1)) / parts;
    } else if (length < 0x1p64) {
      whole_ = static_cast<std::uint64_t>(length);
      if (!is_closed && whole_ > 0 && std::floor(length) == length) --whole_;
    }
  }

  // The furthest time that it includes, upwards for a `sign` of 1 and downwards for -1.
  [[nodiscard]] std::int64_t last(std::int64_t time, int sign) const {
    const auto from = static_cast<std::uint64_t>(time);
    if (sign > 0) return static_cast<std::int64_t>(from + std::min(whole_, INT64_MAX - from));
    return static_cast<std::int64_t>(from - std::min(whole_, from - INT64_MIN));
  }

  // The earliest time that counts as this one.
  [[nodiscard]] static std::int64_t same_as(std::int64_t time) { return time; }

 private:
  std::uint64_t whole_ = UINT64_MAX;  // The largest whole distance that it includes.
};

// The same among times that were rounded to the type `Time`, and rise.
template <class Time>
class RoundedReach {
 public:
  RoundedReach(const clsift_time_window& window, bool is_closed, Column<const Time> times)
      : is_closed_(is_closed), length_(checked_span(window.span) / (window.trailing != 0 ? 1 : 2)) {
    // Times that count up from a negative one carry its rounding as they pass 0.
    least_size_ = std::max(length_, -static_cast<double>(times[0]));
    // Where the type can hardly tell the times apart, a sample must not pass for its neighbour.
    const double mean_step = (static_cast<double>(times[times.count - 1]) - times[0]) /
                             static_cast<double>(std::max<std::int64_t>(times.count - 1, 1));
    most_slack_ = std::min(length_, mean_step) / 4;
  }

  [[nodiscard]] double last(double time, int sign) const {
    const double bound = time + sign * length_;
    const double outwards = sign * slack(std::max(std::abs(time), std::abs(bound)));
    if (is_closed_) return bound + outwards;
    // A span may be too short to change a time, whose own window still holds it.
    const double inside = next_to(bound - outwards, -sign);
    return sign > 0 ? std::max(inside, time) : std::min(inside, time);
  }

  [[nodiscard]] double same_as(double time) const { return time - slack(std::abs(time)); }

 private:
  static constexpr double kUnitsInTheLastPlace = 4;

  // A bound is a difference, so its last place is that of the larger operand.
  [[nodiscard]] double slack(double size) const {
    constexpr std::uint64_t kExponentBits = std::uint64_t{0x7ff} << 52;
    const auto power_of_two = std::bit_cast<double>(
        std::bit_cast<std::uint64_t>(std::max(size, least_size_)) & kExponentBits);
    return std::min(power_of_two * (kUnitsInTheLastPlace * std::numeric_limits<Time>::epsilon()),
                    most_slack_);
  }

  // As std::nextafter, which would take most of the time.
  static double next_to(double value, int sign) {
    if (value == 0) return sign * std::numeric_limits<double>::denorm_min();
    return std::bit_cast<double>(std::bit_cast<std::int64_t>(value) + (value > 0 ? sign : -sign));
  }

  bool is_closed_;
  double length_;
  double least_size_;
  double most_slack_;
};

// The first position from `from` on whose time is not early. How far that lies is a coin toss, so
// it counts several at once.
template <class Time, class IsEarly>
std::int64_t skip(Column<const Time> times, std::int64_t from, IsEarly is_early) {
  constexpr int kAtOnce = 4;
  while (from + kAtOnce <= times.count) {
    const int early = is_early(times[from]) + is_early(times[from + 1]) +
                      is_early(times[from + 2]) + is_early(times[from + 3]);
    from += early;
    if (early < kAtOnce) return from;
  }
  while (from < times.count && is_early(times[from])) ++from;
  return from;
}

// What the ranges of some neighbouring samples were.
struct Found {
  Segment first;
  Segment last;
  std::int64_t longest = 0;
};

// Gives `store` each of the samples' position and range, for times that rise. With no `earlier`
// range to go on from, it searches for the first.
template <class Time, class Reach, class Store>
Found find_some(Column<const Time> times, const clsift_time_window& window, Reach left, Reach right,
                Segment samples, std::optional<Segment> earlier, Store store) {
  const bool is_trailing = window.trailing != 0;
  const auto next = [&](std::int64_t i, Segment range, auto skip_early) {
    const auto earliest = left.last(times[i], -1);
    range.begin = skip_early(range.begin, [=](Time time) { return time < earliest; });
    if (!is_trailing) {
      const auto latest = right.last(times[i], 1);
      range.end = skip_early(range.end, [=](Time time) { return time <= latest; });
    } else if (has_right(window)) {
      range.end = i + 1;
    } else {
      const auto own = right.same_as(times[i]);
      range.end = skip_early(range.end, [=](Time time) { return time < own; });
    }
    // Rounding can take a bound of a tiny span to the wrong side.
    range.begin = std::min(range.begin, range.end);
    return range;
  };
  const auto search = [&](std::int64_t from, auto is_early) {
    for (std::int64_t stride = floor_power_of_two(times.count); stride > 0; stride /= 2)
      from += from + stride <= times.count && is_early(times[from + stride - 1]) ? stride : 0;
    return from;
  };
  const Segment first = earlier ? *earlier : next(samples.begin, {}, search);
  Segment range = first;
  std::int64_t longest = 0;
  for (std::int64_t i = samples.begin; i < samples.end; ++i) {
    range = next(i, range,
                 [&](std::int64_t from, auto is_early) { return skip(times, from, is_early); });
    longest = std::max(longest, range.length());
    store(i, range);
  }
  return {first, range, longest};
}

// The same for all samples. Returns the longest.
template <class Time, class Store>
std::int64_t find_ranges(Column<const Time> times, const clsift_time_window& window, Store store) {
  // A thread takes as long to start as some thousands of samples do.
  constexpr std::int64_t kSamplesOfAPart = 1 << 15;
  using Reach = std::conditional_t<std::is_integral_v<Time>, WholeReach, RoundedReach<Time>>;
  const Reach left(
      window, window.closed == CLSIFT_CLOSED_BOTH || window.closed == CLSIFT_CLOSED_LEFT, times);
  const Reach right(window, has_right(window), times);
  std::vector<Found> parts(ceil_div(times.count, kSamplesOfAPart));
  const auto find_part = [&](std::int64_t part, std::optional<Segment> earlier) {
    const Segment samples{part * kSamplesOfAPart,
                          std::min((part + 1) * kSamplesOfAPart, times.count)};
    parts[part] = find_some(times, window, left, right, samples, earlier, store);
  };
  Workers(parts.size() == 1 ? 1 : threads_for(window.threads))
      .run(std::ssize(parts), [&](std::int64_t part) { find_part(part, std::nullopt); });
  // Where the rounding of the times doubles, a bound can fall. A range stays where it was then.
  for (std::int64_t part = 1; part < std::ssize(parts); ++part) {
    const Segment earlier = parts[part - 1].last, first = parts[part].first;
    if (first.begin < earlier.begin || first.end < earlier.end) find_part(part, earlier);
  }
  return std::ranges::max(parts, {}, &Found::longest).longest;
}

// The same for times in either order.
template <class Time, class Store>
std::int64_t find_ranges_in_order(Column<const Time> times, const clsift_time_window& window,
                                  Store store) {
  const std::int64_t count = times.count;
  if (count == 0) return 0;
  if (times[0] <= times[count - 1]) return find_ranges(times, window, store);
  return find_ranges(times.reversed(), window, [=](std::int64_t i, Segment range) {
    store(count - 1 - i, {count - range.end, count - range.begin});
  });
}

// Refuses times that are infinite, or both rise and fall. Returns how many are there.
template <class Time, class IsMissing>
std::int64_t check_times(Column<const Time> times, IsMissing is_missing) {
  std::int64_t count = 0;
  Time last{};
  bool have_risen = false, have_fallen = false;
  for (std::int64_t i = 0; i < times.count; ++i) {
    if (is_missing(i)) continue;
    const Time time = times[i];
    if (std::isinf(time)) reject("times", "[", i, "] is ", time, "; a time must be finite, or NaN");
    have_risen |= count > 0 && time > last;
    have_fallen |= count > 0 && time < last;
    if (have_risen && have_fallen)
      reject({"times", Reason::unordered_times}, "[", i, "] is ", time, ", after ", last,
             "; times must only rise, or only fall");
    last = time;
    ++count;
  }
  return count;
}

template <class Time>
std::int64_t write(Column<const Time> times, Column<const std::uint8_t> missing,
                   const clsift_time_window& window, Column<std::int64_t> begins,
                   Column<std::int64_t> ends) {
  const auto is_missing = [=](std::int64_t i) {
    return std::isnan(times[i]) || (missing.count > 0 && missing[i] != 0);
  };
  const auto store = [=](std::int64_t i, Segment range) {
    begins[i] = range.begin;
    ends[i] = range.end;
  };
  const std::int64_t count = check_times(times, is_missing);
  if (count == times.count) return find_ranges_in_order(times, window, store);

  std::vector<Time> present;
  std::vector<std::int64_t> positions;
  present.reserve(count);
  positions.reserve(count + 1);
  for (std::int64_t i = 0; i < times.count; ++i) {
    if (is_missing(i)) {
      store(i, {CLSIFT_LEFT_OUT, CLSIFT_LEFT_OUT});
    } else {
      present.push_back(times[i]);
      positions.push_back(i);
    }
  }
  positions.push_back(times.count);
  return find_ranges_in_order(Column<const Time>{present.data(), 1, count}, window,
                              [&](std::int64_t i, Segment range) {
                                store(positions[i], {positions[range.begin], positions[range.end]});
                              });
}

Rows one_a_range(const char* name, const clsift_array& array, const Rows& ranges) {
  const Rows rows = rows_along(name, array.layout, 0);
  if (array.layout.ndim != 1 || rows.length != ranges.count()) {
    reject(name, " has the shape ", shape_text(array.layout), "; it must have one for each of the ",
           ranges.count(), " ranges");
  }
  return rows;
}

}  // namespace

void write_time_ranges(const clsift_array& times, const clsift_array& ranges,
                       const clsift_time_window& window) {
  check_enum("closed", window.closed, CLSIFT_CLOSED_RIGHT, CLSIFT_CLOSED_NEITHER);
  checked_span(window.span);
  const Rows rows = range_rows(ranges.layout);
  check_distinct_elements("ranges", rows);
  const auto checked_input = [&](const char* name, const clsift_array& array) {
    const Rows own = one_a_range(name, array, rows);
    check_no_overlap(std::array{host_region(reads(name, Cut::whole), own, array.data),
                                host_region(writes("ranges", Cut::whole), rows, ranges.data)});
    return own;
  };
  const Rows time_rows = checked_input("times", times);
  Column<const std::uint8_t> missing;
  if (window.missing != nullptr) {
    const Rows flags = of_dtype("missing", checked_input("missing", *window.missing), DType::uint8);
    missing = {static_cast<const std::uint8_t*>(window.missing->data), flags.step, flags.length};
  }
  const auto write_as = [&]<class Time>(Time) -> std::int64_t {
    if (rows.count() == 0) return 0;
    auto* const target = static_cast<std::int64_t*>(ranges.data);
    return write<Time>({static_cast<const Time*>(times.data), time_rows.step, time_rows.length},
                       missing, window, {target, rows.strides[0]},
                       {target + rows.step, rows.strides[0]});
  };
  std::int64_t longest = 0;
  switch (time_rows.dtype) {
    case DType::int64: longest = write_as(std::int64_t{}); break;
    case DType::float32: longest = write_as(float{}); break;
    case DType::float64: longest = write_as(double{}); break;
    default:
      reject("times", " has the type ", name_of(time_rows.dtype),
             "; it must be int64, float32 or float64");
  }
  if (window.most_samples != nullptr) *window.most_samples = longest;
}

}  // namespace clsift::core::filter
