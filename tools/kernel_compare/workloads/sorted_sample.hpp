// Some ranks of a row that is too long to sort on the host.
#pragma once

#include <clsift/sort.hpp>
#include <cstdint>
#include <vector>

namespace clsift::compare {

struct Ranked {
  std::int64_t rank{};
  std::int64_t position{};  // Where in the row the key of that rank is.
};

// Runs of ranks at both ends and in between. For each run, one pass counts the keys that go before
// it and collects its own, and only those are sorted.
std::vector<Ranked> sorted_sample(const ConstView& keys, std::int64_t row,
                                  const SortOptions& options);

}  // namespace clsift::compare
