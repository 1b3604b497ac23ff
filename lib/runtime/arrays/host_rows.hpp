// Rows in host memory, and the blocks that a large job is cut into.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/arrays/rows.hpp"

namespace clsift::core {

class Workers;

// Consecutive positions along an axis.
struct Segment {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  [[nodiscard]] std::int64_t length() const { return end - begin; }
  bool operator==(const Segment&) const = default;
};

// Rows with consecutive numbers that fill a box in the batch dimensions.
struct RowBlock {
  std::int64_t first_row = 0;
  std::int64_t count = 0;
  BatchExtents begin{};
  BatchExtents shape{};

  [[nodiscard]] std::int64_t end_row() const { return first_row + count; }
};

// The largest block of at most `max_rows` that starts with this row.
RowBlock block_at(const Rows& rows, std::int64_t first_row, std::int64_t max_rows);

struct HostRows {
  std::byte* data = nullptr;
  Rows rows;

  // One block serves all arrays of a job, since they have the same batch shape. Any further
  // dimensions stay whole.
  [[nodiscard]] HostRows block(const RowBlock& block) const;
  // `axis` counts as in Rows::extent.
  [[nodiscard]] HostRows slice(int axis, Segment positions) const;
  // The address of one value.
  [[nodiscard]] std::byte* at(std::int64_t row, std::int64_t position = 0) const;
};

// Copies between arrays of one shape and element size, or from integers to their working type.
void copy_elements(const HostRows& source, const HostRows& target, Workers* workers = nullptr);

}  // namespace clsift::core
