// The rows in the form that a variant searches: planes of 32-bit words, made on the host.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/arrays/host_rows.hpp"
#include "runtime/device/memory.hpp"

namespace clsift::core::match {

enum class Encoding {
  // Plane c holds column c, a word a row. A term's key is a value.
  columns,
  // Plane p tells which of the dense numbers 32p to 32p + 31 a row holds, a word a row. A term's
  // key is a plane, and its mask the query's bits there.
  row_sets,
  // Plane n tells which rows hold the dense number n, a bit a row; the last plane is empty. A
  // term's key is a plane.
  value_sets,
};

constexpr std::int64_t rows_per_word(Encoding encoding) {
  return encoding == Encoding::value_sets ? 32 : 1;
}

// 0 where there are no dense numbers.
constexpr std::int64_t values_per_plane(Encoding encoding) {
  return encoding == Encoding::row_sets ? 32 : (encoding == Encoding::value_sets ? 1 : 0);
}

struct Index {
  DeviceBuffer planes;
  DeviceBuffer dictionary;
  std::int64_t pitch = 0;  // Words from one plane to the next; whole vectors of any width.
  std::uint32_t entries = 0;
  std::uint32_t spare_key = 0;  // Matches nothing, with a mask of 0.
};

// Exact up to about a million, and above that an upper bound.
std::int64_t count_distinct(const HostRows& rows);

// The size of the index of `count` rows of `length`, with at most `distinct` values among them.
std::int64_t index_bytes(Encoding encoding, std::int64_t count, std::int64_t length,
                         std::int64_t distinct);

// `distinct` is at least the number of distinct values.
std::shared_ptr<const Index> build_index(const Runtime& runtime, Encoding encoding,
                                         const HostRows& rows, std::int64_t distinct);

}  // namespace clsift::core::match
