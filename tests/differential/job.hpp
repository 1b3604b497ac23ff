// One job of the differential run: its target, its own random numbers, and the line that names it.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "support/call.hpp"
#include "support/targets.hpp"
#include "support/text.hpp"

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

class Job {
 public:
  // `name` starts its line, and `rerun` ends it.
  Job(const Target& on, std::uint64_t seed, Tally& counts, std::string name, std::string rerun);

  const Target& target;
  Random random;

  // For one call, by any of these routes.
  [[nodiscard]] Caller caller(std::initializer_list<Route> routes = {Route::host, Route::limited,
                                                                     Route::plan});
  [[nodiscard]] ScopedTuning tune(const std::string& operation, const TuningValues& values);

  [[nodiscard]] std::string line() const;

 private:
  Tally& tally_;
  std::string name_;
  std::string tuning_;
  std::string call_;
  std::string rerun_;
};

// True of a CPU that poses as one, too.
bool runs_gpu_kernels(const Target& target);

}  // namespace clsift::test
