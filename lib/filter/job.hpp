// Checks a filter's arguments, and turns them into a job.
#pragma once

#include <string>

#include "filter/sliding.hpp"

namespace clsift::core {

// A sliding job, with outputs before and after its own that repeat its first and its last.
struct FilterJob {
  SlidingJob sliding;
  std::int64_t held_before = 0;
  std::int64_t held_after = 0;
  Rows output;  // All of them.

  // Puts the job on other rows, and keeps `sliding.output` in step with `output`.
  void set_rows(const Rows& new_input, const Rows& new_output);
  // The sample that output 0 belongs to.
  [[nodiscard]] std::int64_t first_sample() const {
    return sliding.before - sliding.lead - held_before;
  }
};

// Without `output`, the job gets one that is dense in the input's order.
FilterJob filter_job(const clsift_layout& input, const clsift_layout* output,
                     const clsift_filter_options& options);

}  // namespace clsift::core
