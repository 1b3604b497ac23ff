// Runs a sort on seeded data, and checks it against the reference.
#pragma once

#include <clsift/sort.hpp>
#include <string>

#include "support/array.hpp"
#include "support/targets.hpp"

namespace clsift::test {

// The arrays of a sort. Keys of one size share their programs.
struct SortKind {
  int key_bytes = 4;
  int value_bytes = 0;
  bool indices = false;
  bool sorted_keys = true;
};

struct SortCase {
  SortKind kind{};
  Extents shape{};
  SortOptions options{};
  bool strided = false;
  bool in_place = false;
  bool planned = false;
};

// Random keys with ties, NaNs and the extremes of their type.
void fill_with_hard_keys(Array& keys, Random& random);

// Draws the batch's shape, the axis, the direction, the strides and the kind of call.
SortCase draw_case(Random& random, const SortKind& kind, const std::string& variant,
                   std::int64_t length, std::int64_t most_rows);

// Draws the types and the data. Returns the report of a call on host memory.
Report check_sort(const Context& context, const SortCase& sort_case, Random& random);

// While it lives, merge has short runs, so that short rows take several passes, and a CPU that
// poses as a GPU has small tiles, which it compiles far sooner.
ScopedTuning quick_tuning(const Target& target);

}  // namespace clsift::test
