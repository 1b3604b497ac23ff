// outliers on host memory, in pieces of whole rows.
#pragma once

#include <optional>
#include <string>

#include "outliers/job.hpp"
#include "runtime/pipeline.hpp"

namespace clsift::core {

struct OutliersArrays {
  HostRows input;
  HostRows hits;
  std::optional<HostRows> scores;
  std::optional<HostRows> centers;
  std::optional<HostRows> scales;
};

Outcome outliers_on_host(Runtime& runtime, const OutliersJob& job, const OutliersArrays& arrays,
                         const std::string& requested_variant);

}  // namespace clsift::core
