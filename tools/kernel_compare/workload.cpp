#include "kernel_compare/workload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/handles.hpp"

namespace clsift::compare {

double Workload::bytes() const {
  std::size_t total = 0;
  for (const HostArray& input : inputs) total += input.layout.bytes();
  for (const Layout& output : outputs) total += leaves_gaps ? 0 : output.bytes();
  return static_cast<double>(total);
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
  const auto longest = std::max_element(shape.begin(), shape.end());
  return *longest < 2 ? -1 : static_cast<int>(longest - shape.begin());
}

std::string job_class_of(const Plan& plan) { return plan.get()->plan.job_class; }

Check check_exactly(const std::vector<ExactValues>& expected, const std::vector<Layout>& outputs,
                    const Fetch& fetch) {
  Check check = {.checked = static_cast<std::int64_t>(expected[0].offsets.size())};
  for (const ExactValues& values : expected) {
    const auto found = fetch(values.output, values.offsets);
    const auto [wrong, right] = std::mismatch(found.begin(), found.end(), values.bits.begin());
    if (wrong == found.end()) continue;
    const DType dtype = outputs[values.output].dtype();
    check.fault = fmt::format("element {} of output {} is {}; the reference has {}",
                              values.offsets[wrong - found.begin()], values.output,
                              value_of(*wrong, dtype), value_of(*right, dtype));
    break;
  }
  return check;
}

}  // namespace clsift::compare
