// What a run of kernel-compare found.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kernel_compare/timing.hpp"

namespace clsift::compare {

struct DeviceSummary {
  std::string name{};
  std::string kind{};
  std::string platform{};
  std::string driver{};
  std::uint64_t compute_units{};
  double copy_bytes_per_second{};  // Read plus written; 0 if not measured.
};

// One variant, with one choice of its tuning parameters, on one job.
struct Result {
  std::string variant{};
  std::string settings{};  // From --set, such as "group=32 lanes=8".
  std::vector<std::int64_t> shape{};
  double slice = 1;  // The fraction of the job that ran.
  bool correct{};
  std::int64_t checked{};
  std::string fault{};  // What was wrong.
  bool chosen{};
  double compile_seconds{};
  std::optional<Timing> kernel{};  // A wrong variant has none.
  std::optional<double> total_seconds{};
  double items{};
  double bytes{};  // Of the inputs and outputs.
  std::uint64_t workspace_bytes{};
  std::string kernel_name{};  // Which of the variant's kernels ran.
  bool is_users{};            // From --kernel.

  [[nodiscard]] std::string label() const;
  // These need `kernel`.
  [[nodiscard]] bool has_spread() const { return kernel->repeats > 1; }
  [[nodiscard]] bool is_clearly_behind(const Result& other) const;
  [[nodiscard]] double items_per_second() const { return items / kernel->median; }
  [[nodiscard]] Timing whole_job_time() const { return kernel->scaled(1 / slice); }
};

struct Skipped {
  std::string variant{};  // Empty for the whole job.
  std::string reason{};
  bool failed{};  // It should have run.
  bool is_users{};
};

// One job on one device.
struct Race {
  std::string device{};
  std::string op{};
  std::string job{};        // The command line that repeats it.
  std::string sweep{};      // The command line with its lists, if the job is a point of a sweep.
  std::string point{};      // The job's values from those lists.
  int line{};               // In the file of --jobs.
  std::string job_class{};  // The name under which it is tuned.
  std::string dtype{};
  std::string unit{};      // What an item is, such as "keys".
  std::string textbook{};  // The variant that ratios refer to.
  double copy_bytes_per_second{};
  std::optional<double> transfer_seconds{};  // Plain copies of the inputs and outputs.
  bool fits_cache{};
  std::vector<Result> results{};
  std::vector<Skipped> skipped{};

  // The results that are right, fastest first.
  [[nodiscard]] std::vector<const Result*> ranking() const;
  // What a table's ratios refer to: the textbook variant if it was timed, else the library's
  // slowest. Null if nothing was timed.
  [[nodiscard]] const Result* yardstick() const;
  // How many times as fast as the textbook variant.
  [[nodiscard]] std::optional<double> speedup(const Result& result) const;
  // The result's bytes a second, as a fraction of a copy's.
  [[nodiscard]] std::optional<double> copy_share(const Result& result) const;
  // The time of the variant that `auto` runs, over that of the fastest.
  [[nodiscard]] std::optional<double> auto_over_best() const;
  // One line that names the winner, or says that there is no clear difference, and that places
  // each kernel of the user's.
  [[nodiscard]] std::string verdict() const;
  // No variant is wrong, and none failed.
  [[nodiscard]] bool passed() const;
};

struct Run {
  std::string library_version{};
  std::vector<DeviceSummary> devices{};
  std::vector<Race> races{};

  void append(const Run& other);
  // The races of each sweep on each device; a race outside any sweep stands alone.
  [[nodiscard]] std::vector<std::vector<const Race*>> groups() const;
};

// The labels of the results of `races`, each once, in order of appearance.
std::vector<std::string> labels_of(const std::vector<const Race*>& races);

// Whether the result with that label is of a kernel of the user's.
bool is_users(const std::vector<const Race*>& races, const std::string& label);

// The timed result with that label, or null.
const Result* find_timed(const Race& race, const std::string& label);

}  // namespace clsift::compare
