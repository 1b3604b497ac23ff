#include "reference/sort.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "reference/row.hpp"

namespace clsift::reference {
namespace {

std::uint64_t bits_at(const Row& row, std::int64_t position) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, row.address(position), size_of(row.dtype()));
  return bits;
}

std::string mistake_at(const char* array, std::int64_t position, Number found, Number wanted) {
  return std::string(array) + "[" + std::to_string(position) + "] is " + found.text() +
         ", and should be " + wanted.text();
}

std::string moved_mistake(const char* array, const Row& input, const Row& output,
                          const std::vector<std::int64_t>& positions) {
  for (std::int64_t i = 0; i < input.size(); ++i) {
    if (bits_at(output, i) != bits_at(input, positions[i])) {
      return mistake_at(array, i, output[i], input[positions[i]]) + ", bit for bit";
    }
  }
  return "";
}

// Only zeros and NaNs tie with other bit patterns, so only their patterns need counting.
std::string unstable_mistake(const Row& input, const Row& output,
                             const std::vector<std::int64_t>& positions) {
  std::vector<std::uint64_t> wanted_bits;
  std::vector<std::uint64_t> found_bits;
  for (std::int64_t i = 0; i < input.size(); ++i) {
    const Number wanted = input[positions[i]];
    const Number found = output[i];
    if (wanted.is_nan() ? !found.is_nan() : found != wanted) {
      return mistake_at("sorted_keys", i, found, wanted);
    }
    if (wanted.is_nan() || wanted == 0) {
      wanted_bits.push_back(bits_at(input, positions[i]));
      found_bits.push_back(bits_at(output, i));
    }
  }
  std::sort(wanted_bits.begin(), wanted_bits.end());
  std::sort(found_bits.begin(), found_bits.end());
  return wanted_bits == found_bits ? "" : "sorted_keys has other zeros or NaNs than keys";
}

std::string indices_mistake(const Row& indices, const std::vector<std::int64_t>& positions) {
  for (std::int64_t i = 0; i < indices.size(); ++i) {
    if (indices[i] != positions[i]) return mistake_at("indices", i, indices[i], positions[i]);
  }
  return "";
}

}  // namespace

std::vector<std::int64_t> sorted_positions(const ConstView& keys, std::int64_t row,
                                           const SortOptions& options) {
  const Row input(keys, options.axis, row);
  std::vector<std::int64_t> positions(input.size());
  std::iota(positions.begin(), positions.end(), 0);
  with_type(input.dtype(), [&](auto zero) {
    std::vector<decltype(zero)> values(input.size());
    for (const std::int64_t i : positions) std::memcpy(&values[i], input.address(i), sizeof zero);
    std::stable_sort(positions.begin(), positions.end(), [&](std::int64_t a, std::int64_t b) {
      if (std::isnan(values[a]) || std::isnan(values[b])) return !std::isnan(values[a]);
      return options.descending ? values[a] > values[b] : values[a] < values[b];
    });
  });
  return positions;
}

std::string sort_mistake(const SortArrays<ConstView>& arrays, std::int64_t row,
                         const SortOptions& options) {
  const auto row_of = [&](const ConstView& array) { return Row(array, options.axis, row); };
  const std::vector<std::int64_t> positions = sorted_positions(arrays.keys, row, options);
  std::string mistake;
  if (arrays.sorted_keys) {
    const Row keys = row_of(arrays.keys);
    const Row sorted = row_of(*arrays.sorted_keys);
    mistake = arrays.values || arrays.indices
                  ? moved_mistake("sorted_keys", keys, sorted, positions)
                  : unstable_mistake(keys, sorted, positions);
  }
  if (mistake.empty() && arrays.values && arrays.sorted_values) {
    mistake = moved_mistake("sorted_values", row_of(*arrays.values), row_of(*arrays.sorted_values),
                            positions);
  }
  if (mistake.empty() && arrays.indices)
    mistake = indices_mistake(row_of(*arrays.indices), positions);
  return mistake.empty() ? "" : "in row " + std::to_string(row) + ", " + mistake;
}

}  // namespace clsift::reference
