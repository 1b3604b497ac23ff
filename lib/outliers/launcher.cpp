// The chain of outliers. Its steps are what the public plans of filter, stats and detect launch.
#include <algorithm>
#include <cmath>

#include "outliers/operation.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core::outliers {
namespace {

constexpr std::int64_t kGroupsPerUnit = 4;
constexpr int kWidestExponent = 126;  // Of a float32 that stays finite and normal when rounded.

// One value for each row, at an offset that is its number.
Rows row_values(const Job& job) { return job.residuals().with_length(1).row_by_row(); }

Rows differences(const Job& job) {
  return job.residuals().with_length(std::max<std::int64_t>(job.input().length - 1, 0)).packed();
}

stats::Job statistic_job(const Job& job, const Rows& rows, clsift_statistic_kind kind) {
  return {{{rows, row_values(job)}}, checked_statistic({kind, 0, 0, 0}, CLSIFT_NAN_OMIT)};
}

detect::Job search_job(const Job& job) {
  detect::Job search{{{job.residuals()}}, Output::hits};
  search.layouts[detect::kOutput] = job.layouts[kHits];
  if (job.side != CLSIFT_SIDE_BELOW) search.layouts[detect::kAbove] = row_values(job);
  if (job.side != CLSIFT_SIDE_ABOVE) search.layouts[detect::kBelow] = row_values(job);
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
      : job_(job), residual_rows_(job.residuals()), test_(test_of(job)) {
    make_steps(runtime, steps);
    const Device& device = runtime.device();
    const std::int64_t group_size = sweep_group_size(device);
    const Program program(runtime, "outliers/outliers.cl",
                          type_defines(job.input().dtype).set("GROUP_SIZE", group_size));
    subtract_ = program.kernel("subtract", group_size);
    set_thresholds_ = program.kernel("set_thresholds", group_size);
    mark_hits_ = program.kernel("mark_hits", group_size);
    finish_hits_ = program.kernel("finish_hits", group_size);
    finish_groups_ = std::min(ceil_div(rows_or_none(kHits).count(), group_size),
                              device.compute_units * kGroupsPerUnit);

    const std::int64_t bytes = residual_rows_.bytes();
    // The differences are done with before there are residuals.
    residuals_ = workspace_.add(
        std::max(has_residuals() ? bytes : 0, difference_mad_ ? differences(job).bytes() : 0));
    baselines_ = workspace_.add(job.keeps_baseline() ? bytes : 0);
    window_mads_ = workspace_.add(job.by_window() ? bytes : 0);
    for (std::int64_t* part : {&medians_, &mads_, &difference_mads_, &above_, &below_})
      *part = workspace_.add(row_values(job).bytes());
    std::int64_t most_bytes = 0;
    for (const Launcher* step : std::initializer_list<const Launcher*>{
             baseline_.get(), window_mad_.get(), median_.get(), mad_.get(), difference_mad_.get(),
             count_.get(), search_.get()}) {
      if (step != nullptr) most_bytes = std::max(most_bytes, step->workspace().bytes());
    }
    scratch_ = workspace_.add(most_bytes);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    if (difference_mad_) {
      sweep(chain, subtract_, differences(job_), buffers[kInput], job_.input(), std::int64_t{1},
            DeviceMem{}, workspace + residuals_, differences(job_));
      difference_mad_->enqueue(chain, {workspace + residuals_, workspace + difference_mads_},
                               workspace + scratch_);
    }
    filter(chain, buffers, workspace);
    if (count_)
      count_->enqueue(chain, {workspace + residuals_, {}, {}, buffers[kCounts]},
                      workspace + scratch_);
    set_thresholds(chain, buffers, workspace);
    if (job_.by_window() || job_.has(kMask) || job_.has(kCleaned))
      mark_hits(chain, buffers, workspace);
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
    if (steps.of_rows)
      median_ = steps.of_rows->make(runtime, statistic_job(job_, residual_rows_, CLSIFT_MEDIAN));
    if (job_.noise == CLSIFT_NOISE_RESIDUAL)
      mad_ = steps.of_rows->make(runtime, statistic_job(job_, residual_rows_, CLSIFT_MAD));
    if (steps.of_differences)
      difference_mad_ =
          steps.of_differences->make(runtime, statistic_job(job_, differences(job_), CLSIFT_MAD));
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

  // Those from which each row's s comes.
  [[nodiscard]] std::int64_t noise_mads() const {
    return job_.noise == CLSIFT_NOISE_DIFFERENCE ? difference_mads_ : mads_;
  }

  void filter(Chain& chain, const Buffers& buffers, DeviceMem workspace) const {
    const auto into = [&](const Launcher& step, std::int64_t part) {
      step.enqueue(chain, {buffers[kInput], workspace + part, {}, buffers[kRanges]},
                   workspace + scratch_);
    };
    into(*baseline_, job_.keeps_baseline() ? baselines_ : residuals_);
    if (window_mad_) into(*window_mad_, window_mads_);
    if (job_.keeps_baseline() && (!job_.by_window() || count_)) {
      sweep(chain, subtract_, residual_rows_, buffers[kInput], job_.input(), test_.first_sample,
            workspace + baselines_, workspace + residuals_, residual_rows_);
    }
  }

  void set_thresholds(Chain& chain, const Buffers& buffers, DeviceMem workspace) const {
    const auto of_rows = [&](const Launcher* step, std::int64_t values, std::int64_t results) {
      if (step != nullptr) {
        step->enqueue(chain, {workspace + values, workspace + results}, workspace + scratch_);
      } else {
        chain.fill(workspace + results, row_values(job_).bytes() / 4, std::uint32_t{0});
      }
    };
    of_rows(job_.by_window() ? nullptr : median_.get(), residuals_, medians_);
    if (job_.by_window()) of_rows(median_.get(), window_mads_, mads_);
    if (mad_) of_rows(mad_.get(), residuals_, mads_);
    const std::int64_t rows = job_.input().count();
    chain.launch(set_thresholds_, ceil_div(rows, set_thresholds_.group_size), rows, test_,
                 workspace + medians_, workspace + noise_mads(), workspace + difference_mads_,
                 workspace + above_, workspace + below_, buffers[kCenters], rows_or_none(kCenters),
                 buffers[kScales], rows_or_none(kScales), buffers[kDifferenceScales],
                 rows_or_none(kDifferenceScales));
  }

  void mark_hits(Chain& chain, const Buffers& buffers, DeviceMem workspace) const {
    sweep(chain, mark_hits_, job_.input(), test_, buffers[kInput], job_.input(),
          workspace + baselines_, has_residuals() ? workspace + residuals_ : DeviceMem{},
          workspace + window_mads_, residual_rows_, workspace + above_, workspace + below_,
          buffers[kMask], rows_or_none(kMask), buffers[kCleaned], rows_or_none(kCleaned));
  }

  void finish_hits(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                   std::int64_t listed) const {
    if (!job_.has(kScores) && !job_.has(kDeviations) && test_.first_sample == 0) return;
    chain.launch(finish_hits_, finish_groups_, test_, buffers[kHits], *job_.layouts[kHits],
                 buffers[kTotal], listed, workspace + residuals_, workspace + window_mads_,
                 residual_rows_, workspace + medians_, workspace + noise_mads(), buffers[kScores],
                 rows_or_none(kScores), buffers[kDeviations], rows_or_none(kDeviations));
  }

  Job job_;
  Rows residual_rows_;
  shared::Test test_;
  std::unique_ptr<Launcher> baseline_;
  std::unique_ptr<Launcher> window_mad_;
  std::unique_ptr<Launcher> median_;  // Of the residuals, or of the windows' MADs.
  std::unique_ptr<Launcher> mad_;
  std::unique_ptr<Launcher> difference_mad_;
  std::unique_ptr<Launcher> count_;
  std::unique_ptr<detect::HitLauncher> search_;
  Kernel subtract_;
  Kernel set_thresholds_;
  Kernel mark_hits_;
  Kernel finish_hits_;
  std::int64_t finish_groups_;

  // Offsets in the workspace.
  std::int64_t residuals_ = 0;
  std::int64_t baselines_ = 0;
  std::int64_t window_mads_ = 0;
  std::int64_t medians_ = 0;
  std::int64_t mads_ = 0;
  std::int64_t difference_mads_ = 0;
  std::int64_t above_ = 0;
  std::int64_t below_ = 0;
  std::int64_t scratch_ = 0;  // The steps run one after the other, so they share it.
};

}  // namespace

Steps choose_steps(const Runtime& runtime, const Job& job, Use use) {
  const auto statistics_of = [&](const Rows& rows) {
    return choose(runtime, stats::table(), statistic_job(job, rows, CLSIFT_MEDIAN), "auto", use);
  };
  Steps steps{filter::choose_kernels(runtime, job.baseline().sliding(), job.variant, use)};
  if (job.by_window())
    steps.window_mads =
        filter::choose_kernels(runtime, job.window_mads().sliding(), job.variant, use);
  if (!job.by_window() || job.has(kScales)) steps.of_rows = statistics_of(job.residuals());
  if (job.noise == CLSIFT_NOISE_DIFFERENCE || job.has(kDifferenceScales))
    steps.of_differences = statistics_of(differences(job));
  if (job.has(kCounts)) steps.count = choose(runtime, detect::table(), count_job(job), "auto", use);
  if (job.has(kHits)) steps.search = choose(runtime, detect::table(), search_job(job), "auto", use);
  return steps;
}

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Steps& steps,
                                        const Job& job) {
  return std::make_unique<OutliersLauncher>(runtime, steps, job);
}

}  // namespace clsift::core::outliers
