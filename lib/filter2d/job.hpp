// Checks the arguments of filter2d, and turns them into a job.
#pragma once

#include "filter/job.hpp"

namespace clsift::core::shared {
#include "filter2d/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::filter2d {

enum { kInput, kOutput, kGaps };

// The window along one axis, as in filter::SlidingJob.
struct AxisWindow {
  std::int64_t window = 1;
  std::int64_t lead = 0;
  std::int64_t before = 0;
};

// Its rows run down the images, along y. Their last batch dimension is x, along which the input's
// memory runs, if along either.
struct Job : JobBase, WindowRules {
  static constexpr Roles kRoles = filter::Job::kRoles;

  AxisWindow y{};
  AxisWindow x{};
  // For a window of one row or column. Then the layouts are this job's.
  std::optional<filter::Job> as_filter{};

  [[nodiscard]] const Rows& input() const { return *layouts[kInput]; }
  [[nodiscard]] const Rows& output() const { return *layouts[kOutput]; }
  [[nodiscard]] std::int64_t area() const { return y.window * x.window; }
  // Of a complete window.
  [[nodiscard]] KeptRanks ranks() const { return kept_ranks(statistic, area(), output().dtype); }
  // Whether a window with a result can hold fewer values than that.
  [[nodiscard]] bool has_gaps() const;
  [[nodiscard]] shared::Sliding2d for_kernel() const;
};

// Dense in the input's order.
clsift_layout output_layout(const clsift_layout& input, const clsift_filter2d_options& options);

Job make_job(const CallersLayouts& given, const clsift_filter2d_options& options);

}  // namespace clsift::core::filter2d
