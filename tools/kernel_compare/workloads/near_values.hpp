// Elements of the first output that must be within the contract's accuracy of the reference.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "kernel_compare/workload.hpp"
#include "reference/statistic.hpp"

namespace clsift::compare {

struct Place {
  std::int64_t row{};
  std::int64_t position{};
  std::int64_t offset{};  // In the output.
  std::size_t plane{};
};

class NearValues {
 public:
  std::vector<Place> places;

  // Repeats the places, which are those of the first quantile, in the planes of the others.
  void add_planes(std::size_t planes, const Layout& output);
  // Runs `expected_at` for each place, on many threads.
  void compute(const std::function<reference::Expected(const Place&)>& expected_at);
  [[nodiscard]] Check check(DType dtype, const Fetch& fetch, bool allows_plain_means) const;

 private:
  std::vector<reference::Expected> values_;
};

// An operation that makes one such output from one input.
template <class Options, class OperationPlan, auto on_host>
class OneToOneWorkload : public Workload {
 public:
  OneToOneWorkload(const HostArray& input, const Layout& output, Options options)
      : options_(std::move(options)) {
    inputs = {input};
    outputs = {output};
  }

  Launcher plan(Bench& bench, const std::string& variant) const override {
    const OperationPlan plan(bench.context(), inputs[0].layout, outputs[0],
                             with_variant(options_, variant));
    return launcher_of(bench, plan, [](const auto& launched, auto queue, const Buffers& buffers) {
      launched.enqueue(queue, buffers.inputs[0], buffers.outputs[0], buffers.workspace);
    });
  }

  Report call(const Context& context, const std::string& variant,
              const std::vector<View>& results) const override {
    return on_host(context, inputs[0].view(), results[0], with_variant(options_, variant));
  }

  Check check(const Fetch& fetch) override {
    if (expected_.places.empty()) run_reference();
    return expected_.check(outputs[0].dtype(), fetch, checks_users_kernel);
  }

 protected:
  // Chooses the places to check, and computes their values.
  virtual void run_reference() = 0;

  Options options_;
  NearValues expected_;
};

}  // namespace clsift::compare
