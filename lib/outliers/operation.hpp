// outliers, on host memory and as a plan.
#pragma once

#include "detect/operation.hpp"
#include "filter/operation.hpp"
#include "outliers/job.hpp"
#include "stats/operation.hpp"

namespace clsift::core::outliers {

// The kernels of its steps.
struct Steps {
  filter::Kernels filter;
  Choice<stats::Job> stats;
  Choice<detect::Job, detect::HitLauncher> detect;
};

Steps choose_steps(const Runtime& runtime, const Job& job, Use use);
std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Steps& steps, const Job& job);

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays);
Plan plan(const Runtime& runtime, const Job& job);

}  // namespace clsift::core::outliers
