// One contender on one workload: compiles it, checks it and times it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kernel_compare/bench.hpp"
#include "kernel_compare/contenders.hpp"
#include "kernel_compare/results.hpp"
#include "kernel_compare/user_kernel.hpp"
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
  // Whether it is right so far. One of the library's stops once they have taken it some time.
  [[nodiscard]] bool wants_hard_inputs() const;
  void check_hard(const HardBatch& batch);
  void compile_hard(const HardBatch& batch);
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
  Launcher plan(const Workload& workload, const std::string& variant);
  // Nothing if the variant cannot do so small a job.
  std::optional<Launcher> plan_hard(const Workload& job);
  Check try_hard(Workload& job);
  bool only_reflects(const Workload& job);
  // The fault in a block of an output whose fingerprints differ.
  std::string unsteady_block(std::size_t output, std::int64_t block);
  // False if the job cannot be cut.
  bool move_to_slice(std::int64_t divisor);
  Storage output_buffer(std::size_t output);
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
  std::optional<UserKernel> user_kernel_;
  Launcher launcher_;
  double seconds_an_item_ = 0;
  double hard_seconds_ = 0;
  int launches_ = 1;  // In one repeat.
  std::vector<double> seconds_;
};

}  // namespace clsift::compare
