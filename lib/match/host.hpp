// match on host memory of any size.
#pragma once

#include <optional>
#include <string>

#include "match/job.hpp"
#include "runtime/pipeline.hpp"

namespace clsift::core {

struct MatchArrays {
  HostRows rows;
  HostRows queries;
  std::optional<HostRows> ranges;
  HostRows output;
};

Outcome match_on_host(Runtime& runtime, MatchJob job, const MatchArrays& arrays,
                      const std::string& variant);

}  // namespace clsift::core
