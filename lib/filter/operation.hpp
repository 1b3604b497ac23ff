// filter, on host memory and as a plan.
#pragma once

#include "filter/job.hpp"
#include "filter/table.hpp"
#include "pieces/pipeline.hpp"

namespace clsift::core::filter {

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Kernels& kernels,
                                        const Job& job);

Forecast forecast(const Runtime& runtime, const Job& job);
Outcome call(const Runtime& runtime, const Job& job, HostArrays arrays);
Plan plan(const Runtime& runtime, const Job& job);

}  // namespace clsift::core::filter
