#include "kernel_compare/hard/searches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/array.hpp"

namespace clsift::compare {
namespace {

using reference::Number;

template <class T>
class DetectRows {
 public:
  DetectRows(Bounds bounds, std::int64_t length) : length_(length) {
    if (bounds.above) sides_.push_back({inner_value(*bounds.above, 1), 1});
    if (bounds.below) sides_.push_back({inner_value(*bounds.below, -1), -1});
    const auto exact = [](Number bound) {
      return Limits::is_integer ? bound : Number(static_cast<T>(bound));
    };
    above_ = exact(bounds.above.value_or(HUGE_VAL));
    below_ = exact(bounds.below.value_or(-HUGE_VAL));
  }

  std::vector<HardRow> rows(bool assumes_finite) {
    const auto [edge, direction] = sides_.front();
    const T hit = beyond(edge, direction);
    const T quiet = is_hit(beyond(edge, -direction)) ? edge : beyond(edge, -direction);
    const std::vector<std::int64_t> places = reference::awkward_places(length_);
    const auto add_lone_hit = [&](std::int64_t place) {
      add("has its only hit in " + reference::place_text(place, length_), quiet, hit, place);
    };
    // The row with no hit lies between these, for a kernel that reads one value too many.
    add_lone_hit(length_ - 1);
    add("has no hit", quiet, quiet);
    add_lone_hit(0);
    for (const Side& side : sides_) {
      add("has values equal to the threshold", side.edge, side.edge);
      add("has one value that is barely past the threshold", side.edge,
          next(side.edge, side.direction));
    }
    if (!Limits::is_integer && !assumes_finite) {
      add("has NaN, but no hit", Limits::quiet_NaN(), quiet);
      add("has its only hit among NaNs", Limits::quiet_NaN(), hit);
      add("has one infinity", quiet, Limits::infinity());
      add("has one negative infinity", quiet, -Limits::infinity());
    }
    add(Limits::is_signed ? "has large negative values" : "has zeros", Limits::lowest(), quiet);
    add("has the greatest value of its type", quiet, Limits::max());
    add("has only hits", hit, hit);
    // Such counts wrap a flag that is toggled or added to.
    for (const std::int64_t count : {2, 256}) {
      if (count >= length_ || !is_hit(hit)) continue;
      rows_.push_back({fmt::format("has {} hits", count), [=](auto, std::int64_t position) {
                         return bits_of(position < count ? hit : quiet);
                       }});
    }
    for (std::size_t i = 2; i < places.size(); ++i) add_lone_hit(places[i]);
    return rows_;
  }

 private:
  using Limits = std::numeric_limits<T>;

  struct Side {
    T edge;  // The last value that is no hit.
    int direction;
  };

  static std::uint64_t bits_of(T value) { return bits_at(&value, dtype_of<T>, 0); }

  // Not to a subnormal, which some devices take for 0.
  static T next(T value, int direction) {
    if (value == (direction > 0 ? Limits::max() : Limits::lowest())) return value;
    if constexpr (Limits::is_integer) {
      return static_cast<T>(value + direction);
    } else {
      const T nearest = std::nextafter(value, static_cast<T>(direction) * Limits::max());
      return std::fpclassify(nearest) == FP_SUBNORMAL ? static_cast<T>(direction) * Limits::min()
                                                      : nearest;
    }
  }

  static T inner_value(Number bound, int direction) {
    const T near = bound <= Limits::lowest() ? Limits::lowest()
                   : bound >= Limits::max()  ? Limits::max()
                                             : static_cast<T>(bound);
    const bool is_past = Limits::is_integer && (direction > 0 ? near > bound : near < bound);
    return is_past ? next(near, -direction) : near;
  }

  // Well past `edge`, if the type has room.
  static T beyond(T edge, int direction) {
    const auto real = static_cast<double>(edge);
    return saturated<T>(real + direction * std::max(std::abs(real) / 2, 1.0));
  }

  [[nodiscard]] bool is_hit(T value) const { return value > above_ || value < below_; }

  void add(const std::string& trait, T most, T one) { add(trait, most, one, length_ / 2); }
  void add(const std::string& trait, T most, T one, std::int64_t place) {
    rows_.push_back(
        {trait, [place, most = bits_of(most), one = bits_of(one)](auto, std::int64_t position) {
           return position == place ? one : most;
         }});
  }

  std::int64_t length_;
  Number above_, below_;
  std::vector<Side> sides_;
  std::vector<HardRow> rows_;
};

// The usual rows hold the lowest values, and the odd one the highest.
class MatchMaker {
 public:
  MatchMaker(std::int64_t row_values, std::int64_t query_values, std::int64_t at_least,
             std::uint32_t lowest, std::uint32_t highest)
      : row_values_(row_values),
        query_values_(query_values),
        at_least_(at_least),
        lowest_(lowest),
        values_(std::int64_t{highest} - lowest + 1) {}

  [[nodiscard]] std::uint32_t usual(std::int64_t place) const { return value(place % row_values_); }
  [[nodiscard]] std::uint32_t odd(std::int64_t place) const {
    return value(-1 - place % row_values_);
  }

  // `row` names the odd row.
  [[nodiscard]] std::vector<HardRow> queries(const std::string& row) const {
    const auto sharing = [*this](std::int64_t count, bool at_end) {
      return [=, *this](auto, std::int64_t position) {
        const std::int64_t place = at_end ? query_values_ - 1 - position : position;
        if (place >= count) return foreign(place);
        return odd(at_end ? row_values_ - 1 - place % row_values_ : place);
      };
    };
    const auto shares = [&](std::int64_t count, const char* which) {
      return fmt::format("has as its {} {} values the {} of {}", which, count, which, row);
    };
    return {
        {shares(at_least_, "last"), sharing(at_least_, true)},
        {shares(at_least_ - 1, "last"), sharing(at_least_ - 1, true)},
        {shares(at_least_, "first"), sharing(at_least_, false)},
        {"repeats one value of " + row, [*this](auto, auto) { return odd(0); }},
        {"has the first value of " + row, sharing(1, false)},
        {"is the reverse of " + row,
         [*this](auto, auto at) { return odd(row_values_ - 1 - at % row_values_); }},
        {"matches all but " + row,
         [*this](auto, std::int64_t position) { return usual(position); }},
        {"has no value of any row", sharing(0, false)},
    };
  }

 private:
  [[nodiscard]] std::uint32_t value(std::int64_t index) const {
    return static_cast<std::uint32_t>(lowest_ + (index % values_ + values_) % values_);
  }
  // With the same low bits as a value of the odd row, where there is room, to fool a bit mask.
  [[nodiscard]] std::uint32_t foreign(std::int64_t place) const {
    return value(values_ > 4 * 64 ? -1 - 64 - place : row_values_ + place);
  }

  std::int64_t row_values_, query_values_, at_least_, lowest_, values_;
};

}  // namespace

std::vector<HardRow> hard_rows_for(Bounds bounds, DType dtype, std::int64_t length,
                                   bool assumes_finite) {
  return io::visit_dtype(
      dtype, [&]<class T>(T) { return DetectRows<T>(bounds, length).rows(assumes_finite); });
}

std::vector<HardMatch> hard_matches(const Layout& table, std::int64_t query_values,
                                    const MatchOptions& options, std::uint32_t lowest,
                                    std::uint32_t highest) {
  const std::int64_t width = table.shape()[1];
  const RowRange given = options.range.value_or(RowRange{0, table.shape()[0]});
  // A row on either side of the range shows whether a kernel keeps to it.
  const std::int64_t begin = std::max<std::int64_t>(shrunk(given.begin, 64), 1);
  const std::int64_t end = begin + shrunk(given.end - given.begin, 1024), rows = end + 1;
  MatchOptions own = options;
  own.range = RowRange{begin, end};
  const MatchMaker maker(width, query_values, options.at_least, lowest, highest);

  std::vector<HardMatch> matches;
  const auto add = [&](std::int64_t odd_row, const char* remark, bool repeats = false) {
    const HardRow values = {"", [=](std::int64_t row, std::int64_t place) {
                              return row == odd_row ? maker.odd(repeats ? 0 : place)
                                                    : maker.usual(row + place);
                            }};
    matches.push_back({filled(with_rows(table, 1, rows), 1, {&values, 1}), own,
                       maker.queries(fmt::format("row {}{}", odd_row, remark))});
  };
  add(end - 1, ", the last");
  add(begin, ", the first");
  add((begin + end) / 2, ", which is one value repeated", true);
  add(end, ", which is past the range");
  add(begin - 1, ", which is before the range");
  return matches;
}

}  // namespace clsift::compare
