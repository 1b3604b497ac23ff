// Where drivers differ in ways that a device doesn't report. No other file looks at a driver's
// name.
#pragma once

#include <cstdint>

#include "runtime/device/device.hpp"

namespace clsift::core {

struct Quirks {
  // PoCL compiles a kernel at its first launch, and once more for a launch of this many work-items
  // or more. So a warm-up must be on the same side of that limit as the real launch.
  std::int64_t recompiles_from_items = 0;
  // PoCL's vectorizer takes minutes over one block of thousands of scalar comparisons.
  bool slow_on_long_blocks = false;
  // In Mesa 22's rusticl, clFinish waits only if some command has not been flushed yet. So a marker
  // goes before it.
  bool finish_needs_marker = false;
};

inline Quirks quirks_of(const Device& device) {
  Quirks quirks;
  if (device.platform == "Portable Computing Language") {
    quirks.recompiles_from_items = 65535;
    quirks.slow_on_long_blocks = true;
  }
  quirks.finish_needs_marker = device.platform == "rusticl";
  return quirks;
}

}  // namespace clsift::core
