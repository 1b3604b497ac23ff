// Random sizes, layouts and data for the jobs of any operation.
#pragma once

#include <cstdint>
#include <optional>

#include "support/array.hpp"

namespace clsift::test {

// Inclusive.
struct Sizes {
  std::int64_t least;
  std::int64_t most;
};

// Often at an end of the range, or within 2 of a few tiles. A tile is any power of two, of which
// `overlap` may be shared with the next.
std::int64_t draw_size(Sizes sizes, Random& random, std::int64_t overlap = 0);

DType draw_type(Random& random);

struct Shape {
  Extents extents;
  int axis;  // From the start.

  // The same axis, counted from either end.
  [[nodiscard]] int draw_axis(Random& random) const;
  [[nodiscard]] Extents with_length(std::int64_t length) const;
  [[nodiscard]] Extents without_axis() const;
  // Either of the shapes that hold one value a row.
  [[nodiscard]] Extents draw_one_a_row(Random& random) const;
};

// Rows of `length`, sometimes none, in any number of dimensions.
Shape draw_shape(std::int64_t length, std::int64_t most_rows, Random& random);

// The rows of stats and clip, which may lie along several axes.
struct RowShape : Shape {
  std::vector<int> axes;  // From the start, with `axis` among them.

  // Sets `axis` or `axes`, in any order and from either end.
  template <class Options>
  void name_axes(Options& options, Random& random) const {
    options.axis = draw_axis(random);
    if (axes.size() == 1 && random.chance(0.8)) return;
    for (const int one : axes) {
      options.axes.insert(options.axes.begin() + random.between(0, std::ssize(options.axes)),
                          Shape{extents, one}.draw_axis(random));
    }
    options.axis = random.one_of({0, -1});
  }
  // Without the axes, with them at a length of 1, or as a list.
  [[nodiscard]] Extents draw_results(Random& random) const;
};

// On a GPU, a sort of rows of several axes costs further programs.
enum class Axes { any, one };
RowShape draw_row_shape(std::int64_t length, Axes axes, Random& random);

// As draw_output, or with a stride of zero, or with rows that overlap.
Array draw_input(DType dtype, const Extents& shape, Random& random);

// Two columns of one table, which has a line for each element of `shape`.
class TwoColumns {
 public:
  TwoColumns(const Shape& shape, DType first, DType second, Random& random);

  // For the table's shape, or that with a shorter axis or none.
  [[nodiscard]] Array column(DType dtype, const Extents& shape) const;
  // The bytes from the first to the second.
  [[nodiscard]] std::int64_t distance() const { return distance_; }

 private:
  int axis_;
  Extents byte_strides_;
  std::int64_t distance_ = 0;
};

inline std::optional<std::int64_t> distance_in(const std::optional<TwoColumns>& table) {
  return table ? std::optional(table->distance()) : std::nullopt;
}

// Random values with any troubles, or else the hard rows that kernel-compare has too, along `axis`.
// `reach` is the length of a window, or else of a row.
void fill_with_signals(Array& array, int axis, std::int64_t reach, Random& random);

}  // namespace clsift::test
