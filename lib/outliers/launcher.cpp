// The chain of outliers. Its steps are what the public plans of filter, stats and detect launch.
#include <algorithm>
#include <cmath>

#include "outliers/operation.hpp"

namespace clsift::core::outliers {
namespace {

constexpr std::int64_t kGroupsPerUnit = 4;
constexpr int kWidestExponent = 126;  // Of a float32 that stays finite and normal when rounded.

// One value for each row, at an offset that is its number.
Rows row_values(const Job& job) { return job.residuals().with_length(1).row_by_row(); }

stats::Job median_job(const Job& job) {
  return {{{job.residuals(), row_values(job)}}, checked_statistic({}, CLSIFT_NAN_OMIT)};
}

detect::Job search_job(const Job& job) {
  detect::Job search{{{job.residuals()}}, Output::hits};
  search.layouts[detect::kOutput] = job.hits();
  if (job.side != CLSIFT_SIDE_BELOW) search.layouts[detect::kAbove] = row_values(job);
  if (job.side != CLSIFT_SIDE_ABOVE) search.layouts[detect::kBelow] = row_values(job);
  search.is_two_sided = job.side != CLSIFT_SIDE_ABOVE;
  return search;
}

class OutliersLauncher : public detect::HitLauncher {
 public:
  OutliersLauncher(const Runtime& runtime, const Steps& steps, const Job& job)
      : job_(job),
        residual_rows_(job.residuals()),
        filter_(filter::make_launcher(runtime, steps.filter, job.baseline())),
        detect_(steps.detect.make(runtime, search_job(job))) {
    stats::Job statistic = median_job(job);
    median_ = steps.stats.make(runtime, statistic);
    statistic.statistic.kind = shared::MAD;
    mad_ = steps.stats.make(runtime, statistic);

    const Device& device = runtime.device();
    const std::int64_t group_size = device.group_size(64);
    const Program program(runtime, "outliers/outliers.cl",
                          statistic.defines(1).set("GROUP_SIZE", group_size));
    set_thresholds_ = program.kernel("set_thresholds", group_size);
    finish_hits_ = program.kernel("finish_hits", group_size);
    finish_groups_ =
        std::min(ceil_div(job.hits().count(), group_size), device.compute_units * kGroupsPerUnit);

    residuals_ = workspace_.add(residual_rows_.bytes());
    for (std::int64_t* part : {&medians_, &mads_, &above_, &below_})
      *part = workspace_.add(statistic.output().bytes());
    scratch_ = workspace_.add(std::max({filter_->workspace().bytes(), median_->workspace().bytes(),
                                        mad_->workspace().bytes(), detect_->workspace().bytes()}));
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    const DeviceMem residuals = workspace + residuals_;
    const DeviceMem scratch = workspace + scratch_;
    filter_->enqueue(chain, {buffers[kInput], residuals}, scratch);
    median_->enqueue(chain, {residuals, workspace + medians_}, scratch);
    mad_->enqueue(chain, {residuals, workspace + mads_}, scratch);
    set_thresholds(chain, buffers, workspace);
    detect_->enqueue(chain, search_buffers(buffers, workspace), scratch);
    finish_hits(chain, buffers, workspace, 0);
  }

  void list_hits(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                 std::int64_t listed) const override {
    detect_->list_hits(chain, search_buffers(buffers, workspace), workspace + scratch_, listed);
    finish_hits(chain, buffers, workspace, listed);
  }

 private:
  [[nodiscard]] Buffers search_buffers(const Buffers& buffers, DeviceMem workspace) const {
    return {workspace + residuals_, workspace + above_, workspace + below_, buffers[kHits],
            buffers[kTotal]};
  }

  [[nodiscard]] Rows rows_or_none(int array) const {
    return job_.layouts[array].value_or(Rows::dense(DType::float32, 0, 1));
  }

  void set_thresholds(Chain& chain, const Buffers& buffers, DeviceMem workspace) const {
    const std::int64_t rows = job_.input().count();
    const auto launch = [&](auto sigma, std::int32_t shift) {
      chain.launch(set_thresholds_, ceil_div(rows, set_thresholds_.group_size), rows, sigma, shift,
                   workspace + medians_, workspace + mads_, workspace + above_, workspace + below_,
                   buffers[kCenters], rows_or_none(kCenters), buffers[kScales],
                   rows_or_none(kScales));
    };
    if (residual_rows_.dtype == DType::float64) return launch(job_.sigma, 0);
    const int exponent = job_.sigma > 0 ? std::ilogb(job_.sigma) : 0;
    const int shift = exponent - std::clamp(exponent, -kWidestExponent, kWidestExponent);
    launch(static_cast<float>(std::ldexp(job_.sigma, -shift)), shift);
  }

  void finish_hits(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                   std::int64_t listed) const {
    const std::int64_t first_sample = job_.whole_baseline.first_sample();
    if (!job_.layouts[kScores] && first_sample == 0) return;
    chain.launch(finish_hits_, finish_groups_, buffers[kHits], job_.hits(), buffers[kTotal], listed,
                 first_sample, workspace + residuals_, residual_rows_, workspace + medians_,
                 workspace + mads_, buffers[kScores], rows_or_none(kScores));
  }

  Job job_;
  Rows residual_rows_;
  std::unique_ptr<Launcher> filter_;
  std::unique_ptr<Launcher> median_;
  std::unique_ptr<Launcher> mad_;
  std::unique_ptr<detect::HitLauncher> detect_;
  Kernel set_thresholds_;
  Kernel finish_hits_;
  std::int64_t finish_groups_;

  // Offsets in the workspace.
  std::int64_t residuals_ = 0;
  std::int64_t medians_ = 0;
  std::int64_t mads_ = 0;
  std::int64_t above_ = 0;
  std::int64_t below_ = 0;
  std::int64_t scratch_ = 0;  // The steps run one after the other, so they share it.
};

}  // namespace

Steps choose_steps(const Runtime& runtime, const Job& job, Use use) {
  return {filter::choose_kernels(runtime, job.baseline().sliding(), job.variant, use),
          choose(runtime, stats::table(), median_job(job), "auto", use),
          choose(runtime, detect::table(), search_job(job), "auto", use)};
}

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Steps& steps,
                                        const Job& job) {
  return std::make_unique<OutliersLauncher>(runtime, steps, job);
}

}  // namespace clsift::core::outliers
