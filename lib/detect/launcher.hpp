// Enqueues the kernels of detect. Variants differ only in their file and their geometry.
#pragma once

#include <cstdint>
#include <memory>

#include "detect/geometry.hpp"

namespace clsift::core {

std::unique_ptr<Launcher<DetectBuffers>> make_detect_launcher(Runtime& runtime,
                                                              const DetectJob& job,
                                                              const char* file,
                                                              const Geometry& geometry);

// At least the workspace of any variant, for this job or one with fewer or shorter rows.
std::int64_t detect_workspace_bound(const DetectJob& job);

}  // namespace clsift::core
