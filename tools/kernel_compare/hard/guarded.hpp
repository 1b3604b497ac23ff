// Checks a launch on buffers that have a margin on both sides of each array.
#pragma once

#include "kernel_compare/bench.hpp"
#include "kernel_compare/workload.hpp"

namespace clsift::compare {

struct GuardedCheck {
  Check check{};
  double first_seconds{};
  double second_seconds{};
};

// Launches twice. Beyond a wrong result, it finds a write outside an output or to an input, an
// element that is never written, and one that changes. `extra_elements` widens the outputs'
// margins.
GuardedCheck check_guarded(Bench& bench, Workload& workload, const Launcher& launcher,
                           std::int64_t extra_elements);

}  // namespace clsift::compare
