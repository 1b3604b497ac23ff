#include "outliers/launcher.hpp"

#include <algorithm>
#include <cmath>

#include "detect/variants.hpp"
#include "filter/launcher.hpp"
#include "stats/variants.hpp"

namespace clsift::core {
namespace {

constexpr std::int64_t kGroupsPerUnit = 4;
constexpr int kWidestExponent = 126;  // Of a float32 that stays finite and normal when rounded.

DetectJob search_job(const OutliersJob& job) {
  DetectJob search{.input = job.residuals(), .output = Output::hits, .result = job.hits};
  if (job.side != CLSIFT_SIDE_BELOW) search.above = numbered_in_order(job.residuals());
  if (job.side != CLSIFT_SIDE_ABOVE) search.below = numbered_in_order(job.residuals());
  return search;
}

Rows rows_or_none(const std::optional<Rows>& rows) {
  return rows.value_or(Rows::dense(DType::float32, 0, 1));
}

}  // namespace

StatsJob median_job(const OutliersJob& job) {
  return {job.residuals(), numbered_in_order(job.residuals()), {.omits_nan = 1}};
}

OutliersLauncher::OutliersLauncher(Runtime& runtime, const OutliersJob& job,
                                   const FilterVariant& filter, const StatsVariant& stats)
    : job_(job) {
  const StatsJob median = median_job(job);
  StatsJob mad = median;
  mad.statistic.kind = RowStatistic::Kind::mad;
  const DetectJob search = search_job(job);
  filter_ = make_filter_launcher(runtime, filter, job.baseline);
  median_ = stats_operation().make(runtime, stats, median);
  mad_ = stats_operation().make(runtime, stats, mad);
  detect_ =
      detect_operation().make(runtime, detect_operation().choose(runtime, search, "auto"), search);

  const Device& device = runtime.device();
  const std::int64_t group_size = device.group_size(64);
  const Program program(runtime, "outliers/outliers.cl",
                        median.key_defines(1).set("GROUP_SIZE", group_size));
  set_thresholds_ = program.kernel("set_thresholds", group_size);
  finish_hits_ = program.kernel("finish_hits", group_size);
  finish_groups_ =
      std::min(ceil_div(job.hits.count(), group_size), device.compute_units * kGroupsPerUnit);

  residuals_ = workspace_.add(job.residuals().bytes());
  for (std::int64_t* part : {&medians_, &mads_, &above_, &below_}) {
    *part = workspace_.add(median.output.bytes());
  }
  scratch_ = workspace_.add(std::max({filter_->workspace_bytes(), median_->workspace_bytes(),
                                      mad_->workspace_bytes(), detect_workspace_bound(search)}));
}

void OutliersLauncher::enqueue(Chain& chain, const OutliersBuffers& buffers,
                               DeviceMem workspace) const {
  const DeviceMem residuals = workspace + residuals_;
  const DeviceMem scratch = workspace + scratch_;
  if (job_.residuals().size() > 0) filter_->enqueue(chain, {buffers.input, residuals}, scratch);
  median_->enqueue(chain, {residuals, workspace + medians_}, scratch);
  mad_->enqueue(chain, {residuals, workspace + mads_}, scratch);
  set_thresholds(chain, buffers, workspace);
  list_hits(chain, buffers, workspace, 0);
}

void OutliersLauncher::set_thresholds(Chain& chain, const OutliersBuffers& buffers,
                                      DeviceMem workspace) const {
  const std::int64_t rows = job_.input().count();
  const auto launch = [&](auto sigma, std::int32_t shift) {
    chain.launch(set_thresholds_, ceil_div(rows, set_thresholds_.group_size), rows, sigma, shift,
                 workspace + medians_, workspace + mads_, workspace + above_, workspace + below_,
                 buffers.centers, rows_or_none(job_.centers), buffers.scales,
                 rows_or_none(job_.scales));
  };
  if (job_.residuals().dtype == DType::float64) {
    launch(job_.sigma, 0);
  } else {
    const int exponent = job_.sigma > 0 ? std::ilogb(job_.sigma) : 0;
    const int shift = exponent - std::clamp(exponent, -kWidestExponent, kWidestExponent);
    launch(static_cast<float>(std::ldexp(job_.sigma, -shift)), shift);
  }
}

void OutliersLauncher::list_hits(Chain& chain, const OutliersBuffers& buffers, DeviceMem workspace,
                                 std::int64_t listed) const {
  const DeviceMem residuals = workspace + residuals_;
  detect_->enqueue(
      chain,
      {residuals, workspace + above_, workspace + below_, buffers.hits, buffers.total, listed},
      workspace + scratch_);
  const std::int64_t first_sample = job_.baseline.first_sample();
  if (!job_.scores && first_sample == 0) return;
  chain.launch(finish_hits_, finish_groups_, buffers.hits, job_.hits, buffers.total, listed,
               first_sample, residuals, job_.residuals(), workspace + medians_, workspace + mads_,
               buffers.scores, rows_or_none(job_.scores));
}

}  // namespace clsift::core
