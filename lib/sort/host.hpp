// sort on host memory, in pieces of whole rows.
#pragma once

#include <cstddef>
#include <string>

#include "runtime/pipeline.hpp"
#include "sort/job.hpp"

namespace clsift::core {

// The first element of each array; null for one that the job doesn't have.
struct SortPointers {
  std::byte* keys;
  std::byte* values;
  std::byte* sorted_keys;
  std::byte* sorted_values;
  std::byte* indices;
};

Outcome sort_on_host(Runtime& runtime, const SortJob& job, const SortPointers& data,
                     const std::string& requested_variant);

}  // namespace clsift::core
