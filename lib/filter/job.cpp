#include "filter/job.hpp"

#include <algorithm>

#include "runtime/arrays/layouts.hpp"

namespace clsift::core::filter {
namespace {

shared::Statistic window_statistic(const clsift_filter_options& options) {
  const clsift_statistic& given = options.statistic;
  if (given.kind == CLSIFT_MAD) reject("statistic is the MAD, which only stats computes");
  shared::Statistic statistic = checked_statistic(given, options.nan);
  statistic.least_count = std::max<std::int64_t>(options.min_count, 1);
  if (given.kind != CLSIFT_RANK_MEAN) return statistic;
  if (given.first_rank < 0 || given.first_rank > given.last_rank ||
      given.last_rank >= options.window) {
    reject("ranks are ", given.first_rank, "-", given.last_rank, "; in a window of ",
           options.window, " they must be in order, and within 0-", options.window - 1);
  }
  statistic.first_rank = given.first_rank;
  statistic.kept_ranks = given.last_rank - given.first_rank + 1;
  statistic.least_count = options.window;
  return statistic;
}

std::int64_t checked_before(const clsift_filter_options& options) {
  check_enum("alignment", options.alignment, CLSIFT_ALIGN_CENTERED, CLSIFT_ALIGN_BEFORE);
  if (options.alignment != CLSIFT_ALIGN_BEFORE) {
    if (options.before != 0) {
      reject("before is ", options.before, ", but it needs the alignment CLSIFT_ALIGN_BEFORE");
    }
    return options.alignment == CLSIFT_ALIGN_TRAILING ? options.window - 1 : options.window / 2;
  }
  if (options.before < 0 || options.before >= options.window) {
    reject("before is ", options.before, "; in a window of ", options.window, " it must be 0 to ",
           options.window - 1);
  }
  return options.before;
}

SlidingJob checked_options(const clsift_filter_options& options) {
  if (options.window < 1 || options.window > CLSIFT_MAX_WINDOW) {
    reject("window is ", options.window, "; it must be 1 to ", CLSIFT_MAX_WINDOW);
  }
  if (options.min_count < 0 || options.min_count > options.window) {
    reject("min_count is ", options.min_count, "; it must be 0 to the window, ", options.window);
  }
  check_enum("edge", options.edge, CLSIFT_EDGE_DEFAULT, CLSIFT_EDGE_HOLD);
  SlidingJob job;
  job.window = options.window;
  job.statistic = window_statistic(options);
  job.lead = job.before = checked_before(options);
  job.edge = options.edge;
  if (job.edge == CLSIFT_EDGE_DEFAULT) {
    job.edge =
        options.alignment == CLSIFT_ALIGN_TRAILING ? CLSIFT_EDGE_SHRINK : CLSIFT_EDGE_REFLECT;
  }
  job.fill = options.fill;
  job.residual = options.residual != 0;
  return job;
}

}  // namespace

SlidingJob Job::sliding() const {
  SlidingJob job = options;
  job.input = input();
  job.output = output().with_length(output().length - held_before - held_after);
  return job;
}

Job dense_job(const clsift_layout& input, const clsift_filter_options& options) {
  Job job;
  SlidingJob& sliding = job.options = checked_options(options);
  const Rows signals = rows_along("input", input, options.axis);
  std::int64_t length = signals.length;
  if (sliding.edge == CLSIFT_EDGE_VALID || sliding.edge == CLSIFT_EDGE_HOLD) {
    if (sliding.window > length) {
      reject("window is ", sliding.window, ", longer than the signal of ", length,
             " samples; the edge ", sliding.edge == CLSIFT_EDGE_VALID ? "valid" : "hold",
             " needs a complete window");
    }
    if (sliding.edge == CLSIFT_EDGE_VALID) {
      length -= sliding.window - 1;
    } else {
      job.held_before = sliding.before;
      job.held_after = sliding.window - 1 - sliding.before;
    }
    sliding.lead = 0;
    sliding.edge = CLSIFT_EDGE_NEAREST;  // No window reaches it.
  }
  job.layouts = {signals,
                 signals.with_length(length).with_dtype(working_type(signals.dtype)).packed()};
  job.variant = text_of(options.variant);
  return job;
}

Job make_job(const CallersLayouts& given, const clsift_filter_options& options) {
  Job job = dense_job(required("input", given[kInput]), options);
  const Rows output =
      rows_shaped_as("output", required("output", given[kOutput]), options.axis, job.output());
  job.layouts[kOutput] = of_dtype("output", output, job.output().dtype);
  return job;
}

}  // namespace clsift::core::filter
