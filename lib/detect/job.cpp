#include "detect/job.hpp"

#include <cmath>

#include "runtime/arrays/layouts.hpp"
#include "search/results.hpp"

namespace clsift::core::detect {
namespace {

std::optional<Number> shared_threshold(const char* name, const clsift_scalar& scalar) {
  switch (scalar.dtype) {
    case 0: return std::nullopt;
    case CLSIFT_INT64: return scalar.value.int64;
    case CLSIFT_UINT64: return scalar.value.uint64;
    case CLSIFT_FLOAT64:
      if (std::isnan(scalar.value.float64)) {
        reject(name, " is NaN; a threshold must be a number or an infinity");
      }
      return scalar.value.float64;
    default:
      reject(name, " has the dtype ", scalar.dtype,
             "; it must be 0 for none, CLSIFT_FLOAT64, CLSIFT_INT64 or CLSIFT_UINT64");
  }
}

std::optional<Rows> row_thresholds(const char* name, const clsift_layout* layout, const Rows& input,
                                   bool has_shared) {
  if (layout == nullptr) return std::nullopt;
  if (has_shared) {
    reject(name, " is given both as one threshold and as one for each row; give only one of them");
  }
  return one_value_a_row(name, *layout, input);
}

bool needs_lower_limit(const Job& job) {
  if (job.shared.below || job.below()) return true;
  // It takes both limits to say that every integer is a hit.
  const auto is_negative = [](auto threshold) { return static_cast<double>(threshold) < 0; };
  return !is_float(job.input().dtype) &&
         (job.above() || std::visit(is_negative, *job.shared.above));
}

}  // namespace

Rows hit_list(const char* name, const clsift_layout& layout, bool has_events) {
  check_layout(name, layout);
  if (layout.ndim != 2 || layout.shape[1] != (has_events ? 4 : 2)) {
    reject(name, " has the shape ", shape_text(layout), "; a list of ",
           has_events ? "events must be [capacity][4]" : "hits must be [capacity][2]");
  }
  return of_dtype(name, rows_along(name, layout, 1), DType::int64);
}

std::optional<std::int64_t> checked_merge_gap(std::int64_t merge_gap, bool has_events) {
  if (merge_gap < 0) reject("merge_gap", " is ", merge_gap, "; it must be 0 or more");
  if (has_events) return merge_gap;
  if (merge_gap > 0) reject("merge_gap", " is ", merge_gap, ", but it goes only with events");
  return std::nullopt;
}

void require_plannable(std::optional<std::int64_t> merge_gap) {
  if (merge_gap) {
    fail(Status::unsupported,
         "a plan cannot list events, which are joined on the host; plan hits, or make a call on "
         "host memory");
  }
}

Job make_job(const CallersLayouts& given, const clsift_detect_options& options) {
  const Rows input = rows_along("input", required("input", given[kInput]), options.axis);
  const clsift_layout& output = required("output", given[kOutput]);
  Job job{{{input}, text_of(options.variant)}, checked_output(options.output)};
  job.shared = {shared_threshold("above", options.above), shared_threshold("below", options.below)};
  job.layouts[kAbove] = row_thresholds("above", given[kAbove], input, job.shared.above.has_value());
  job.layouts[kBelow] = row_thresholds("below", given[kBelow], input, job.shared.below.has_value());
  if (!job.shared.above && !job.shared.below && !job.has_row_thresholds()) {
    reject_call("there is no threshold; detect needs above, below or both");
  }
  job.carry = options.carry_flags != 0;
  if (job.carry && job.output != Output::any) {
    reject("carry_flags", " is set, but the output is ", name_of(job.output),
           "; flags go only with the output any");
  }
  job.assume_finite = options.assume_finite != 0;
  job.is_two_sided = needs_lower_limit(job);
  job.merge_gap = checked_merge_gap(options.merge_gap, job.output == Output::events);
  if (job.merge_gap) job.output = Output::hits;
  if (job.output == Output::hits) {
    job.layouts[kOutput] = hit_list("output", output, job.merge_gap.has_value());
    job.layouts[kTotal] = kOneTotal;
  } else {
    job.layouts[kOutput] =
        of_dtype("output", one_value_a_row("output", output, input), output_dtype(job.output));
  }
  return job;
}

}  // namespace clsift::core::detect
