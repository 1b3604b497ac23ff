#include "filter/general/stream.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace clsift::core::filter {
namespace {

KernelStatistic statistic_of(const SlidingJob& job) {
  KernelStatistic statistic{};
  statistic.least_count =
      static_cast<std::uint32_t>(std::clamp<std::int64_t>(job.min_count, 1, job.window + 1));
  statistic.omit_nan = job.omit_nan ? 1 : 0;
  if (job.statistic.kind == CLSIFT_RANK_MEAN) {
    statistic.kind = KernelStatistic::rank_mean;
    statistic.first_rank = static_cast<std::uint32_t>(job.statistic.first_rank);
    statistic.kept_ranks =
        static_cast<std::uint32_t>(job.statistic.last_rank - job.statistic.first_rank + 1);
    statistic.least_count = std::max(statistic.least_count, static_cast<std::uint32_t>(job.window));
  } else {
    statistic.kind = job.statistic.kind == CLSIFT_TRIMMED_MEAN ? KernelStatistic::trimmed_mean
                                                               : KernelStatistic::quantile;
    // The kernels take no -0.
    statistic.proportion = std::bit_cast<std::uint64_t>(std::fabs(job.statistic.fraction));
  }
  return statistic;
}

}  // namespace

Stream::Stream(const SlidingJob& job, std::int64_t stretch_outputs)
    : job_(job), statistic_(statistic_of(job)) {
  stream_.row_stretches = ceil_div(job.output.length, stretch_outputs);
  stream_.stretch_length = ceil_div(job.output.length, stream_.row_stretches) + job.window - 1;
  stream_.length = job.output.count() * stream_.row_stretches * stream_.stretch_length;
  stream_.rows_first = job.input.interleaved() ? 1 : 0;
}

}  // namespace clsift::core::filter
