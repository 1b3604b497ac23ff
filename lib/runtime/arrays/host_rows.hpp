// Rows in host memory, and the blocks that a large job is cut into.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "runtime/arrays/rows.hpp"

namespace clsift::core {

class Workers;

// A box in the batch dimensions whose rows have consecutive numbers.
struct RowBlock {
  std::int64_t first_row = 0;
  BatchExtents begin{};
  BatchExtents shape{};
};

// The first and largest of the blocks that for_each_block gives.
RowBlock first_block(const Rows& rows, std::int64_t max_rows);

// Covers all rows, in order, with blocks of at most `max_rows`.
void for_each_block(const Rows& rows, std::int64_t max_rows,
                    const std::function<void(const RowBlock&)>& visit);

struct HostRows {
  std::byte* data = nullptr;
  Rows rows;

  // One block serves all arrays of a job, since they have the same batch shape.
  [[nodiscard]] HostRows block(const RowBlock& block) const;
  // Values `begin` to `begin + length - 1` of each row.
  [[nodiscard]] HostRows columns(std::int64_t begin, std::int64_t length) const;
  // The address of one value.
  [[nodiscard]] std::byte* at(std::int64_t row, std::int64_t position = 0) const;
};

// Copies between arrays of one shape and element size.
void copy_elements(const HostRows& source, const HostRows& target, Workers* workers = nullptr);

}  // namespace clsift::core
