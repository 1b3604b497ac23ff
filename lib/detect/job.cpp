#include "detect/job.hpp"

#include <cmath>

#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/overlap.hpp"
#include "search/results.hpp"

namespace clsift::core {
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

}  // namespace

Rows numbered_in_order(const Rows& rows) {
  Rows numbers = rows.with_length(1);
  numbers.step = 1;
  std::int64_t stride = 1;
  for (int d = rows.batch_dims - 1; d >= 0; --d) {
    numbers.strides[d] = stride;
    stride *= rows.shape[d];
  }
  return numbers;
}

Rows hit_list(const char* name, const clsift_layout& layout) {
  check_layout(name, layout);
  if (layout.ndim != 2 || layout.shape[1] != 2) {
    reject(name, " has the shape ", shape_text(layout), "; a list of hits must be [capacity][2]");
  }
  const Rows rows = rows_along(name, layout, 1);
  require_dtype(name, rows, DType::int64);
  check_distinct_elements(name, rows);
  return rows;
}

DetectJob make_detect_job(const clsift_layout& input, const clsift_layout* above,
                          const clsift_layout* below, const clsift_layout& output,
                          const clsift_detect_options& options) {
  DetectJob job;
  job.input = rows_along("input", input, options.axis);
  job.output = checked_output(options.output);
  job.shared = {shared_threshold("above", options.above), shared_threshold("below", options.below)};
  job.above = row_thresholds("above", above, job.input, job.shared.above.has_value());
  job.below = row_thresholds("below", below, job.input, job.shared.below.has_value());
  if (!job.shared.above && !job.shared.below && !job.has_row_thresholds()) {
    reject("there is no threshold; detect needs above, below or both");
  }
  job.carry = options.carry_flags != 0;
  if (job.carry && job.output != Output::any) {
    reject("carry_flags is set, but the output is ", name_of(job.output),
           "; flags go only with the output any");
  }
  job.assume_finite = options.assume_finite != 0;
  if (job.output == Output::hits) {
    job.result = hit_list("output", output);
  } else {
    job.result = one_value_a_row("output", output, job.input);
    require_dtype("output", job.result, output_dtype(job.output));
    check_distinct_elements("output", job.result);
  }
  return job;
}

}  // namespace clsift::core
