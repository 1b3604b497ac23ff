// Runs the contenders of one job against each other on one device.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "kernel_compare/bench.hpp"
#include "kernel_compare/contenders.hpp"
#include "kernel_compare/jobs.hpp"
#include "kernel_compare/results.hpp"
#include "kernel_compare/workload.hpp"

namespace clsift::compare {

struct RaceOptions {
  int repeats{};  // 0: as many as their time allows.
  bool from_host{};
  bool compile_only{};
  // Asked before each contender but the first; true leaves that one out.
  std::function<bool()> out_of_time = [] { return false; };
};

// --repeats, --no-host and --compile-only.
RaceOptions race_options(const options::Arguments& arguments);

// A race that has no results yet.
Race empty_race(const Job& job, const std::string& device);

// A contender that cannot run, or fails, is among the skipped. It throws only for a wrong job.
Race run_race(Bench& bench, const Job& job, const std::shared_ptr<Workload>& workload,
              const std::vector<Contender>& contenders, const RaceOptions& options);

}  // namespace clsift::compare
