// Runs a sort on seeded data, and checks it against the reference.
#pragma once

#include <clsift/sort.hpp>
#include <optional>

#include "support/call.hpp"
#include "support/targets.hpp"

namespace clsift::test {

// The arrays of a sort. Keys of one size share their programs.
struct SortKind {
  int key_bytes = 4;
  int value_bytes = 0;
  bool indices = false;
  bool sorted_keys = true;
};

inline constexpr SortKind kKeys{};
inline constexpr SortKind kPairs{.value_bytes = 4};
inline constexpr SortKind kIndices{.indices = true, .sorted_keys = false};

// The arrays of one sort, and which of them share memory.
struct Sorting {
  Array keys;
  std::optional<Array> values{}, sorted_keys{}, sorted_values{}, indices{};
  bool in_place = false;
  // From the keys to the values, or else to the sorted keys, as columns of one table.
  std::optional<std::int64_t> distance{};
};

// A sort of dense arrays.
struct SortCase {
  SortKind kind{};
  Extents shape{};
  SortOptions options{};
  bool in_place = false;
};

// sort moves bit patterns, so it takes float64 on every device.
DType draw_type_of_size(int bytes, Random& random);

// Patterns at and next to the ends of every type's order, and some that differ in few bits.
void add_extreme_patterns(Array& keys, Random& random);

// Random keys with ties, NaNs and those patterns.
void fill_with_hard_keys(Array& keys, Random& random);

Report check_sort(const Caller& caller, Sorting arrays, const SortOptions& options);
// Draws the types and the data.
Report check_sort(const Caller& caller, const SortCase& dense, Random& random);

// While it lives, merge has short runs, so that short rows take several passes, and a CPU that
// poses as a GPU has small tiles, which it compiles far sooner.
ScopedTuning quick_tuning(const Target& target);

}  // namespace clsift::test
