// Where drivers differ in ways that a device doesn't report. No other file looks at a driver's
// name.
#pragma once

#include <cstdint>
#include <string>

namespace clsift::core {

struct Quirks {
  // PoCL compiles a kernel at its first launch, and once more for a launch of this many work-items
  // or more. So a warm-up must be on the same side of that limit as the real launch.
  std::int64_t recompiles_from_items = 0;
  // PoCL's vectorizer takes minutes over one block of thousands of scalar comparisons.
  bool slow_on_long_blocks = false;
  // On Apple silicon, PoCL may report vectors of one float, though it has NEON's four.
  std::int64_t least_cpu_vector_width = 1;
  // What to do if the driver offers no device.
  const char* cure_for_no_device = "";
  // In Mesa 22's rusticl, clFinish waits only if some command has not been flushed yet. So a marker
  // goes before it.
  bool finish_needs_marker = false;
  // Why its results cannot be trusted; empty if they can.
  const char* unsoundness = "";
};

inline Quirks quirks_of(const std::string& platform, const std::string& device_name) {
  Quirks quirks;
  if (platform == "Portable Computing Language") {
    quirks.recompiles_from_items = 65535;
    quirks.slow_on_long_blocks = true;
    quirks.least_cpu_vector_width = 4;
    quirks.cure_for_no_device =
        "PoCL is installed, but offers no device, as happens when it cannot write to its cache in "
        "the home folder: set POCL_CACHE_DIR to a folder that can be written";
  }
  quirks.finish_needs_marker = platform == "rusticl";
  if (device_name.starts_with("llvmpipe")) {
    quirks.unsoundness =
        "its driver ends a kernel's loops after 65535 iterations with no error, which gives wrong "
        "results";
  }
  return quirks;
}

}  // namespace clsift::core
