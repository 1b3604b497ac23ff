// Which results of a large job are checked.
#pragma once

#include <cstdint>
#include <vector>

namespace clsift::compare {

// Random bits that depend on the arguments alone (SplitMix64), so that threads need share nothing.
constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15 + seed * 0xd1342543de82ef95;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// About `wanted` of the numbers 0 to `count` - 1, ascending; all, if there are no more. A quarter
// each: both ends; both sides of multiples of powers of two, where tiles meet; one unbroken run,
// for tiles of other sizes; and seeded random ones.
std::vector<std::int64_t> sample(std::int64_t count, std::int64_t wanted, std::uint64_t seed = 0);

// The same of rows that each cost `cost` to check, within `budget`; but at least the first and
// last.
std::vector<std::int64_t> sample_rows(std::int64_t count, std::int64_t cost, std::int64_t budget);

}  // namespace clsift::compare
