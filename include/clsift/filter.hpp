// filter: a statistic of a sliding window.
#pragma once

#include <clsift/array.hpp>
#include <clsift/plan.hpp>
#include <clsift/statistic.hpp>
#include <optional>
#include <string>
#include <vector>

namespace clsift {

/// What lies beyond the ends of the signal a b c d.
enum class Edge : clsift_edge {
  reflect = CLSIFT_EDGE_REFLECT,    ///< b a | a b c d | d c
  mirror = CLSIFT_EDGE_MIRROR,      ///< c b | a b c d | c b
  nearest = CLSIFT_EDGE_NEAREST,    ///< a a | a b c d | d d
  wrap = CLSIFT_EDGE_WRAP,          ///< c d | a b c d | a b
  constant = CLSIFT_EDGE_CONSTANT,  ///< The value of `fill`.
  shrink = CLSIFT_EDGE_SHRINK,      ///< Nothing: the window holds fewer values.
  valid = CLSIFT_EDGE_VALID,        ///< No output: the result is `window` - 1 shorter.
  hold = CLSIFT_EDGE_HOLD,          ///< The outputs repeat the first and the last full window's.
};

/// How many samples of a window come before its output's own, unless `before` is set.
constexpr std::int64_t default_before(std::int64_t window, bool trailing = false) {
  return trailing ? window - 1 : window / 2;
}

/// The options of a filter. Output i comes from samples i - before to i - before + window - 1.
struct FilterOptions {
  std::int64_t window{};                 ///< 1 to CLSIFT_MAX_WINDOW; 0 with `ranges`.
  Statistic statistic{};                 ///< The median, unless set.
  int axis = -1;                         ///< Negative counts from the end.
  std::optional<std::int64_t> before{};  ///< `window` / 2, unless set.
  bool trailing{};                       ///< In place of `before`: no output looks ahead.
  std::optional<Edge> edge{};            ///< Shrink if `trailing`, else reflect, unless set.
  double fill{};                         ///< For Edge::constant.
  NanRule nan{};                         ///< Propagate, unless set.
  std::int64_t min_count = 1;            ///< A window of fewer values gives NaN.
  bool residual{};                       ///< Write the sample minus the statistic.
  std::string variant = "auto";          ///< A kernel by name.
  /// In place of `window`: int64 [outputs][2], each output's first sample and the one past its
  /// last. Neither column falls. A plan copies them.
  std::optional<ConstView> ranges{};
  /// In place of `statistic`: the output gains a first axis, with an entry for each.
  std::vector<double> quantiles{};
  QuantileMethod method{};  ///< Linear, unless set.
  bool ratio{};             ///< Write the sample divided by the statistic.
  bool keep_type{};         ///< The output has the input's type; see clsift_filter_options.

  /// `before`, or its default.
  [[nodiscard]] std::int64_t samples_before() const {
    return before.value_or(default_before(window, trailing));
  }
};

namespace detail {

// The plain fields that the options of every sliding operation have, in C and in C++.
template <class From, class To>
void copy_window_rules(const From& from, To& to) {
  to.fill = from.fill;
  to.nan = static_cast<clsift_nan_rule>(from.nan);
  to.min_count = from.min_count;
  to.method = static_cast<clsift_quantile_method>(from.method);
  to.residual = static_cast<std::int32_t>(from.residual);
  to.keep_type = static_cast<std::int64_t>(from.keep_type);
}

inline clsift_filter_options to_c(const FilterOptions& options) {
  if (options.trailing && options.before) {
    throw Error(Status::invalid_argument, "before and trailing are both set; choose one", "before");
  }
  auto c = sized<clsift_filter_options>();
  c.window = options.window;
  c.statistic = to_c(options.statistic);
  c.axis = options.axis;
  if (options.trailing) c.alignment = CLSIFT_ALIGN_TRAILING;
  if (options.before) c.alignment = CLSIFT_ALIGN_BEFORE;
  c.before = options.before.value_or(0);
  if (options.edge) c.edge = static_cast<clsift_edge>(*options.edge);
  copy_window_rules(options, c);
  c.variant = options.variant.c_str();
  c.ranges = get_or_null(options.ranges);
  c.quantiles = options.quantiles.data();
  c.quantile_count = std::ssize(options.quantiles);
  c.ratio = options.ratio ? 1 : 0;
  return c;
}

}  // namespace detail

/// Checks the options, and gives the type and shape of the result, dense in the input's order.
inline Layout filter_output_layout(const Layout& input, const FilterOptions& options) {
  const auto c = detail::to_c(options);
  clsift_layout output{};
  detail::check(clsift_filter_output_layout(input.get(), &c, &output));
  return Layout(output);
}

/// Filters host memory of any size. `output` must not overlap `input`.
inline Report filter(const Context& context, const ConstView& input, const View& output,
                     const FilterOptions& options) {
  const auto c = detail::to_c(options);
  return detail::reported(clsift_filter, context.get(), input.get(), output.get(), &c);
}

/// A filter on device buffers.
class FilterPlan : public Plan {
 public:
  /// For an output as filter_output_layout gives it.
  FilterPlan(const Context& context, const Layout& input, const FilterOptions& options)
      : FilterPlan(context, input, filter_output_layout(input, options), options) {}

  /// For an output with any strides.
  FilterPlan(const Context& context, const Layout& input, const Layout& output,
             const FilterOptions& options) {
    const auto c = detail::to_c(options);
    create(clsift_filter_plan, context.get(), input.get(), output.get(), &c);
  }

  /// Launches the filter without blocking.
  Event enqueue(cl_command_queue queue, Mem input, Mem output, Mem workspace,
                WaitList wait_list = {}) const {
    return launch(clsift_filter_enqueue, queue, workspace, wait_list, input.get(), output.get());
  }
};

}  // namespace clsift
