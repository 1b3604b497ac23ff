// The rows of all arrays of a sort, seen together, so that a work-group can take the same
// neighbouring rows from each of them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/numbers.hpp"
#include "runtime/programs/program.hpp"
#include "sort/job.hpp"

namespace clsift::core::sort {

// How many work-groups there are if each takes this many neighbouring rows.
std::int64_t groups_for(const shared::SortJob& job, std::int64_t group_rows);

class Grid {
 public:
  explicit Grid(const Job& job);

  // Takes the first `count` runs of `length` keys of each row as rows of their own.
  [[nodiscard]] Grid runs(std::int64_t count, std::int64_t length) const;
  // For work-groups that take `group_rows` neighbouring rows.
  [[nodiscard]] shared::SortJob for_kernel(std::int64_t group_rows) const;

 private:
  struct Dimension {
    std::int64_t size;
    PerArray<std::int64_t> strides;
  };

  [[nodiscard]] std::vector<Dimension> merged_dimensions() const;

  Dimension along_{};
  std::vector<Dimension> batch_;
  int guide_;  // The output whose order in memory the work-groups follow.
  DType dtype_;
  bool descending_;
};

// The constants of cl_kernels/sort/job.h.
Defines job_defines(const Job& job);

}  // namespace clsift::core::sort
