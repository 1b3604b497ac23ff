// Checks a filter's arguments, and turns them into a job.
#pragma once

#include "filter/ranges.hpp"
#include "filter/sliding.hpp"

namespace clsift::core::filter {

// A sliding job, with outputs before and after its own that repeat its first and its last.
struct Job : JobBase {
  static constexpr Role kRoles[] = {reads_samples("input", Cut::with_halo),
                                    writes_samples("output", Cut::by_rows)};

  SlidingJob options{};  // Without its rows.
  std::int64_t held_before = 0;
  std::int64_t held_after = 0;
  bool ratio = false;
  std::optional<Ranges> ranges{};

  [[nodiscard]] const Rows& input() const { return *layouts[kInput]; }
  [[nodiscard]] const Rows& output() const { return *layouts[kOutput]; }
  // Whether an output needs the sample that it belongs to.
  [[nodiscard]] bool needs_samples() const {
    return options.residual || ratio || options.need() == kStanding;
  }
  [[nodiscard]] bool leaves_samples_out() const { return ranges && ranges->leave_samples_out(); }
  // With its rows, less the held outputs.
  [[nodiscard]] SlidingJob sliding() const;
  // The sample that output 0 belongs to.
  [[nodiscard]] std::int64_t first_sample() const {
    return options.before - options.lead - held_before;
  }
  // Makes its input start with this sample of the whole rows, and its output with this window.
  void start_at(std::int64_t sample, std::int64_t output);
};

// With an output that is dense in the input's order.
Job dense_job(const clsift_layout& input, const clsift_filter_options& options);

// The layout of that output.
clsift_layout output_layout(const Job& job, int axis);

Job make_job(const CallersLayouts& given, clsift_filter_options options);

}  // namespace clsift::core::filter
