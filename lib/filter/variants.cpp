#include "filter/variants.hpp"

namespace clsift::core {
namespace {

// Such as "mean-256-across": what is kept, the window rounded up, and which way the signals lie.
std::string job_class(const SlidingJob& job) {
  const KeptRanks ranks = job.kept_ranks(job.window).value_or(KeptRanks{});
  return concat(ranks.last - ranks.first > 1 ? "mean-" : "rank-", ceil_power_of_two(job.window),
                job.input.interleaved() ? "-across" : "-along");
}

std::vector<std::string_view> preferred(const Device&, const SlidingJob&) {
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
