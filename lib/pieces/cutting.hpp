// How a job may be cut into pieces, and what each piece gets of its arrays.
#pragma once

#include <cstdint>

#include "pieces/piece.hpp"

namespace clsift::core {

// Position p needs the samples from p - lead to p - lead + window - 1.
struct Overlap {
  std::int64_t window = 1;
  std::int64_t lead = 0;
  bool wraps = false;  // Those beyond one end of a row come from the other.
  // An array that is cut by rows has so many more elements before the first position, and after the
  // last. They go with that position.
  std::int64_t extra_first = 0;
  std::int64_t extra_last = 0;
  // Optional, in place of the window: the samples that some positions need.
  std::function<Stretch(Stretch positions)> samples{};

  // Those that some positions need of a row of `length`.
  [[nodiscard]] Stretch samples_for(Stretch positions, std::int64_t length) const;
};

// Of images, whose columns are a further, last dimension of each array.
struct Band {
  Stretch own;
  Stretch with_overlap;
};

struct Cutting {
  Rows rows;  // Those of any array that is cut.
  const char* least_piece = "one row";
  std::int64_t positions = 1;  // In a row; with 1, pieces hold whole rows.
  Overlap overlap{};
  // A piece grows to this many positions first, then to this many rows, and then to whole rows. So
  // it can follow the direction in which memory runs.
  std::int64_t first_length = 1;
  std::int64_t abreast = 1;
  // Pieces of fewer positions in all waste time, so only lack of memory makes them.
  std::int64_t efficient_size = 1;
  std::int64_t first_row = 0;  // Those before it are done already.
  std::optional<Band> band{};  // The columns that pieces get, if not all.
  // The time for a byte of the arrays, against that of a slow filter. It sizes a CPU's pieces.
  double effort = 1;

  struct Shape {
    std::int64_t rows;
    std::int64_t length;
  };
  // Of a piece of at most `size` positions in all.
  [[nodiscard]] Shape shape(std::int64_t size) const;

  // Gives a piece, whose block and stretch are set, its part of each array.
  void cut(const HostArrays& arrays, Piece& piece) const;
  // The bytes that the piece would need more, if it held both ends of its rows.
  [[nodiscard]] std::int64_t missing_extras(const HostArrays& arrays, const Piece& piece) const;
};

}  // namespace clsift::core
