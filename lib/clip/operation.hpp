// clip: its table of kernels, the call on host memory, and the plan.
#pragma once

#include "clip/job.hpp"
#include "pieces/pipeline.hpp"
#include "runtime/tuning/choice.hpp"

namespace clsift::core::clip {

const Table<Job>& table();

Forecast forecast(const Runtime& runtime, const Job& job);
Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays);
Plan plan(const Runtime& runtime, const Job& job);

}  // namespace clsift::core::clip
