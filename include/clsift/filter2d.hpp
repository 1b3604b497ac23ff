// filter2d: a rank of a rectangular window.
#pragma once

#include <array>
#include <clsift/filter.hpp>

namespace clsift {

/// The options of filter2d. The rules of a filter hold along each of two axes, and all other axes
/// number the images.
struct Filter2dOptions {
  std::array<std::int64_t, 2> window{};      ///< Along each of `axes`: 1 to CLSIFT_MAX_WINDOW_SIDE.
  Statistic statistic{};                     ///< Median, Quantile, or a RankMean of one rank.
  std::array<std::int32_t, 2> axes{-2, -1};  ///< Negative counts from the end.
  std::optional<std::array<std::int64_t, 2>> before{};  ///< `window` / 2, unless set.
  Edge edge = Edge::reflect;                            ///< Any but Edge::hold.
  double fill{};                                        ///< For Edge::constant.
  NanRule nan{};                                        ///< Propagate, unless set.
  std::int64_t min_count = 1;                           ///< A window of fewer values gives NaN.
  QuantileMethod method{};                              ///< Linear, unless set.
  bool residual{};                                      ///< Write the sample minus the statistic.
  std::string variant = "auto";                         ///< A kernel by name.
};

namespace detail {

inline clsift_filter2d_options to_c(const Filter2dOptions& options) {
  auto c = sized<clsift_filter2d_options>();
  c.window[0] = options.window[0];
  c.window[1] = options.window[1];
  c.statistic = to_c(options.statistic);
  c.axes = options.axes.data();
  if (options.before) c.before = options.before->data();
  c.edge = static_cast<clsift_edge>(options.edge);
  copy_window_rules(options, c);
  c.variant = options.variant.c_str();
  return c;
}

}  // namespace detail

/// Checks the options, and gives the type and shape of the result, dense in the input's order.
inline Layout filter2d_output_layout(const Layout& input, const Filter2dOptions& options) {
  const auto c = detail::to_c(options);
  clsift_layout output{};
  detail::check(clsift_filter2d_output_layout(input.get(), &c, &output));
  return Layout(output);
}

/// Filters images of any size in host memory. `output` must not overlap `input`.
inline Report filter2d(const Context& context, const ConstView& input, const View& output,
                       const Filter2dOptions& options) {
  const auto c = detail::to_c(options);
  const clsift_filter2d_arrays arrays{sizeof arrays, input.get(), output.get()};
  return detail::reported(clsift_filter2d, context.get(), &arrays, &c);
}

/// filter2d on device buffers.
class Filter2dPlan : public Plan {
 public:
  /// For an output as filter2d_output_layout gives it.
  Filter2dPlan(const Context& context, const Layout& input, const Filter2dOptions& options)
      : Filter2dPlan(context, input, filter2d_output_layout(input, options), options) {}

  /// For an output with any strides.
  Filter2dPlan(const Context& context, const Layout& input, const Layout& output,
               const Filter2dOptions& options) {
    const auto c = detail::to_c(options);
    const clsift_array source{nullptr, *input.get()}, target{nullptr, *output.get()};
    const clsift_filter2d_arrays arrays{sizeof arrays, &source, &target};
    create(clsift_filter2d_plan, context.get(), &arrays, &c);
  }

  /// Launches the filter without blocking.
  Event enqueue(cl_command_queue queue, Mem input, Mem output, Mem workspace,
                WaitList wait_list = {}) const {
    const clsift_filter2d_buffers buffers{sizeof buffers, input.get(), output.get()};
    return launch(clsift_filter2d_enqueue, queue, workspace, wait_list, &buffers);
  }
};

}  // namespace clsift
