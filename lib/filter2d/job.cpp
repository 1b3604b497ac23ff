#include "filter2d/job.hpp"

#include <algorithm>
#include <bit>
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
  shared::Statistic statistic{};
  clsift_layout output{};
};

std::string pair_text(const std::int64_t* pair) { return concat(pair[0], "x", pair[1]); }

bool is_line(const clsift_filter2d_options& options) {
  return options.window[0] == 1 || options.window[1] == 1;
}

void check_window(const clsift_filter2d_options& options) {
  const auto [least, most] = std::minmax(options.window[0], options.window[1]);
  if (least >= 1 && most <= (is_line(options) ? CLSIFT_MAX_WINDOW : CLSIFT_MAX_WINDOW_SIDE)) return;
  reject("window", " is ", pair_text(options.window), "; each side must be 1 to ",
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

shared::Statistic checked_rank(const clsift_filter2d_options& options) {
  const clsift_statistic& given = options.statistic;
  const char* const allowed = "; filter2d takes the median, a quantile or one rank";
  if (given.kind == CLSIFT_TRIMMED_MEAN) reject("statistic", " is a trimmed mean", allowed);
  if (given.kind == CLSIFT_MAD) reject("statistic", " is the MAD", allowed);
  if (given.kind == CLSIFT_RANK_MEAN && given.first_rank != given.last_rank)
    reject("ranks", " are ", given.first_rank, "-", given.last_rank, ", a range", allowed);
  return window_statistic(given, options.nan, options.method, options.window[0] * options.window[1],
                          options.min_count);
}

// The place of `axis` among the batch dimensions of the rows along `other`.
int batch_index(int axis, int other) { return axis < other ? axis : axis - 1; }

Request checked_request(const clsift_layout& input, const clsift_filter2d_options& options) {
  check_window(options);
  Request request{.axes = checked_axes(input, options.axes), .statistic = checked_rank(options)};
  check_enum("edge", options.edge, CLSIFT_EDGE_DEFAULT, CLSIFT_EDGE_HOLD);
  if (options.edge == CLSIFT_EDGE_HOLD) reject("edge", " is hold, which filter2d doesn't take");
  const bool is_valid = options.edge == CLSIFT_EDGE_VALID;
  const std::array sizes{input.shape[request.axes[0]], input.shape[request.axes[1]]};
  clsift_layout shrunk = input;
  for (const int side : {0, 1}) {
    const std::int64_t window = options.window[side];
    const std::int64_t before = options.before != nullptr ? options.before[side] : window / 2;
    if (before < 0 || before >= window) {
      reject("before", " is ", pair_text(options.before), "; in a window of ",
             pair_text(options.window), " it must be 0x0 to ", options.window[0] - 1, "x",
             options.window[1] - 1);
    }
    if (is_valid && window > sizes.at(side)) {
      reject("window", " is ", pair_text(options.window), ", larger than the images of ",
             pair_text(sizes.data()), "; the edge valid needs a complete window");
    }
    request.windows.at(side) = {window, is_valid ? 0 : before, before};
    if (is_valid) shrunk.shape[request.axes.at(side)] -= window - 1;
  }
  const Rows rows = rows_along("input", shrunk, -1);
  request.output = layout_of(rows.with_dtype(working_type(rows.dtype)).packed(), -1);
  return request;
}

filter::Job line_job(const CallersLayouts& given, const clsift_filter2d_options& options,
                     const Request& request) {
  const int side = options.window[0] > 1 ? 0 : 1;
  clsift_filter_options along{};
  along.window = options.window[side];
  along.statistic = options.statistic;
  along.axis = request.axes.at(side);
  along.alignment = CLSIFT_ALIGN_BEFORE;
  along.before = request.windows.at(side).before;
  along.edge = options.edge;
  along.nan = options.nan;
  along.fill = options.fill;
  along.min_count = options.min_count;
  along.residual = options.residual;
  along.variant = options.variant;
  along.method = options.method;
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

bool Job::has_gaps() const { return can_lack_values(statistic, area(), input().dtype, edge); }

shared::Sliding2d Job::for_kernel() const {
  return {axis_for_kernel(y, {input().length, output().length}, {input().step, output().step}),
          axis_for_kernel(x, {input().extent(1), output().extent(1)},
                          {input().stride(1), output().stride(1)}),
          padding_bits(edge, fill, output().dtype),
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
  if (is_line(options)) {
    job.layouts = job.line.emplace(line_job(given, options, request)).layouts;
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
  // No window reaches the edge `valid`, so it needs no rule of its own.
  if (options.edge != CLSIFT_EDGE_DEFAULT && options.edge != CLSIFT_EDGE_VALID)
    job.edge = options.edge;
  job.fill = options.fill;
  job.statistic = request.statistic;
  job.residual = options.residual != 0;
  return job;
}

}  // namespace clsift::core::filter2d
