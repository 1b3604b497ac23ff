// An operation is a table with an entry for each kernel: what it takes, its program and its cost.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <memory>

#include "runtime/launching/launcher.hpp"
#include "runtime/tuning/abilities.hpp"
#include "runtime/tuning/settings.hpp"

namespace clsift::core {

// The cost of a kernel that `auto` should leave alone. It still runs if it is named.
inline constexpr double kNever = std::numeric_limits<double>::infinity();

struct Cost {
  double seconds = kNever;  // Roughly, for the whole job, once the program is compiled.
  // Whether another kernel should stand in until the time that is lost pays for compiling.
  bool must_repay = false;
  std::int64_t workspace = 0;  // What even the least piece needs, if that is much.
};

// For so many steps, each of which keeps one compute unit busy. An empty job counts as one, so that
// its kernels don't all tie.
inline double seconds_for(const Device& device, std::int64_t steps, double nanoseconds) {
  return 1e-9 * nanoseconds * static_cast<double>(std::max<std::int64_t>(steps, 1)) /
         static_cast<double>(device.compute_units);
}

template <class Job, class Made = Launcher>
struct KernelEntry {
  template <class Result, class Place = Device>
  using ForJob = std::function<Result(const Place&, const Job&, const Settings&)>;

  Names names;
  Abilities takes{};
  // Both are asked only about a job whose demands it meets.
  ForJob<Limits> limits{};
  ForJob<Cost> cost{};
  // The one that does most of the work. Neither this nor `make` compiles anything.
  ForJob<Program, Runtime> program;
  ForJob<std::unique_ptr<Made>, Runtime> make;
  // Whether the built-in device has its programs for the job. If unset, it has those of each kernel
  // with a cost; all their forms must then be among the jobs in lib/shipping/survey.cpp.
  std::function<bool(const Job&)> is_shipped{};

  [[nodiscard]] bool has_programs_on(const Device& device, const Job& job) const {
    return device.has_compiler || (is_shipped ? is_shipped(job) : static_cast<bool>(cost));
  }
};

inline constexpr auto kNeverShipped = [](const auto& /*job*/) { return false; };

template <class Job, class Made = Launcher>
struct Table {
  const char* operation;
  std::vector<Variant> variants;                // The first is the textbook baseline.
  std::vector<KernelEntry<Job, Made>> kernels;  // Of equal costs, the earlier wins.
  // Names, with no spaces, the jobs that share their tuning, such as "mean-256-across".
  std::string (*job_class)(const Job&);
  Demands (*demands)(const Job&) = [](const Job&) { return Demands{}; };
};

// For KernelEntry::make, where a launcher's constructor takes just its arguments.
template <class Made, class Job>
std::unique_ptr<Launcher> make(const Runtime& runtime, const Job& job, const Settings& settings) {
  return std::make_unique<Made>(runtime, job, settings);
}

}  // namespace clsift::core
