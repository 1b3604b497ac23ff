#include "runtime/windows.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace clsift::core {
namespace {

shared::Statistic window_statistic(const clsift_filter_options& options, std::int64_t values) {
  const clsift_statistic& given = options.statistic;
  const std::int64_t min_count = options.min_count;
  if (min_count < 0 || min_count > values)
    reject("min_count", " is ", min_count, "; it must be 0 to the window, ", values);
  shared::Statistic statistic = checked_statistic(given, options.nan, options.method);
  statistic.least_count = std::max<std::int64_t>(min_count, 1);
  if (given.kind != CLSIFT_RANK_MEAN) return statistic;
  if (given.first_rank < 0 || given.first_rank > given.last_rank || given.last_rank >= values) {
    reject("ranks", " are ", given.first_rank, "-", given.last_rank, "; in a window of ", values,
           " they must be in order, and within 0-", values - 1);
  }
  statistic.first_rank = given.first_rank;
  statistic.kept_ranks = given.last_rank - given.first_rank + 1;
  statistic.least_count = values;
  return statistic;
}

}  // namespace

WindowRules checked_rules(const clsift_filter_options& options, std::int64_t values) {
  check_enum("edge", options.edge, CLSIFT_EDGE_DEFAULT, CLSIFT_EDGE_HOLD);
  clsift_edge edge = options.edge;
  if (edge == CLSIFT_EDGE_DEFAULT)
    edge = options.alignment == CLSIFT_ALIGN_TRAILING ? CLSIFT_EDGE_SHRINK : CLSIFT_EDGE_REFLECT;
  if (keeps_windows_inside(edge)) edge = CLSIFT_EDGE_NEAREST;  // No window reaches it.
  return {edge, options.fill, window_statistic(options, values), options.residual != 0};
}

std::string sides_text(AxisNumbers sides) {
  std::string text;
  for (const std::int64_t side : sides) text += concat(text.empty() ? "" : "x", side);
  return text;
}

void check_placing(AxisNumbers window, AxisNumbers before, AxisNumbers lengths, clsift_edge edge) {
  for (std::size_t axis = 0; axis < window.size(); ++axis) {
    if (before[axis] < 0 || before[axis] >= window[axis]) {
      reject("before", " is ", sides_text(before), "; it must be at least 0 and under the window, ",
             sides_text(window));
    }
    if (keeps_windows_inside(edge) && window[axis] > lengths[axis]) {
      reject("window", " is ", sides_text(window),
             window.size() == 1   ? ", longer than the signal of "
             : window.size() == 2 ? ", larger than the images of "
                                  : ", larger than the volumes of ",
             sides_text(lengths), " samples; the edge ",
             edge == CLSIFT_EDGE_VALID ? "valid" : "hold", " needs a complete window");
    }
  }
}

bool WindowRules::can_lack_values(std::int64_t values, DType input) const {
  const bool can_be_nan = is_float(input) || edge == CLSIFT_EDGE_CONSTANT;
  return (edge == CLSIFT_EDGE_SHRINK || (statistic.omits_nan != 0 && can_be_nan)) &&
         statistic.least_count < values;
}

std::uint64_t bits_in(DType working, double value) {
  if (working == DType::float64) return std::bit_cast<std::uint64_t>(value);
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

std::uint64_t WindowRules::padding_bits(DType working) const {
  return bits_in(working,
                 edge == CLSIFT_EDGE_SHRINK ? std::numeric_limits<double>::quiet_NaN() : fill);
}

}  // namespace clsift::core
