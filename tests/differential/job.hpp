// One job of the differential run: its target, its own random numbers, and the line that names it.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "support/array.hpp"
#include "support/targets.hpp"
#include "text.hpp"

namespace clsift::test {

using TuningValues = std::vector<std::pair<std::string, std::string>>;

// A variant, and the tuning that picks one of its kernels.
struct Kernel {
  std::string variant;
  TuningValues tuning{};
};

// The variants of both filters.
inline const Kernel kGeneral{"general"};
inline const Kernel kNetwork{"network"};
inline const Kernel kInsertion{"insertion"};

// What the jobs of one operation did on one target.
struct Tally {
  std::int64_t jobs = 0;
  std::int64_t host_calls = 0;
  std::int64_t in_pieces = 0;
  std::int64_t refused_at_first = 0;  // For their memory limit, which was then raised.
  std::int64_t plans = 0;
};

class Job {
 public:
  // `name` starts its line, and `rerun` ends it.
  Job(const Target& on, std::uint64_t seed, Tally& counts, std::string name, std::string rerun);

  const Target& target;
  const Context& context;
  Random random;
  Tally& tally;

  // Each replaces its own part of the line.
  void describe_options(std::string text);
  void describe_call(std::string text);
  [[nodiscard]] ScopedTuning tune(const std::string& operation, const TuningValues& values);

  [[nodiscard]] std::string line() const;

 private:
  std::string name_;
  std::string options_;
  std::string tuning_;
  std::string call_;
  std::string rerun_;
};

// True of a CPU that poses as one, too.
bool runs_gpu_kernels(const Target& target);

}  // namespace clsift::test
