// stats: a statistic of each whole row.
#pragma once

#include <clsift/array.hpp>
#include <clsift/plan.hpp>
#include <clsift/statistic.hpp>
#include <string>
#include <vector>

namespace clsift {

/// The options of stats.
struct StatsOptions {
  Statistic statistic{};         ///< The median, unless set.
  int axis = -1;                 ///< Negative counts from the end.
  NanRule nan{};                 ///< Propagate, unless set.
  std::string variant = "auto";  ///< A kernel by name.
  /// In place of `statistic`: the output gains a first axis, with an entry for each.
  std::vector<double> quantiles{};
  QuantileMethod method{};  ///< Linear, unless set.
  std::vector<int> axes{};  ///< In place of `axis`: a row is all the values along these.
};

namespace detail {

inline clsift_stats_options to_c(const StatsOptions& options) {
  auto c = sized<clsift_stats_options>();
  c.statistic = to_c(options.statistic);
  c.axis = options.axis;
  c.nan = static_cast<clsift_nan_rule>(options.nan);
  c.variant = options.variant.c_str();
  c.quantiles = options.quantiles.data();
  c.quantile_count = static_cast<std::int32_t>(options.quantiles.size());
  c.method = static_cast<clsift_quantile_method>(options.method);
  c.axes = options.axes.data();
  c.axis_count = std::ssize(options.axes);
  return c;
}

}  // namespace detail

/// Writes one value a row, of the working type.
inline Report stats(const Context& context, const ConstView& input, const View& output,
                    const StatsOptions& options = {}) {
  const auto c = detail::to_c(options);
  return detail::reported(clsift_stats, context.get(), input.get(), output.get(), &c);
}

/// Stats on device buffers.
class StatsPlan : public Plan {
 public:
  /// `output` has one value a row, of the working type.
  StatsPlan(const Context& context, const Layout& input, const Layout& output,
            const StatsOptions& options = {}) {
    const auto c = detail::to_c(options);
    create(clsift_stats_plan, context.get(), input.get(), output.get(), &c);
  }

  /// Launches the work without blocking.
  Event enqueue(cl_command_queue queue, Mem input, Mem output, Mem workspace,
                WaitList wait_list = {}) const {
    return launch(clsift_stats_enqueue, queue, workspace, wait_list, input.get(), output.get());
  }
};

}  // namespace clsift
