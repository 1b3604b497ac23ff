// One contender on one workload: compiles it, checks it and times it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kernel_compare/bench.hpp"
#include "kernel_compare/contenders.hpp"
#include "kernel_compare/results.hpp"
#include "kernel_compare/workload.hpp"

namespace clsift::compare {

class Entrant {
 public:
  // Compiles.
  Entrant(Bench& bench, std::shared_ptr<Workload> workload, std::string operation,
          Contender contender);

  Result result;

  [[nodiscard]] const Contender& contender() const { return contender_; }
  [[nodiscard]] const std::string& job_class() const { return launcher_.job_class; }

  // Tries ever larger slices, and stays on one if the whole job would be slow.
  void probe();
  // Launches twice on differently poisoned memory, which also warms up, and checks the results. If
  // that shows it to be slow and `may_slice`, it moves to a slice.
  void check(bool may_slice);
  // One repeat. Gives the seconds that it took in all.
  double time_once();
  // Checks and times the call from host memory to host memory.
  void call_from_host();
  // The same once, only so that its kernels get compiled.
  void compile_host_call();
  // Plain copies of the inputs to the device, and of the outputs back.
  double transfer_seconds();
  // Completes `result`.
  void finish();

 private:
  [[nodiscard]] Launcher plan() const;
  // False if the job cannot be cut.
  bool move_to_slice(std::int64_t divisor);
  Buffers buffers();
  std::vector<View> host_outputs();
  double launch_on_poison(std::uint8_t poison);
  [[nodiscard]] std::vector<std::vector<std::uint64_t>> fingerprints();
  void record(const Check& check, const std::string& where);

  Bench* bench_;
  std::shared_ptr<Workload> whole_;
  std::shared_ptr<Workload> workload_;  // The whole, or a slice.
  std::string operation_;
  Contender contender_;
  Launcher launcher_;
  int launches_ = 1;  // In one repeat.
  std::vector<double> seconds_;
};

}  // namespace clsift::compare
