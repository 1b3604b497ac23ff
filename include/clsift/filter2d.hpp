// filter2d and filter3d: a rank of a box, or of any footprint.
#pragma once

#include <algorithm>
#include <array>
#include <clsift/filter.hpp>

namespace clsift {
namespace detail {

// What the C API has for a window of so many axes.
template <std::size_t Axes>
struct FootprintApi;

template <>
struct FootprintApi<2> {
  using Options = clsift_filter2d_options;
  static constexpr std::array<std::int32_t, 2> kLastAxes{-2, -1};
  static auto output_layout() { return clsift_filter2d_output_layout; }
  static auto call() { return clsift_filter2d; }
  static auto plan() { return clsift_filter2d_plan; }
};

template <>
struct FootprintApi<3> {
  using Options = clsift_filter3d_options;
  static constexpr std::array<std::int32_t, 3> kLastAxes{-3, -2, -1};
  static auto output_layout() { return clsift_filter3d_output_layout; }
  static auto call() { return clsift_filter3d; }
  static auto plan() { return clsift_filter3d_plan; }
};

}  // namespace detail

/// The options of filter2d and filter3d. The rules of a filter hold along each of the axes, and all
/// other axes number the images or volumes.
template <std::size_t Axes>
struct FootprintOptions {
  std::array<std::int64_t, Axes> window{};  ///< Along each of `axes`; all 0 with a `footprint`.
  Statistic statistic{};                    ///< Median, Quantile, or a RankMean of one rank.
  /// Negative counts from the end. The last ones, unless set.
  std::array<std::int32_t, Axes> axes = detail::FootprintApi<Axes>::kLastAxes;
  std::optional<std::array<std::int64_t, Axes>> before{};  ///< Half of each side, unless set.
  Edge edge = Edge::reflect;                               ///< Any but Edge::hold.
  double fill{};                                           ///< For Edge::constant.
  NanRule nan{};                                           ///< Propagate, unless set.
  std::int64_t min_count = 1;                              ///< A window of fewer values gives NaN.
  QuantileMethod method{};                                 ///< Linear, unless set.
  bool residual{};               ///< Write the sample minus the statistic.
  std::string variant = "auto";  ///< A kernel by name.
  /// In place of `window`: uint8, not 0 in the cells that belong to the window. With fewer
  /// dimensions than `axes`, it lies along the last of them. A plan copies it.
  std::optional<ConstView> footprint{};
  bool keep_type{};  ///< The output has the input's type; see clsift_filter_options.

  /// Those of the window or of the footprint. They go with as many of the last `axes`.
  [[nodiscard]] Extents sides() const {
    return footprint ? footprint->layout().shape()
                     : Extents(std::vector(window.begin(), window.end()));
  }
};

using Filter2dOptions = FootprintOptions<2>;
using Filter3dOptions = FootprintOptions<3>;

namespace detail {

template <std::size_t Axes>
auto to_c(const FootprintOptions<Axes>& options) {
  auto c = sized<typename FootprintApi<Axes>::Options>();
  std::ranges::copy(options.window, c.window);
  c.statistic = to_c(options.statistic);
  c.axes = options.axes.data();
  if (options.before) c.before = options.before->data();
  c.edge = static_cast<clsift_edge>(options.edge);
  copy_window_rules(options, c);
  c.variant = options.variant.c_str();
  c.footprint = get_or_null(options.footprint);
  return c;
}

template <std::size_t Axes>
Layout footprint_output_layout(const Layout& input, const FootprintOptions<Axes>& options) {
  const auto c = to_c(options);
  clsift_layout output{};
  check(FootprintApi<Axes>::output_layout()(input.get(), &c, &output));
  return Layout(output);
}

template <std::size_t Axes>
Report filter_footprint(const Context& context, const ConstView& input, const View& output,
                        const FootprintOptions<Axes>& options) {
  const auto c = to_c(options);
  const clsift_filter2d_arrays arrays{sizeof arrays, input.get(), output.get()};
  return reported(FootprintApi<Axes>::call(), context.get(), &arrays, &c);
}

}  // namespace detail

/// Checks the options, and gives the type and shape of the result, dense in the input's order.
inline Layout filter2d_output_layout(const Layout& input, const Filter2dOptions& options) {
  return detail::footprint_output_layout(input, options);
}

/// The same for filter3d.
inline Layout filter3d_output_layout(const Layout& input, const Filter3dOptions& options) {
  return detail::footprint_output_layout(input, options);
}

/// Filters images of any size in host memory. `output` must not overlap `input`.
inline Report filter2d(const Context& context, const ConstView& input, const View& output,
                       const Filter2dOptions& options) {
  return detail::filter_footprint(context, input, output, options);
}

/// The same for volumes.
inline Report filter3d(const Context& context, const ConstView& input, const View& output,
                       const Filter3dOptions& options) {
  return detail::filter_footprint(context, input, output, options);
}

/// filter2d or filter3d on device buffers.
template <std::size_t Axes>
class FootprintPlan : public Plan {
 public:
  /// For an output that is dense in the input's order.
  FootprintPlan(const Context& context, const Layout& input, const FootprintOptions<Axes>& options)
      : FootprintPlan(context, input, detail::footprint_output_layout(input, options), options) {}

  /// For an output with any strides.
  FootprintPlan(const Context& context, const Layout& input, const Layout& output,
                const FootprintOptions<Axes>& options) {
    const auto c = detail::to_c(options);
    const clsift_array source{nullptr, *input.get()}, target{nullptr, *output.get()};
    const clsift_filter2d_arrays arrays{sizeof arrays, &source, &target};
    create(detail::FootprintApi<Axes>::plan(), context.get(), &arrays, &c);
  }

  /// Launches the filter without blocking.
  Event enqueue(cl_command_queue queue, Mem input, Mem output, Mem workspace,
                WaitList wait_list = {}) const {
    const clsift_filter2d_buffers buffers{sizeof buffers, input.get(), output.get()};
    return launch(clsift_filter2d_enqueue, queue, workspace, wait_list, &buffers);
  }
};

using Filter2dPlan = FootprintPlan<2>;
using Filter3dPlan = FootprintPlan<3>;

}  // namespace clsift
