// The table of match's variants, and auto's choice among them.
#pragma once

#include <string>

#include "match/index.hpp"
#include "match/job.hpp"
#include "runtime/tuning/variant.hpp"

namespace clsift::core {

using MatchVariant = Variant<MatchJob, MatchBuffers>;

const Operation<MatchJob, MatchBuffers>& match_operation();

struct MatchChoice {
  const MatchVariant& variant;
  Encoding encoding;
};

// Chooses by the rows that the job searches, which are `searched`, and sets `job.distinct`.
MatchChoice choose_match_variant(Runtime& runtime, MatchJob& job, const HostRows& searched,
                                 const std::string& requested);

}  // namespace clsift::core
