// Enqueues the kernels of match. Variants differ only in their file and in their form of index.
#pragma once

#include <memory>
#include <vector>

#include "match/index.hpp"
#include "match/job.hpp"
#include "runtime/tuning/variant.hpp"

namespace clsift::core {

struct MatchKernel {
  const char* file;
  Encoding encoding;
  bool uses_vectors;
};

std::vector<Parameter> match_parameters();

// A job with no index yet gives a launcher that can only tell its workspace.
std::unique_ptr<Launcher<MatchBuffers>> make_match_launcher(Runtime& runtime, const MatchJob& job,
                                                            const MatchKernel& kernel,
                                                            const Settings& settings);

}  // namespace clsift::core
