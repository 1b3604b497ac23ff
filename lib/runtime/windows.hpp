// The rules that every sliding operation shares, in any number of dimensions.
#pragma once

#include <span>

#include "runtime/statistic.hpp"

namespace clsift::core {

// What becomes of a window's values, whatever its shape.
struct WindowRules {
  clsift_edge edge = CLSIFT_EDGE_REFLECT;  // Reflect, mirror, nearest, wrap, constant or shrink.
  double fill = 0;
  shared::Statistic statistic{};
  bool residual = false;

  // Whether a window with a result can hold fewer than all its `values`.
  [[nodiscard]] bool can_lack_values(std::int64_t values, DType input) const;
  // Those of the fill value, or for `shrink` of a NaN.
  [[nodiscard]] std::uint64_t padding_bits(DType working) const;
};

// For a window of `values`. Refuses ranks and a least count that it cannot have.
WindowRules checked_rules(const clsift_filter_options& options, std::int64_t values);

// Whether the edge leaves out, or repeats, the outputs whose windows pass an end.
inline bool keeps_windows_inside(clsift_edge edge) {
  return edge == CLSIFT_EDGE_VALID || edge == CLSIFT_EDGE_HOLD;
}

// A number for each axis that the window slides along.
using AxisNumbers = std::span<const std::int64_t>;

// Such as "5x3".
std::string sides_text(AxisNumbers sides);

// Refuses an output that lies outside its window, and a window that `edge` finds no room for.
void check_placing(AxisNumbers window, AxisNumbers before, AxisNumbers lengths, clsift_edge edge);

// In the working type, as a kernel without float64 can take it.
std::uint64_t bits_in(DType working, double value);

}  // namespace clsift::core
