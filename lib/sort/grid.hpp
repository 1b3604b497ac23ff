// The rows of all arrays of a sort, seen together, so that a work-group can take the same
// neighbouring rows from each of them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/programs/program.hpp"
#include "sort/job.hpp"

namespace clsift::core {

// Keys, values, their positions, and the three outputs.
inline constexpr int kSortArrays = 6;

// The twin of `Job` in cl_kernels/sort/job.h.
struct SortKernelJob {
  struct Strides {
    std::int64_t step;
    std::int64_t row_stride;
    BatchExtents outer_strides;
  };

  std::int64_t length;
  std::int64_t inner_rows;
  BatchExtents outer_shape;
  std::array<Strides, kSortArrays> strides;
  std::int64_t is_interleaved;
  std::int64_t key_is_float;
  std::int64_t key_is_signed;
  std::int64_t direction;

  // How many work-groups there are if each takes this many neighbouring rows.
  [[nodiscard]] std::int64_t groups(std::int64_t group_rows) const;
};

class SortGrid {
 public:
  // `positions` is an array of the keys' positions. Without it, a key's is its place in the row.
  explicit SortGrid(const SortJob& job, const std::optional<Rows>& positions = {});

  // Takes the first `count` runs of `length` keys of each row as rows of their own.
  [[nodiscard]] SortGrid runs(std::int64_t count, std::int64_t length) const;
  // For work-groups that take `group_rows` neighbouring rows.
  [[nodiscard]] SortKernelJob for_kernel(std::int64_t group_rows) const;

 private:
  using PerArray = std::array<std::int64_t, kSortArrays>;
  struct Dimension {
    std::int64_t size;
    PerArray strides;
  };

  [[nodiscard]] std::vector<Dimension> merged_dimensions() const;

  Dimension along_{};
  std::vector<Dimension> batch_;
  int guide_;  // The output whose order in memory the work-groups follow.
  DType dtype_;
  bool descending_;
};

// The constants of cl_kernels/sort/job.h.
Defines sort_defines(const SortJob& job);

}  // namespace clsift::core
