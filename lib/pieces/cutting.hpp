// How a job may be cut into pieces, and what each piece gets of its arrays.
#pragma once

#include <cstdint>

#include "pieces/piece.hpp"

namespace clsift::core {

// Position p needs the samples from p - lead to p - lead + window - 1.
struct Halo {
  std::int64_t window = 1;
  std::int64_t lead = 0;
  bool wraps = false;  // Those beyond one end come from the other.

  // The samples that some positions need, of an axis of `length`.
  [[nodiscard]] Segment around(Segment positions, std::int64_t length) const;
};

struct CutAxis {
  std::int64_t positions = 1;  // With 1, pieces hold the whole axis.
  Halo halo{};
  std::int64_t efficient_side = 1;  // Only lack of memory makes pieces shorter.
};

// Of a box, in positions.
using Sides = PerAxis<std::int64_t>;

struct Cutting {
  Rows rows;  // Those of any array that is cut, less the dimensions of axis 1 and up.
  const char* least_piece = "one row";
  PerAxis<CutAxis> axes{};
  // A piece grows to the efficient side of axis 0 first, then to this many rows, and then to whole
  // rows. So it can follow the direction in which memory runs.
  std::int64_t abreast = 1;
  // Pieces of fewer rows times positions of axis 0 waste time, so only lack of memory makes them.
  std::int64_t efficient_size = 1;
  std::int64_t first_row = 0;  // Those before it are done already.
  // The time for a byte of the arrays, against that of a slow filter. It sizes a CPU's pieces.
  double effort = 1;
  // For an array whose role doesn't tell it: the elements that some positions of axis 0 need.
  PerArray<std::function<Segment(Segment positions)>> elements_for{};
  // For a job that is cut on more axes than one: what a box from the middle of one row needs.
  std::function<MemoryUse(const Sides&)> use_of_box{};

  struct Shape {
    std::int64_t rows;
    std::int64_t length;
  };
  // Of a piece of at most `size` positions in all.
  [[nodiscard]] Shape shape(std::int64_t size) const;

  // Gives a piece, whose block and box are set, its part of each array. Returns the bytes that it
  // would need more if it held both ends of its rows, where an array is longer than its axis.
  std::int64_t cut(const HostArrays& arrays, Piece& piece) const;
};

// Cuts a job between its rows.
Cutting whole_rows(const Device& device, const Rows& rows);

}  // namespace clsift::core
