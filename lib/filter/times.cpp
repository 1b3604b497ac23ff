#include "filter/times.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "filter/ranges.hpp"
#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/overlap.hpp"

namespace clsift::core::filter {
namespace {

double checked_span(const clsift_scalar& span) {
  if (span.dtype != CLSIFT_FLOAT64 && span.dtype != CLSIFT_INT64 && span.dtype != CLSIFT_UINT64)
    reject("span has the dtype ", span.dtype,
           "; it must be CLSIFT_FLOAT64, CLSIFT_INT64 or CLSIFT_UINT64");
  const double value = span.dtype == CLSIFT_FLOAT64 ? span.value.float64
                       : span.dtype == CLSIFT_INT64 ? static_cast<double>(span.value.int64)
                                                    : static_cast<double>(span.value.uint64);
  if (!(value > 0) || std::isinf(value))
    reject("span is ", value, "; it must be finite, and above 0");
  return value;
}

// How far a window reaches to one side of a time.
class Reach {
 public:
  Reach(const clsift_time_window& window, bool is_closed) : is_closed_(is_closed) {
    const int parts = window.trailing != 0 ? 1 : 2;
    length_ = checked_span(window.span) / parts;
    if (window.span.dtype != CLSIFT_FLOAT64) {
      whole_ = (window.span.value.uint64 - (is_closed ? 0 : 1)) / parts;
    } else if (length_ < 0x1p64) {
      whole_ = static_cast<std::uint64_t>(length_);
      if (!is_closed && whole_ > 0 && std::floor(length_) == length_) --whole_;
    }
  }

  // The furthest time that it includes, upwards for a `sign` of 1 and downwards for -1.
  [[nodiscard]] std::int64_t last(std::int64_t time, int sign) const {
    const auto from = static_cast<std::uint64_t>(time);
    if (sign > 0) return static_cast<std::int64_t>(from + std::min(whole_, INT64_MAX - from));
    return static_cast<std::int64_t>(from - std::min(whole_, from - INT64_MIN));
  }

  [[nodiscard]] double last(double time, int sign) const {
    const double bound = time + sign * length_;
    return is_closed_ ? bound : next_to(bound, -sign);
  }

 private:
  // As std::nextafter, which would take most of the time.
  static double next_to(double value, int sign) {
    if (value == 0) return sign * std::numeric_limits<double>::denorm_min();
    return std::bit_cast<double>(std::bit_cast<std::int64_t>(value) + (value > 0 ? sign : -sign));
  }

  bool is_closed_;
  double length_;
  std::uint64_t whole_ = UINT64_MAX;  // The largest whole distance that it includes.
};

template <class Time>
class Times {
 public:
  Times(const void* data, const Rows& rows)
      : first_(static_cast<const Time*>(data)), step_(rows.step), count_(rows.length) {
    for (std::int64_t i = 0; i < count_; ++i) {
      if (!std::isfinite(at(i)))
        reject("times[", i, "] is ", at(i), "; every sample needs a finite time");
      if (i > 0 && at(i) < at(i - 1))
        reject("times[", i, "] is ", at(i), ", after ", at(i - 1), "; times must not fall");
    }
  }

  [[nodiscard]] Time at(std::int64_t i) const { return first_[i * step_]; }

  // The first position from `from` on whose time is not early. How far that lies is a coin toss, so
  // it counts several at once.
  template <class IsEarly>
  [[nodiscard]] std::int64_t skip(std::int64_t from, IsEarly is_early) const {
    constexpr int kAtOnce = 4;
    while (from + kAtOnce <= count_) {
      const int early = is_early(at(from)) + is_early(at(from + 1)) + is_early(at(from + 2)) +
                        is_early(at(from + 3));
      from += early;
      if (early < kAtOnce) return from;
    }
    while (from < count_ && is_early(at(from))) ++from;
    return from;
  }

 private:
  const Time* first_;
  std::int64_t step_;
  std::int64_t count_;
};

template <class Time>
void write(const Times<Time> times, const clsift_time_window& window, std::int64_t* ranges,
           const Rows rows) {
  const bool has_both = window.closed == CLSIFT_CLOSED_BOTH;
  const bool has_right = has_both || window.closed == CLSIFT_CLOSED_RIGHT;
  const bool is_trailing = window.trailing != 0;
  const Reach left(window, has_both || window.closed == CLSIFT_CLOSED_LEFT);
  const Reach right(window, has_right);
  Stretch range;
  for (std::int64_t i = 0, count = rows.count(); i < count; ++i, ranges += rows.strides[0]) {
    const Time own = times.at(i);
    const Time earliest = left.last(own, -1);
    range.begin = times.skip(range.begin, [=](Time time) { return time < earliest; });
    if (!is_trailing) {
      const Time latest = right.last(own, 1);
      range.end = times.skip(range.end, [=](Time time) { return time <= latest; });
    } else if (has_right || times.at(range.end) < own) {
      range.end = has_right ? i + 1 : i;
    }
    // Rounding can take a bound of a tiny span to the wrong side.
    ranges[0] = std::min(range.begin, range.end);
    ranges[rows.step] = range.end;
  }
}

}  // namespace

void write_time_ranges(const clsift_array& times, const clsift_array& ranges,
                       const clsift_time_window& window) {
  check_enum("closed", window.closed, CLSIFT_CLOSED_RIGHT, CLSIFT_CLOSED_NEITHER);
  const Rows time_rows = rows_along("times", times.layout, 0);
  const Rows rows = range_rows(ranges.layout);
  if (times.layout.ndim != 1 || time_rows.length != rows.count()) {
    reject("times has the shape ", shape_text(times.layout), "; it must have one for each of the ",
           rows.count(), " ranges");
  }
  check_distinct_elements("ranges", rows);
  check_no_overlap(std::array{host_region(reads("times", Cut::whole), time_rows, times.data),
                              host_region(writes("ranges", Cut::whole), rows, ranges.data)});
  auto* const target = static_cast<std::int64_t*>(ranges.data);
  if (time_rows.dtype == DType::int64)
    return write(Times<std::int64_t>(times.data, time_rows), window, target, rows);
  if (time_rows.dtype != DType::float64)
    reject("times has the type ", name_of(time_rows.dtype), "; it must be int64 or float64");
  write(Times<double>(times.data, time_rows), window, target, rows);
}

}  // namespace clsift::core::filter
