// Enqueues the kernels of detect. Variants differ only in their file and their geometry.
#pragma once

#include <memory>

#include "detect/geometry.hpp"
#include "detect/hit_collector.hpp"

namespace clsift::core::detect {

Program search_program(const Runtime& runtime, const Job& job, const std::string& file,
                       const Geometry& geometry);

std::unique_ptr<HitLauncher> make_launcher(const Runtime& runtime, const Job& job,
                                           const std::string& file, const Geometry& geometry);

}  // namespace clsift::core::detect
