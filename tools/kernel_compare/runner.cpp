#include "kernel_compare/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "io/memory.hpp"
#include "kernel_compare/commands.hpp"
#include "kernel_compare/race.hpp"
#include "kernel_compare/suite.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "options/common.hpp"
#include "runtime/device/discovery.hpp"
#include "runtime/environment.hpp"
#include "runtime/runtime.hpp"
#include "terminal/progress_bar.hpp"

namespace clsift::compare {
namespace {

using options::Arguments;

struct Task {
  Job job;
  std::size_t device;
};

// The device that --device or CLSIFT_DEVICE names, or else all that can be used.
std::vector<std::size_t> device_numbers(const Arguments& arguments,
                                        const std::vector<DeviceInfo>& all) {
  const std::string selector = arguments.text_or("--device", core::environment("CLSIFT_DEVICE"));
  cl_device_id best = core::choose_device(selector).id;
  std::vector<std::size_t> numbers;
  for (std::size_t number = 0; number < all.size(); ++number) {
    // A user's kernel needs a compiler.
    const bool is_wanted = all[number].id != nullptr || !arguments.has("--kernel");
    if (all[number].id == best || (selector.empty() && is_wanted && all[number].problem.empty()))
      numbers.push_back(number);
  }
  return numbers;
}

// One device after the other.
std::vector<Task> tasks_of(const Arguments& arguments, const std::vector<DeviceInfo>& all) {
  std::vector<Task> tasks;
  if (job_flags(arguments.command).empty() && !arguments.has("--jobs")) {
    for (const std::size_t device : device_numbers(arguments, all)) {
      for (const Job& job : built_in_jobs(arguments, all[device])) tasks.push_back({job, device});
    }
    return tasks;
  }
  for (const Job& job : given_jobs(arguments)) {
    for (const std::size_t device : device_numbers(job.arguments, all))
      tasks.push_back({job, device});
  }
  std::stable_sort(tasks.begin(), tasks.end(),
                   [](const Task& a, const Task& b) { return a.device < b.device; });
  return tasks;
}

// Two cards of one model must not share their results, so the later ones get their numbers.
std::string unique_name(const std::vector<DeviceInfo>& all, std::size_t number) {
  for (std::size_t other = 0; other < number; ++other) {
    if (all[other].name == all[number].name) return fmt::format("{} #{}", all[number].name, number);
  }
  return all[number].name;
}

void warn_of_absences(const Race& race) {
  for (const Skipped& skipped : race.skipped) {
    // The table has the rest of a compiler's log.
    if (skipped.is_users)
      fmt::print(stderr, "kernel-compare: warning: {} did not run in {}: {}\n", skipped.variant,
                 race.job, skipped.reason.substr(0, skipped.reason.find('\n')));
  }
}

class Runner {
 public:
  Outcome outcome = {{std::string(version())}};

  void run(const Task& task, const std::vector<DeviceInfo>& all, bool may_throw) {
    const Arguments& arguments = task.job.arguments;
    const std::string name = unique_name(all, task.device);
    if (outcome.run.devices.empty() || outcome.run.devices.back().name != name) {
      close_bench();
      const DeviceInfo& device = all[task.device];
      outcome.run.devices.push_back({name, core::kind_name(static_cast<int>(device.kind)),
                                     device.platform, device.driver_version, device.compute_units});
    }
    Race race = empty_race(task.job, name);
    try {
      const auto contenders = contenders_of(arguments);
      const RaceOptions options = race_options(arguments);
      const ContextOptions limits = options::context_options(arguments);
      const std::shared_ptr<Workload> workload = load_workload(arguments, generator_);
      if (limits.threads != threads_) close_bench();
      threads_ = limits.threads;
      if (!bench_) bench_ = std::make_unique<Bench>(std::to_string(task.device), limits.threads);
      outcome.run.devices.back().compute_units = bench_->device().compute_units;
      runtime_of(bench_->context()).set_max_memory(static_cast<std::int64_t>(limits.max_memory));
      race = run_race(*bench_, task.job, workload, contenders, options);
      race.device = name;
    } catch (const std::exception& error) {
      const bool is_wrong = options::exit_status(error) == 2;
      if (is_wrong && may_throw) throw;
      outcome.had_wrong_job = outcome.had_wrong_job || is_wrong;
      race.skipped.push_back({"", error.what(), true});
    }
    double& copy_rate = outcome.run.devices.back().copy_bytes_per_second;
    copy_rate = std::max(copy_rate, race.copy_bytes_per_second);
    // A failed launch can leave a context unusable.
    if (std::any_of(race.skipped.begin(), race.skipped.end(), [](auto& s) { return s.failed; })) {
      close_bench();
    }
    outcome.run.races.push_back(race);
  }

  void close_bench() {
    if (bench_) print_warnings(bench_->context());
    bench_.reset();
  }

 private:
  Generator generator_;
  std::unique_ptr<Bench> bench_;
  std::uint64_t threads_ = 0;  // That it was made with.
};

}  // namespace

Outcome run_jobs(const Arguments& arguments, const RaceListener& listener) {
  const std::vector<DeviceInfo> all = devices();
  const std::vector<Task> tasks = tasks_of(arguments, all);
  Runner runner;
  terminal::ProgressBar bar("");
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    const Task& task = tasks[i];
    bar.set_label(fmt::format("job {} of {}: {}", i + 1, tasks.size(), task.job.arguments.command));
    bar.update(static_cast<double>(i) / static_cast<double>(tasks.size()));
    runner.run(task, all, i == 0 && !arguments.has("--jobs"));
    bar.hide();
    warn_of_absences(runner.outcome.run.races.back());
    const Task* next = i + 1 < tasks.size() ? &tasks[i + 1] : nullptr;
    const bool sweep_goes_on = next != nullptr && next->device == task.device &&
                               next->job.sweep == task.job.sweep && next->job.line == task.job.line;
    listener(runner.outcome.run, !task.job.sweep.empty() && !sweep_goes_on);
  }
  runner.close_bench();
  return runner.outcome;
}

void print_warnings(const Context& context) {
  for (const std::string& warning : context.warnings()) {
    fmt::print(stderr, "kernel-compare: warning: {}\n", warning);
  }
}

}  // namespace clsift::compare
