// The rows of the operations that give one value a row. Such a row may have several axes, and is
// then made of *lines* along one of them. The others are the last batch dimensions of its array's
// Rows, which no block of rows cuts.
#pragma once

#include <span>
#include <vector>

#include "runtime/arrays/rows.hpp"

namespace clsift::core {

struct WholeRows {
  const Rows& array;
  int further_axes = 0;

  // The lines of one row, from its start. They are as long as the strides allow.
  [[nodiscard]] Rows lines() const;
  // With the length of a whole row, and the step of its lines.
  [[nodiscard]] Rows rows() const;
  // An array of one value a row, in the shape of all the values.
  [[nodiscard]] Rows spread(const Rows& by_row) const;
};

// The axes of a row, as the caller names them.
class RowAxes {
 public:
  // `axes` take the place of `axis`, if `count` is above 0. Refuses one that is repeated.
  RowAxes(const clsift_layout& input, std::int32_t axis, const std::int32_t* axes,
          std::int64_t count);

  [[nodiscard]] int further() const { return static_cast<int>(axes_.size()) - 1; }
  // Of an array that must have the input's shape.
  [[nodiscard]] Rows of_values(const char* name, const clsift_layout& layout) const;
  // Of an array of one value a row, which may keep the row's axes with a length of 1.
  [[nodiscard]] Rows of_results(const char* name, const clsift_layout& layout) const;

 private:
  [[nodiscard]] bool holds(int axis) const;

  const clsift_layout& input_;
  std::vector<int> axes_;  // The one whose values lie closest comes last.
};

// For work on each element alone: turns arrays of one shape so that memory runs along the rows of
// the first, and makes those as long as all allow.
void turn_along_memory(std::span<Rows> arrays);

}  // namespace clsift::core
