// Where a merge sort keeps its data between passes. They move it back and forth between a near
// copy, in the workspace, and a far one, which lies in the outputs where they have room for it.
#pragma once

#include <optional>
#include <vector>

#include "sort/job.hpp"

namespace clsift::core {

// One array: in one of the caller's, or else in the workspace.
struct SortPlace {
  std::optional<Rows> rows{};
  DeviceMem SortMemory::*array = nullptr;
  std::int64_t offset = 0;

  [[nodiscard]] DeviceMem in(const SortMemory& memory, DeviceMem workspace) const;
};

struct SortCopy {
  SortPlace keys{};
  SortPlace values{};
  SortPlace positions{};
};

struct MergeRoute {
  // What the first runs are made from, where they go, and then the target of each pass. If the job
  // is transposed, the first and the last are the near copy; if not, the inputs and the outputs.
  std::vector<SortCopy> stops;
  std::int64_t workspace_bytes = 0;
};

SortCopy inputs_of(const SortJob& job);
SortCopy outputs_of(const SortJob& job);

// Whether the outputs are interleaved, and have no gaps, so that rows can lie in them end to end.
bool can_transpose(const SortJob& job);

MergeRoute merge_route(const SortJob& job, int passes, bool transposed);

}  // namespace clsift::core
