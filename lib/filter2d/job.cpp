#include "filter2d/job.hpp"

#include <algorithm>
#include <bit>
#include <clsift/filter.hpp>
#include <cmath>

#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/planes.hpp"

namespace clsift::core::filter2d {
namespace {

static_assert(shared::LONGEST_SIDE == CLSIFT_MAX_WINDOW_SIDE);

using Axes = std::array<int, 2>;

// The options, checked against the input. Each pair is in the caller's order.
struct Request {
  Axes axes{};
  std::array<AxisWindow, 2> windows{};
  WindowRules rules{};
  clsift_layout output{};
};

bool has_one_axis(const clsift_filter2d_options& options) {
  return options.window[0] == 1 || options.window[1] == 1;
}

void check_window(const clsift_filter2d_options& options) {
  const auto [least, most] = std::minmax(options.window[0], options.window[1]);
  if (least >= 1 && most <= (has_one_axis(options) ? CLSIFT_MAX_WINDOW : CLSIFT_MAX_WINDOW_SIDE))
    return;
  reject("window", " is ", sides_text(options.window), "; each side must be 1 to ",
         CLSIFT_MAX_WINDOW_SIDE, ", or to ", CLSIFT_MAX_WINDOW, " if the other is 1");
}

Axes checked_axes(const clsift_layout& input, const std::int32_t* given) {
  check_layout("input", input);
  const int ndim = input.ndim;
  if (ndim < 2) {
    reject("input", " has ", ndim, ndim == 1 ? " dimension" : " dimensions",
           "; filter2d needs at least two, and filter takes one");
  }
  Axes axes = given != nullptr ? Axes{given[0], given[1]} : Axes{-2, -1};
  const std::string text = concat(" are ", axes[0], " and ", axes[1]);
  for (int& axis : axes) {
    if (axis < -ndim || axis >= ndim)
      reject("axes", text, ", but input has ", ndim, " dimensions; each must be ", -ndim, " to ",
             ndim - 1);
    axis = (axis + ndim) % ndim;
  }
  if (axes[0] == axes[1]) reject("axes", text, ", which is the same axis twice; they must differ");
  return axes;
}

void check_rank(const clsift_statistic& given) {
  const char* const allowed = "; filter2d takes the median, a quantile or one rank";
  const Estimator& estimator = estimator_of(given);
  if (estimator.need == kQuantile) return;
  if (given.kind != CLSIFT_RANK_MEAN) reject("statistic", " is ", estimator.name, allowed);
  if (given.first_rank != given.last_rank)
    reject("ranks", " are ", given.first_rank, "-", given.last_rank, ", a range", allowed);
}

// With no window or axis yet.
clsift_filter_options as_filter_options(const clsift_filter2d_options& options) {
  clsift_filter_options along{};
  along.statistic = options.statistic;
  along.edge = options.edge;
  along.variant = options.variant;
  detail::copy_window_rules(options, along);
  return along;
}

// The place of `axis` among the batch dimensions of the rows along `other`.
int batch_index(int axis, int other) { return axis < other ? axis : axis - 1; }

Request checked_request(const clsift_layout& input, const clsift_filter2d_options& options) {
  check_window(options);
  check_rank(options.statistic);
  if (options.edge == CLSIFT_EDGE_HOLD) reject("edge", " is hold, which filter2d doesn't take");
  Request request{
      .axes = checked_axes(input, options.axes),
      .rules = checked_rules(as_filter_options(options), options.window[0] * options.window[1])};
  std::array before{default_before(options.window[0]), default_before(options.window[1])};
  if (options.before != nullptr) before = {options.before[0], options.before[1]};
  const std::array sizes{input.shape[request.axes[0]], input.shape[request.axes[1]]};
  check_placing(options.window, before, sizes, options.edge);
  const bool is_valid = options.edge == CLSIFT_EDGE_VALID;
  clsift_layout shrunk = input;
  for (const int side : {0, 1}) {
    const std::int64_t window = options.window[side];
    request.windows.at(side) = {window, is_valid ? 0 : before.at(side), before.at(side)};
    if (is_valid) shrunk.shape[request.axes.at(side)] -= window - 1;
  }
  const Rows rows = rows_along("input", shrunk, -1);
  request.output = layout_of(rows.with_dtype(working_type(rows.dtype)).packed(), -1);
  return request;
}

filter::Job job_of_one_axis(const CallersLayouts& given, const clsift_filter2d_options& options,
                            const Request& request) {
  const int side = options.window[0] > 1 ? 0 : 1;
  clsift_filter_options along = as_filter_options(options);
  along.window = options.window[side];
  along.axis = request.axes.at(side);
  along.alignment = CLSIFT_ALIGN_BEFORE;
  along.before = request.windows.at(side).before;
  return filter::make_job(given, along);
}

// From the rows along y.
Rows as_images(Rows rows, const Axes& axes) {
  const int x = batch_index(axes[1], axes[0]);
  for (BatchExtents* extents : {&rows.shape, &rows.strides})
    std::rotate(extents->begin() + x, extents->begin() + x + 1, extents->begin() + rows.batch_dims);
  return rows;
}

std::int64_t exact_share(const shared::Statistic& statistic) {
  const double share = std::ldexp(std::bit_cast<double>(statistic.proportion), 16);
  const bool is_linear =
      statistic.kind == shared::QUANTILE && statistic.method == shared::METHOD_LINEAR;
  return is_linear && share == std::floor(share) ? static_cast<std::int64_t>(share) : -1;
}

shared::Axis axis_for_kernel(const AxisWindow& along, std::array<std::int64_t, 2> lengths,
                             std::array<std::int64_t, 2> steps) {
  return {lengths[kInput],
          lengths[kOutput],
          steps[kInput],
          steps[kOutput],
          along.lead,
          static_cast<cl_int>(along.before),
          static_cast<cl_int>(along.window)};
}

}  // namespace

bool Job::has_gaps() const { return can_lack_values(area(), input().dtype); }

shared::Sliding2d Job::for_kernel() const {
  return {axis_for_kernel(y, {input().length, output().length}, {input().step, output().step}),
          axis_for_kernel(x, {input().extent(1), output().extent(1)},
                          {input().stride(1), output().stride(1)}),
          padding_bits(output().dtype),
          exact_share(statistic),
          edge,
          residual ? 1 : 0};
}

clsift_layout output_layout(const clsift_layout& input, const clsift_filter2d_options& options) {
  return checked_request(input, options).output;
}

Job make_job(const CallersLayouts& given, const clsift_filter2d_options& options) {
  const clsift_layout& input = required("input", given[kInput]);
  Request request = checked_request(input, options);
  Job job;
  job.variant = text_of(options.variant);
  if (has_one_axis(options)) {
    job.layouts = job.as_filter.emplace(job_of_one_axis(given, options, request)).layouts;
    return job;
  }
  Axes& axes = request.axes;
  const auto distance = [&](int axis) {
    return input.shape[axis] > 1 ? std::abs(input.strides[axis]) : INT64_MAX;
  };
  if (distance(axes[0]) < distance(axes[1])) {
    std::ranges::reverse(axes);
    std::ranges::reverse(request.windows);
  }
  const Rows model = rows_along("output", request.output, axes[0]);
  const Rows output = rows_shaped_as("output", required("output", given[kOutput]), axes[0], model);
  job.layouts = {as_images(rows_along("input", input, axes[0]), axes),
                 as_images(of_dtype("output", output, model.dtype), axes)};
  job.y = request.windows[0];
  job.x = request.windows[1];
  static_cast<WindowRules&>(job) = request.rules;
  return job;
}

}  // namespace clsift::core::filter2d
