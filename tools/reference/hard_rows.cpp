#include "reference/hard_rows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "reference/bits.hpp"

namespace clsift::reference {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
// It swamps a sum that takes it in and out again, but makes none overflow.
constexpr double kSpike = 1e6;

// Ordinary values lie from -1 to 1.
using Level = std::function<double(std::int64_t row, std::int64_t position)>;

double noise(std::int64_t row, std::int64_t position) {
  return std::ldexp(static_cast<double>(random_bits(row, position) >> 11), -52) - 1;
}

struct Signal {
  const char* trait;
  Level level;
};

class Signals {
 public:
  Signals(std::int64_t length, std::int64_t reach) : length_(length), reach_(reach) {}

  [[nodiscard]] std::vector<Signal> finite() const {
    const auto rising = [length = static_cast<double>(length_)](auto, std::int64_t position) {
      return 2 * static_cast<double>(position) / length - 1;
    };
    // Their sums are exact, so that a mean of them is too.
    const auto tied = [](auto row, auto position) {
      return std::round(noise(row, position) + 1) / 2 - 0.5;
    };
    return {
        {"starts with a high spike, and ends with a low one", at_ends(kSpike, -kSpike)},
        {"starts with a low spike, and ends with a high one", at_ends(-kSpike, kSpike)},
        {"has many ties", tied},
        {"has only negative values", [](auto row, auto at) { return noise(row, at) / 4 - 0.75; }},
        {"has only positive values", [](auto row, auto at) { return noise(row, at) / 4 + 0.75; }},
        {"is sorted", rising},
        {"is sorted in reverse", [=](auto row, auto at) { return -rising(row, at); }},
        {"has one value throughout", [](auto, auto) { return 0.75; }},
        {"has spikes", here_and_there(kSpike, -kSpike)},
    };
  }

  [[nodiscard]] std::vector<Signal> extreme(bool is_float) const {
    const auto mostly = [](auto row, auto position) {
      const double level = noise(row, position);
      return std::abs(level) < 0.2 ? level : level * kInfinity;
    };
    if (!is_float) return {{"has the least and the greatest value of its type", mostly}};
    return {
        {"has infinities", here_and_there(kInfinity, -kInfinity)},
        {"is mostly infinities", mostly},
        {"has zeros of both signs, which tie",
         [](auto row, auto at) { return noise(row, at) * 0.0; }},
    };
  }

  [[nodiscard]] std::vector<Signal> with_nan() const {
    return {
        {"has NaN here and there", here_and_there(kNan, -kNan)},
        {"starts with a NaN", at_ends(kNan, 0.5)},
        {"ends with a NaN", at_ends(0.5, kNan)},
        {"is all NaN", [](auto, auto) { return kNan; }},
    };
  }

  // A long row may be the only one that there is time for.
  [[nodiscard]] Signal mixed(const std::vector<Signal>& all) const {
    const std::int64_t segment = std::clamp<std::int64_t>(length_ / 32, 1, 4 * reach_ + 61);
    return {"has segments of spikes, ties, slopes and extreme values",
            [all, segment, last = length_ - 1](std::int64_t row, std::int64_t position) {
              return all[position == last ? 0 : position / segment % all.size()].level(row,
                                                                                       position);
            }};
  }

 private:
  [[nodiscard]] Level at_ends(double first, double last) const {
    return [=, end = length_ - 1](std::int64_t row, std::int64_t position) {
      return position == 0 ? first : position == end ? last : noise(row, position);
    };
  }

  [[nodiscard]] Level here_and_there(double one, double other) const {
    return [=, *this](std::int64_t row, std::int64_t position) {
      const std::uint64_t draw = random_bits(~row, position) % (4 * reach_);
      return draw == 0 || position == length_ / 2 ? one : draw == 1 ? other : noise(row, position);
    };
  }

  std::int64_t length_;
  std::int64_t reach_;
};

}  // namespace

std::vector<HardRow> hard_signals(DType dtype, std::int64_t length, std::int64_t reach) {
  const bool is_float = dtype == DType::float32 || dtype == DType::float64;
  const Signals signals(length, std::max<std::int64_t>(reach, 1));
  std::vector<Signal> all = signals.finite();
  for (const Signal& signal : signals.extreme(is_float)) all.push_back(signal);
  const std::vector<Signal> without_nan = all;
  if (is_float) {
    for (const Signal& signal : signals.with_nan()) all.push_back(signal);
  }
  all.insert(all.begin(), signals.mixed(reach < length / 8 ? all : without_nan));
  all.push_back({"has long runs of one value", [](std::int64_t row, std::int64_t position) {
                   return noise(row, position / (row % 2 == 0 ? 21 : 501));
                 }});

  const bool is_signed = value_of(saturated_bits(-1, dtype), dtype) < 0;
  const double scale = is_float ? 1 : 100, shift = is_signed ? 0 : scale;
  std::vector<HardRow> rows;
  for (const auto& [trait, level] : all) {
    if (!is_signed && std::string_view(trait).starts_with("has only")) continue;
    rows.push_back({trait, [=, level = level](std::int64_t row, std::int64_t position) {
                      const double value = level(row, position);
                      return saturated_bits(is_float ? value : value * scale + shift, dtype);
                    }});
  }
  // A narrower type, or a tolerance, takes them for equal.
  const std::uint64_t high = saturated_bits(is_float ? 0.75 : kInfinity, dtype);
  rows.insert(rows.begin() + 3,
              {"has values that differ only in their last bits",
               [high](auto row, auto position) { return high - random_bits(row, position) % 16; }});
  return rows;
}

std::vector<std::int64_t> awkward_places(std::int64_t length) {
  constexpr std::int64_t kShort = 8192;
  std::vector<std::int64_t> places;
  std::set<std::int64_t> taken;
  const auto add = [&](std::initializer_list<std::int64_t> more) {
    for (const std::int64_t place : more) {
      if (place >= 0 && place < length && taken.insert(place).second) places.push_back(place);
    }
  };
  add({length - 1, 0, length - 2, 1, length / 2});
  for (std::int64_t tile = 2; tile < length; tile *= 2) {
    const std::int64_t last_seam = (length - 1) / tile * tile;
    add({tile - 1, tile, last_seam - 1, last_seam, tile + 1});
  }
  for (std::int64_t place = 0; place < (length <= kShort ? length : 32); ++place) add({place});
  return places;
}

std::string place_text(std::int64_t place, std::int64_t length) {
  return place == length - 1 ? "the last place"
         : place == 0        ? "the first place"
                             : "place " + std::to_string(place);
}

}  // namespace clsift::reference
