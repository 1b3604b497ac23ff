// The chain of outliers. Its steps are what the public plans of filter, stats and detect launch.
#include <algorithm>
#include <cmath>

#include "filter/left_out.hpp"
#include "outliers/operation.hpp"
#include "outliers/step_level.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core::outliers {
namespace {

constexpr std::int64_t kGroupsPerUnit = 4;
constexpr int kWidestExponent = 126;  // Of a float32 that stays finite and normal when rounded.

detect::Job search_job(const Job& job) {
  detect::Job search{{{job.residuals()}}, Output::hits};
  search.layouts[detect::kOutput] = job.layouts[kHits];
  if (job.side != CLSIFT_SIDE_BELOW) search.layouts[detect::kAbove] = job.row_values();
  if (job.side != CLSIFT_SIDE_ABOVE) search.layouts[detect::kBelow] = job.row_values();
  search.is_two_sided = job.side != CLSIFT_SIDE_ABOVE;
  return search;
}

// Every number is above -infinity, or below +infinity.
detect::Job count_job(const Job& job) {
  detect::Job count{{{job.residuals()}}, Output::count, {-HUGE_VAL, HUGE_VAL}, true};
  count.layouts[detect::kOutput] = job.layouts[kCounts];
  return count;
}

shared::Test test_of(const Job& job) {
  const int exponent =
      job.sigma > 0 && job.residuals().dtype == DType::float32 ? std::ilogb(job.sigma) : 0;
  const int shift = exponent - std::clamp(exponent, -kWidestExponent, kWidestExponent);
  return {bits_in(job.baseline().output().dtype, std::ldexp(job.sigma, -shift)), shift, job.side,
          job.noise, job.whole_baseline.first_sample()};
}

class OutliersLauncher : public detect::HitLauncher {
 public:
  OutliersLauncher(const Runtime& runtime, const Steps& steps, const Job& job)
      : job_(job),
        residual_rows_(job.residuals()),
        test_(test_of(job)),
        subtract_(job.kernel(runtime, "outliers/differences.cl", "subtract")),
        set_thresholds_(job.kernel(runtime, "outliers/thresholds.cl", "set_thresholds")),
        mark_hits_(job.kernel(runtime, "outliers/marks.cl", "mark_hits")),
        finish_hits_(job.kernel(runtime, "outliers/thresholds.cl", "finish_hits")),
        finish_groups_(std::min(ceil_div(rows_or_none(kHits).count(), finish_hits_.group_size),
                                runtime.device().compute_units * kGroupsPerUnit)) {
    make_steps(runtime, steps);
    const std::int64_t bytes = residual_rows_.bytes();
    // The differences are done with before there are residuals or baselines.
    const std::int64_t first_bytes = std::max(bytes, job.differences().bytes());
    residuals_ = workspace_.add(has_residuals() ? first_bytes : 0);
    baselines_ = workspace_.add(!has_residuals() ? first_bytes : job.keeps_baseline() ? bytes : 0);
    differences_ = has_residuals() ? residuals_ : baselines_;
    window_mads_ = workspace_.add(job.by_window() ? bytes : 0);
    // A MAD's second result is its median.
    levels_ = workspace_.add(2 * job.row_values().bytes());
    medians_ = levels_ + job.row_values().bytes();
    for (std::int64_t* part : {&step_levels_, &difference_mads_, &above_, &below_})
      *part = workspace_.add(job.row_values().bytes());
    std::int64_t most_bytes = 0;
    for (const Launcher* step : std::initializer_list<const Launcher*>{
             baseline_.get(), window_mad_.get(), of_rows_.get(), step_level_.get(),
             difference_mad_.get(), count_.get(), search_.get()}) {
      if (step != nullptr) most_bytes = std::max(most_bytes, step->workspace().bytes());
    }
    for (const EndLauncher& end : ends_) most_bytes = std::max(most_bytes, end.workspace_bytes());
    scratch_ = workspace_.add(most_bytes);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    if (difference_mad_) {
      subtract_neighbours(chain, buffers, workspace, shared::LESS_NEIGHBOUR);
      reduce(chain, *difference_mad_, workspace, differences_, difference_mads_);
    }
    subtract_neighbours(chain, buffers, workspace, shared::DISTANCE_TO_NEIGHBOUR);
    reduce(chain, *step_level_, workspace, differences_, step_levels_);
    filter(chain, buffers, workspace);
    if (count_)
      count_->enqueue(chain, {workspace + residuals_, {}, {}, buffers[kCounts]},
                      workspace + scratch_);
    if (job_.by_window()) {
      test_by_window(chain, buffers, workspace);
    } else {
      test_by_row(chain, buffers, workspace);
    }
    if (!search_) return;
    search_->enqueue(chain, search_buffers(buffers, workspace), workspace + scratch_);
    finish_hits(chain, buffers, workspace, 0);
  }

  void list_hits(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                 std::int64_t listed) const override {
    search_->list_hits(chain, search_buffers(buffers, workspace), workspace + scratch_, listed);
    finish_hits(chain, buffers, workspace, listed);
  }

 private:
  void make_steps(const Runtime& runtime, const Steps& steps) {
    baseline_ = filter::make_launcher(runtime, steps.baseline, job_.baseline());
    if (steps.window_mads)
      window_mad_ = filter::make_launcher(runtime, *steps.window_mads, job_.window_mads());
    if (steps.of_rows) {
      const auto kind = job_.noise == CLSIFT_NOISE_RESIDUAL ? CLSIFT_MAD : CLSIFT_MEDIAN;
      stats::Job of_rows = job_.statistic_of(residual_rows_, kind);
      of_rows.keeps_all_results = true;
      of_rows_ = steps.of_rows->make(runtime, of_rows);
    }
    step_level_ = make_step_level(runtime, steps.of_differences, job_);
    if (job_.noise == CLSIFT_NOISE_DIFFERENCE || job_.has(kDifferenceScales))
      difference_mad_ =
          steps.of_differences.make(runtime, job_.statistic_of(job_.differences(), CLSIFT_MAD));
    for (const End& end : steps.ends) ends_.emplace_back(runtime, end, job_, test_);
    if (job_.whole_baseline.leaves_samples_out()) blanker_.emplace(runtime, job_.input().dtype);
    if (steps.count) count_ = steps.count->make(runtime, count_job(job_));
    if (steps.search) search_ = steps.search->make(runtime, search_job(job_));
  }

  [[nodiscard]] bool has_residuals() const { return !job_.by_window() || search_ || count_; }

  [[nodiscard]] Buffers search_buffers(const Buffers& buffers, DeviceMem workspace) const {
    return {workspace + residuals_, workspace + above_, workspace + below_, buffers[kHits],
            buffers[kTotal]};
  }

  [[nodiscard]] Rows rows_or_none(int array) const {
    return job_.layouts[array].value_or(Rows::dense(DType::float32, 0, 1));
  }

  // From one part of the workspace to another that has a value for each row.
  void reduce(Chain& chain, const Launcher& step, DeviceMem workspace, std::int64_t values,
              std::int64_t results) const {
    step.enqueue(chain, {workspace + values, workspace + results}, workspace + scratch_);
  }

  void subtract_neighbours(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                           std::int32_t what) const {
    const Rows rows = job_.differences();
    sweep(chain, subtract_, rows, what, buffers[kInput], job_.input(), std::int64_t{1}, DeviceMem{},
          workspace + differences_, rows);
    if (!blanker_) return;
    // A difference counts only if neither of its samples is left out.
    for (const std::int64_t entry : {std::int64_t{0}, std::int64_t{sizeof(shared::RangeEntry)}})
      blanker_->enqueue(chain, buffers[kRanges] + entry, workspace + differences_, rows);
  }

  void filter(Chain& chain, const Buffers& buffers, DeviceMem workspace) const {
    const auto into = [&](const Launcher& step, std::int64_t part) {
      step.enqueue(chain, {buffers[kInput], workspace + part, {}, buffers[kRanges]},
                   workspace + scratch_);
    };
    into(*baseline_, job_.keeps_baseline() ? baselines_ : residuals_);
    if (window_mad_) into(*window_mad_, window_mads_);
    if (job_.keeps_baseline() && (!job_.by_window() || count_)) {
      sweep(chain, subtract_, residual_rows_, std::int32_t{shared::LESS_BASELINE}, buffers[kInput],
            job_.input(), test_.first_sample, workspace + baselines_, workspace + residuals_,
            residual_rows_);
    }
  }

  void test_by_row(Chain& chain, const Buffers& buffers, DeviceMem workspace) const {
    reduce(chain, *of_rows_, workspace, residuals_,
           job_.noise == CLSIFT_NOISE_RESIDUAL ? levels_ : medians_);
    set_thresholds(chain, buffers, workspace);
    for (const EndLauncher& end : ends_) {
      end.enqueue(chain,
                  {buffers[kInput], buffers[kRanges], workspace + residuals_, workspace + medians_,
                   workspace + above_, workspace + below_},
                  workspace + scratch_);
    }
    if (job_.has(kMask) || job_.has(kCleaned)) mark_hits(chain, buffers, workspace);
  }

  void test_by_window(Chain& chain, const Buffers& buffers, DeviceMem workspace) const {
    mark_hits(chain, buffers, workspace);
    if (of_rows_) reduce(chain, *of_rows_, workspace, window_mads_, levels_);
    if (search_ || job_.has(kCenters) || job_.has(kScales) || job_.has(kDifferenceScales))
      set_thresholds(chain, buffers, workspace);
  }

  void set_thresholds(Chain& chain, const Buffers& buffers, DeviceMem workspace) const {
    const std::int64_t rows = job_.input().count();
    chain.launch(set_thresholds_, ceil_div(rows, set_thresholds_.group_size), rows, test_,
                 workspace + medians_, workspace + levels_, workspace + step_levels_,
                 workspace + difference_mads_, workspace + above_, workspace + below_,
                 buffers[kCenters], rows_or_none(kCenters), buffers[kScales], rows_or_none(kScales),
                 buffers[kDifferenceScales], rows_or_none(kDifferenceScales));
  }

  void mark_hits(Chain& chain, const Buffers& buffers, DeviceMem workspace) const {
    const std::int32_t keeps_scales = job_.has(kScores) || job_.has(kScales) ? 1 : 0;
    sweep(chain, mark_hits_, job_.input(), test_, buffers[kInput], job_.input(),
          workspace + baselines_, has_residuals() ? workspace + residuals_ : DeviceMem{},
          workspace + window_mads_, residual_rows_, keeps_scales, workspace + step_levels_,
          workspace + above_, workspace + below_, buffers[kMask], rows_or_none(kMask),
          buffers[kCleaned], rows_or_none(kCleaned));
    if (blanker_ && job_.has(kCleaned))
      blanker_->enqueue(chain, buffers[kRanges], buffers[kCleaned], *job_.layouts[kCleaned]);
  }

  void finish_hits(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                   std::int64_t listed) const {
    if (!job_.has(kScores) && !job_.has(kDeviations) && test_.first_sample == 0) return;
    chain.launch(finish_hits_, finish_groups_, test_, buffers[kHits], *job_.layouts[kHits],
                 buffers[kTotal], listed, workspace + residuals_, workspace + window_mads_,
                 residual_rows_, workspace + medians_, workspace + levels_, buffers[kScores],
                 rows_or_none(kScores), buffers[kDeviations], rows_or_none(kDeviations));
  }

  Job job_;
  Rows residual_rows_;
  shared::Test test_;
  Kernel subtract_;
  Kernel set_thresholds_;
  Kernel mark_hits_;
  Kernel finish_hits_;
  std::int64_t finish_groups_;
  std::unique_ptr<Launcher> baseline_;
  std::unique_ptr<Launcher> window_mad_;
  // The median of the residuals, with their MAD if that counts; or of the windows' noise levels.
  std::unique_ptr<Launcher> of_rows_;
  std::unique_ptr<Launcher> step_level_;
  std::unique_ptr<Launcher> difference_mad_;
  std::vector<EndLauncher> ends_;
  std::optional<filter::Blanker> blanker_;
  std::unique_ptr<Launcher> count_;
  std::unique_ptr<detect::HitLauncher> search_;

  // Offsets in the workspace.
  std::int64_t residuals_ = 0;
  std::int64_t baselines_ = 0;
  std::int64_t differences_ = 0;
  std::int64_t window_mads_ = 0;
  std::int64_t medians_ = 0;
  std::int64_t levels_ = 0;
  std::int64_t step_levels_ = 0;
  std::int64_t difference_mads_ = 0;
  std::int64_t above_ = 0;
  std::int64_t below_ = 0;
  std::int64_t scratch_ = 0;  // The steps run one after the other, so they share it.
};

}  // namespace

Steps choose_steps(const Runtime& runtime, const Job& job, Use use) {
  const auto statistics_of = [&](const Rows& rows) {
    return choose(runtime, stats::table(), job.statistic_of(rows, CLSIFT_MEDIAN), "auto", use);
  };
  Steps steps{filter::choose_kernels(runtime, job.baseline().sliding(), job.variant, use),
              statistics_of(job.differences())};
  if (job.by_window()) {
    steps.window_mads =
        filter::choose_kernels(runtime, job.window_mads().sliding(), job.variant, use);
  } else {
    steps.ends = choose_ends(runtime, job);
  }
  if (!job.by_window() || job.has(kScales)) steps.of_rows = statistics_of(job.residuals());
  if (job.has(kCounts)) steps.count = choose(runtime, detect::table(), count_job(job), "auto", use);
  if (job.has(kHits)) steps.search = choose(runtime, detect::table(), search_job(job), "auto", use);
  return steps;
}

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Steps& steps,
                                        const Job& job) {
  return std::make_unique<OutliersLauncher>(runtime, steps, job);
}

}  // namespace clsift::core::outliers
