// Makes a plan of match, with its index of rows that lie on the device.
#pragma once

#include <memory>
#include <string>

#include "match/job.hpp"
#include "runtime/launching/plan.hpp"

namespace clsift::core {

std::unique_ptr<Plan> make_match_plan(Runtime& runtime, MatchJob job, DeviceMem row_data,
                                      const std::string& variant);

}  // namespace clsift::core
