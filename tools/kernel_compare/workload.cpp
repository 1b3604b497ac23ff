#include "kernel_compare/workload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "api/handles.hpp"
#include "io/array.hpp"
#include "kernel_compare/sample.hpp"
#include "reference/whole_rows.hpp"

namespace clsift::compare {

Launcher Workload::launcher(Bench& bench, const std::string& variant) const {
  if (!bench.is_builtin()) return plan(bench, variant);
  const auto call_into = [this, &bench, variant](const Buffers& buffers) {
    std::vector<View> views;
    views.reserve(outputs.size());
    for (const Layout& output : outputs)
      views.emplace_back(Storage::address_of(buffers.outputs[views.size()]), output);
    return call(bench.context(), variant, views);
  };
  Buffers first;
  for (const Layout& output : outputs)
    first.outputs.push_back(bench.scratch(kFirstOutputSlot + first.outputs.size(), output.bytes()));
  const Report report = call_into(first);
  return {.variant = std::string(report.variant),
          .enqueue = call_into,
          .kernel = std::string(report.kernel)};
}

double Workload::bytes() const {
  std::size_t total = 0;
  for (const HostArray& input : inputs) total += input.layout.bytes();
  for (const Layout& output : outputs) total += leaves_gaps ? 0 : output.bytes();
  return static_cast<double>(total);
}

std::string Workload::output_name(std::size_t output) const {
  return outputs.size() == 1 ? "the output" : fmt::format("output {}", output);
}

std::vector<std::int64_t> Workload::rows_to_check(std::int64_t count,
                                                  std::vector<std::int64_t> sampled) const {
  const std::int64_t hard = std::min(count, hard_rows);
  return hard_rows > 0 ? sample(hard, hard) : std::move(sampled);
}

HardSet Workload::signal_set(std::int64_t reach, decltype(HardSet::job) job) const {
  Layout layout = inputs[0].layout;
  if (!axes.empty()) {
    const reference::WholeRows rows(layout, axes);
    layout = Layout(layout.dtype(), {rows.count(), rows.length()});
  }
  const int along = axes.empty() ? axis : 1;
  return {layout, along, hard_signals(layout.dtype(), layout.shape()[along], reach),
          std::move(job)};
}

UserSignature Workload::user_signature() const {
  throw Error(Status::unsupported, "this operation has no signature for a kernel of your own");
}

HostArray Workload::shortened(const HostArray& array, int dimension, std::int64_t divisor) {
  return array.cut(dimension, (array.layout.shape()[dimension] + divisor - 1) / divisor);
}

int Workload::longest_other_dimension() const {
  Extents shape = inputs[0].layout.shape();
  shape[axis] = 0;
  for (const int other : axes) shape[other] = 0;
  const auto longest = std::max_element(shape.begin(), shape.end());
  return *longest < 2 ? -1 : static_cast<int>(longest - shape.begin());
}

std::string job_class_of(const Plan& plan) { return plan.get()->plan.job_class; }

Check check_exactly(const std::vector<ExactValues>& expected, const std::vector<Layout>& outputs,
                    const Fetch& fetch,
                    const std::function<Element(const ExactValues&, std::size_t)>& element) {
  const auto checked = std::ssize(expected[0].offsets);
  for (const ExactValues& values : expected) {
    const auto found = fetch(values.output, values.offsets);
    const auto [wrong, right] = std::mismatch(found.begin(), found.end(), values.bits.begin());
    if (wrong == found.end()) continue;
    const auto text = [&](std::uint64_t bits) {
      return io::visit_dtype(outputs[values.output].dtype(), [&]<class T>(T value) {
        std::memcpy(&value, &bits, sizeof value);
        return fmt::to_string(+value);
      });
    };
    const Element place = element(values, wrong - found.begin());
    return {checked,
            fmt::format("{} is {}; the reference has {}", place.name, text(*wrong), text(*right)),
            place.row};
  }
  return {checked};
}

std::string unsteady_fault(const Workload& workload, std::size_t output, std::int64_t element,
                           std::uint64_t first, std::uint64_t second) {
  const auto all_of = [&](std::uint64_t byte) {
    return byte * 0x0101010101010101U >> (64 - 8 * size_of(workload.outputs[output].dtype()));
  };
  const bool is_unwritten = first == all_of(kOtherPoison) && second == all_of(kPoison);
  return fmt::format("element {}{} {}", element,
                     workload.outputs.size() > 1 ? " of " + workload.output_name(output) : "",
                     is_unwritten ? "was never written"
                                  : "differs between two launches, so it depends on what the "
                                    "output held before, or work-items race for it");
}

}  // namespace clsift::compare
