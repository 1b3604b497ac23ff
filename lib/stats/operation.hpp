// stats, on host memory and as a plan.
#pragma once

#include "pieces/pipeline.hpp"
#include "stats/table.hpp"

namespace clsift::core::stats {

Forecast forecast(const Runtime& runtime, const Job& job);
Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays);
Plan plan(const Runtime& runtime, const Job& job);

}  // namespace clsift::core::stats
