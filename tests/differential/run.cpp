#include "run.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <optional>
#include <stdexcept>

#include "last_words.hpp"
#include "runtime/environment.hpp"

namespace clsift::test {
namespace {

using Clock = std::chrono::steady_clock;

// Enough to repay the compiling.
constexpr std::uint64_t kJobsOfRandomSet = 100;

std::optional<std::uint64_t> number_from(const char* variable) {
  const char* text = std::getenv(variable);
  if (text == nullptr || *text == '\0') return std::nullopt;
  const char* end = text + std::strlen(text);
  std::uint64_t number = 0;
  const auto [stop, error] = std::from_chars(text, end, number);
  if (stop != end || error != std::errc{}) {
    throw std::invalid_argument(text_of(variable, " is \"", text, "\"; it must be a whole number"));
  }
  return number;
}

std::uint64_t mixed(std::uint64_t seed, std::uint64_t number) {
  return Random(Random(seed).bits() + number).bits();
}

// The jobs of one operation on one target. The fixed ones have the first numbers.
class Run {
 public:
  Run(const std::string& operation, const Target& target, const std::vector<Batch>& fixed,
      const std::function<JobSet(Random&)>& draw_set)
      : operation_(operation), target_(target), draw_set_(draw_set) {
    const On other_targets = runs_gpu_kernels(target) ? On::cpu : On::gpu;
    for (const Batch& batch : fixed) {
      if (batch.targets != other_targets) fixed_.insert(fixed_.end(), batch.jobs, &batch.set);
    }
  }

  void run_job(std::uint64_t number) {
    Job job(target_, mixed(seed_ + (runs_gpu_kernels(target_) ? 1U << 31 : 0), number), tally_,
            text_of(operation_, " job ", number), rerun_command(number));
    INFO(job.line());
    try {
      set_of(number)(job);
      ++tally_.jobs;
    } catch (const std::exception& error) {
      if (!needs_missing_float64(error)) FAIL_CHECK(std::string(error.what()));
    }
  }

  void run_all(std::chrono::seconds extra_time) {
    const Clock::time_point start = Clock::now();
    const auto every =
        std::max<std::uint64_t>(number_from("CLSIFT_DIFFERENTIAL_EVERY").value_or(1), 1);
    std::uint64_t number = 0;
    for (; number < fixed_.size(); number += every) run_job(number);
    // Or else the draws have stopped reaching what they are for.
    CHECK(tally_.plans > 0);
    CHECK(tally_.in_pieces > 0);
    CHECK(2 * tally_.refused_at_first < tally_.host_calls);

    const Clock::time_point end = Clock::now() + extra_time;
    while (Clock::now() < end) run_job(number++);

    std::cout << operation_ << " on " << target_.name << ", seed " << seed_ << ": " << tally_.jobs
              << " jobs in " << (Clock::now() - start) / std::chrono::seconds(1) << " s; "
              << tally_.plans << " plans, " << tally_.host_calls << " host calls, "
              << tally_.in_pieces << " in pieces, " << tally_.refused_at_first
              << " refused at first" << std::endl;
  }

 private:
  [[nodiscard]] JobSet set_of(std::uint64_t number) const {
    if (number < fixed_.size()) return *fixed_[number];
    Random random(mixed(~seed_, (number - fixed_.size()) / kJobsOfRandomSet));
    return draw_set_(random);
  }

  [[nodiscard]] std::string rerun_command(std::uint64_t number) const {
    const char* real = runs_gpu_kernels(target_) ? "gpu" : "cpu";
    return text_of("CLSIFT_TEST_TARGETS=", target_.emulation.empty() ? real : "emulated",
                   " CLSIFT_DIFFERENTIAL_SEED=", seed_, " CLSIFT_DIFFERENTIAL_JOB=", number,
                   " test_differential --test-case=", operation_);
  }

  [[nodiscard]] bool needs_missing_float64(const std::exception& error) const {
    return std::strstr(error.what(), "float64") != nullptr &&
           skips_type(target_.context, DType::float64);
  }

  const std::string& operation_;
  const Target& target_;
  const std::function<JobSet(Random&)>& draw_set_;
  std::vector<const JobSet*> fixed_;  // One for each job.
  std::uint64_t seed_ = number_from("CLSIFT_DIFFERENTIAL_SEED").value_or(0);
  Tally tally_;
};

}  // namespace

void run_jobs(const std::string& operation, const std::vector<Batch>& fixed,
              const std::function<JobSet(Random&)>& draw_set) {
  on_each_target([&](const Target& target) {
    // A CPU takes minutes to compile so many of a GPU's programs, so here it poses only when asked.
    if (!target.emulation.empty() && core::environment("CLSIFT_TEST_TARGETS").empty()) return;
    const LastWords last_words;
    Run run(operation, target, fixed, draw_set);
    if (const auto only = number_from("CLSIFT_DIFFERENTIAL_JOB")) return run.run_job(*only);
    run.run_all(std::chrono::seconds(number_from("CLSIFT_DIFFERENTIAL_SECONDS").value_or(0)));
  });
}

}  // namespace clsift::test
