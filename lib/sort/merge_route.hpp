// Where a merge sort keeps its data between passes. They move it back and forth between a near
// copy, in the workspace, and a far one, which lies in the outputs where they have room for it.
#pragma once

#include <optional>
#include <vector>

#include "runtime/launching/launcher.hpp"
#include "sort/job.hpp"

namespace clsift::core::sort {

inline constexpr int kInWorkspace = -1;

// One array: in one of the caller's, or else in the workspace.
struct Place {
  std::optional<Rows> rows{};
  int array = kInWorkspace;
  std::int64_t offset = 0;

  [[nodiscard]] DeviceMem in(const Buffers& buffers, DeviceMem workspace) const;
};

struct Copy {
  Place keys{};
  Place values{};
  Place positions{};
};

struct MergeRoute {
  // What the first runs are made from, where they go, and then the target of each pass. If the job
  // is transposed, the first and the last are the near copy; if not, the inputs and the outputs.
  std::vector<Copy> stops;
  std::int64_t workspace_bytes = 0;
};

Copy inputs_of(const Job& job);
Copy outputs_of(const Job& job);

// Whether the outputs are interleaved and contiguous, so that rows can lie in them end to end.
bool can_transpose(const Job& job);

MergeRoute merge_route(const Job& job, int passes, bool transposed);

}  // namespace clsift::core::sort
