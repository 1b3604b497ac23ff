// Which results of a large job are checked.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/bits.hpp"

namespace clsift::compare {

using reference::random_bits;

// About `wanted` of the numbers 0 to `count` - 1, ascending; all, if there are no more. A quarter
// each: both ends; both sides of multiples of powers of two, where tiles meet; one unbroken run,
// for tiles of other sizes; and seeded random ones.
std::vector<std::int64_t> sample(std::int64_t count, std::int64_t wanted, std::uint64_t seed = 0);

// The same of rows that each cost `cost` to check, within `budget`; but at least the first and
// last.
std::vector<std::int64_t> sample_rows(std::int64_t count, std::int64_t cost, std::int64_t budget);

}  // namespace clsift::compare
