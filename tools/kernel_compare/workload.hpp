// One job of one operation: its data, how to run it, and how to tell a right result.
#pragma once

#include <clsift/buffer.hpp>
#include <clsift/plan.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "kernel_compare/bench.hpp"
#include "kernel_compare/hard/batches.hpp"
#include "kernel_compare/host_array.hpp"
#include "kernel_compare/signature.hpp"

namespace clsift::compare {

// In the order of the workload's inputs and outputs.
struct Buffers {
  std::vector<Mem> inputs{};
  std::vector<Mem> outputs{};
  Mem workspace{};
};

// A variant, compiled for a workload.
struct Launcher {
  std::string variant{};
  std::uint64_t workspace_bytes{};
  std::function<void(const Buffers&)> enqueue{};
  std::string job_class{};
  std::string kernel{};
  std::string doubt{};  // What may explain a wrong result.
};

// The bit patterns of some elements of an output, wherever that lies.
using Fetch = std::function<std::vector<std::uint64_t>(std::size_t output,
                                                       const std::vector<std::int64_t>& offsets)>;

struct Check {
  std::int64_t checked{};
  std::string fault{};    // The first difference from the reference; empty if there is none.
  std::int64_t row = -1;  // Where that is, if it is in one row or query.
};

class Workload {
 public:
  virtual ~Workload() = default;

  std::vector<HostArray> inputs;  // The first is the data.
  std::vector<Layout> outputs;
  int axis = 0;
  std::vector<int> axes;  // Where a row lies along several.
  double items = 0;
  const char* unit = "values";
  // Each input meets each other, so that any variant may be slow.
  bool is_quadratic = false;
  // An output is a list that may end before its buffer does.
  bool leaves_gaps = false;
  // Of a batch of hard inputs: so many rows at the start differ, and none may go unchecked.
  std::int64_t hard_rows = 0;
  // The next check is of such a kernel, whose mean may be a plain sum and division.
  bool checks_users_kernel = false;

  // What any variant must read and write.
  [[nodiscard]] double bytes() const;
  // For a message.
  [[nodiscard]] std::string output_name(std::size_t output) const;

  // A plan's; or on the built-in device one that makes whole calls, while the workload lives.
  [[nodiscard]] Launcher launcher(Bench& bench, const std::string& variant) const;
  [[nodiscard]] virtual Launcher plan(Bench& bench, const std::string& variant) const = 0;
  // From host memory to host memory.
  virtual Report call(const Context& context, const std::string& variant,
                      const std::vector<View>& results) const = 0;
  // May keep what the reference gave, for the next variant.
  virtual Check check(const Fetch& fetch) = 0;
  // About 1 / `divisor` of the work, on the same memory; null if the job cannot be cut.
  [[nodiscard]] virtual std::unique_ptr<Workload> slice(std::int64_t divisor) const = 0;
  [[nodiscard]] virtual std::vector<HardSet> hard_sets() const = 0;
  // Throws Status::unsupported where a user's kernel cannot do the job.
  [[nodiscard]] virtual UserSignature user_signature() const;
  // The same job with the edge reflect, if it is a filter with another; else null.
  [[nodiscard]] virtual std::unique_ptr<Workload> reflecting() const { return nullptr; }

 protected:
  // The rows to check: the hard ones, or else `sampled`.
  [[nodiscard]] std::vector<std::int64_t> rows_to_check(std::int64_t count,
                                                        std::vector<std::int64_t> sampled) const;

  // The hard rows of an operation that puts values in order, `reach` of them at a time. They lie
  // along one axis, even if the job's have several.
  [[nodiscard]] HardSet signal_set(std::int64_t reach, decltype(HardSet::job) job) const;

  // The data with fewer rows, as a workload of type `Self`.
  template <class Self, class... Options>
  [[nodiscard]] std::unique_ptr<Workload> fewer_rows(std::int64_t divisor,
                                                     const Options&... options) const {
    const int dimension = longest_other_dimension();
    if (dimension < 0) return nullptr;
    return std::make_unique<Self>(shortened(inputs[0], dimension, divisor), options...);
  }

  static HostArray shortened(const HostArray& array, int dimension, std::int64_t divisor);

 private:
  [[nodiscard]] int longest_other_dimension() const;
};

// The name under which the job is tuned.
std::string job_class_of(const Plan& plan);

// Wraps any operation's plan; `enqueue` gets the plan, the queue and the buffers.
template <class OperationPlan, class Enqueue>
Launcher launcher_of(const Bench& bench, const OperationPlan& plan, Enqueue enqueue) {
  return {std::string(plan.variant()), plan.workspace_bytes(),
          [plan, enqueue, queue = bench.context().queue()](const Buffers& buffers) {
            enqueue(plan, queue, buffers);
          },
          job_class_of(plan), std::string(plan.kernel())};
}

template <class Options>
Options with_variant(Options options, const std::string& variant) {
  options.variant = variant;
  return options;
}

template <class Options>
Options with_axis(Options options, int axis) {
  options.axis = axis;
  if constexpr (requires { options.axes.clear(); }) options.axes.clear();
  return options;
}

// Elements of one output that must have exactly these bit patterns.
struct ExactValues {
  std::size_t output{};
  std::vector<std::int64_t> offsets{};
  std::vector<std::uint64_t> bits{};
};

// An element for a message, such as "the result of row 3", and its row.
struct Element {
  std::string name;
  std::int64_t row = -1;
};

// `element` gets the values in which it is, and its index in them.
Check check_exactly(const std::vector<ExactValues>& expected, const std::vector<Layout>& outputs,
                    const Fetch& fetch,
                    const std::function<Element(const ExactValues&, std::size_t)>& element);

// For an element that two launches left with different bits.
std::string unsteady_fault(const Workload& workload, std::size_t output, std::int64_t element,
                           std::uint64_t first, std::uint64_t second);

}  // namespace clsift::compare
