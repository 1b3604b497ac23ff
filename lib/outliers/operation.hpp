// outliers, on host memory and as a plan.
#pragma once

#include "detect/operation.hpp"
#include "filter/operation.hpp"
#include "outliers/ends.hpp"
#include "outliers/job.hpp"
#include "stats/operation.hpp"

namespace clsift::core::outliers {

// The kernels of its steps. A job has only those that its results need.
struct Steps {
  using Search = Choice<detect::Job, detect::HitLauncher>;

  filter::Kernels baseline;
  Choice<stats::Job> of_differences;
  std::vector<End> ends{};
  std::optional<filter::Kernels> window_mads{};
  std::optional<Choice<stats::Job>> of_rows{};
  std::optional<Search> count{};
  std::optional<Search> search{};
};

Steps choose_steps(const Runtime& runtime, const Job& job, Use use);
std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Steps& steps, const Job& job);

Forecast forecast(const Runtime& runtime, const Job& job);
Outcome call(const Runtime& runtime, const Job& job, HostArrays arrays);
Plan plan(const Runtime& runtime, const Job& job);

}  // namespace clsift::core::outliers
