#include "filter/variants.hpp"

namespace clsift::core {
namespace {

// A wider core of float64 overflows a GPU's registers, and takes very long to compile.
constexpr std::int64_t kWidestDoubleNetwork = 96;

// Such as "mean-256-across": what is kept, the window rounded up, and which way the signals lie.
std::string job_class(const SlidingJob& job) {
  const KeptRanks ranks = job.kept_ranks(job.window).value_or(KeptRanks{});
  return concat(ranks.last - ranks.first > 1 ? "mean-" : "rank-", ceil_power_of_two(job.window),
                job.input.interleaved() ? "-across" : "-along",
                job.output.dtype == DType::float64 ? "-float64" : "");
}

std::vector<std::string_view> preferred(const Device& device, const SlidingJob& job) {
  const bool is_double = job.output.dtype == DType::float64;
  if (!device.vector_cpu && is_double && job.window > kWidestDoubleNetwork) return {"general"};
  return {"network", "general"};
}

}  // namespace

const Operation<SlidingJob, FilterBuffers>& filter_operation() {
  static const Operation<SlidingJob, FilterBuffers> operation{"filter",
                                                              {
                                                                  insertion_variant(),
                                                                  network_variant(),
                                                                  general_variant(),
                                                              },
                                                              job_class,
                                                              preferred};
  return operation;
}

}  // namespace clsift::core
