// outliers: baseline, noise level, threshold and hits, all on the device.
#pragma once

#include <clsift/filter.hpp>
#include <optional>

namespace clsift {

/// Which deviations count.
enum class Side : clsift_side {
  above = CLSIFT_SIDE_ABOVE,
  below = CLSIFT_SIDE_BELOW,
  both = CLSIFT_SIDE_BOTH,
};

/// The options of outliers. With r the residual from the baseline, m its row's median and s 1.4826
/// times its row's MAD, a hit has r - m > `sigma` * s (above) or m - r > `sigma` * s (below).
struct OutliersOptions {
  FilterOptions baseline{};  ///< Also gives the axis; `residual` is implied.
  double sigma{};            ///< Finite, and 0 or more.
  Side side{};               ///< Above, unless set.
};

/// What outliers writes: views for a call, layouts for a plan. All but `hits` have the working
/// type.
template <class Array>
struct OutliersResults {
  Array hits;                      ///< int64 [capacity][2]: row and input position, in order.
  std::optional<Array> scores{};   ///< [capacity]: each hit's (r - m) / s.
  std::optional<Array> centers{};  ///< Each row's m.
  std::optional<Array> scales{};   ///< Each row's s.
};

/// The buffers of one launch of outliers; those that the plan doesn't have stay empty.
struct OutliersBuffers {
  Mem input{};
  Mem hits{};
  Mem total{};  ///< One int64: the true number of hits.
  Mem scores{};
  Mem centers{};
  Mem scales{};
};

namespace detail {

inline clsift_outliers_options to_c(const OutliersOptions& options,
                                    const clsift_filter_options& baseline) {
  auto c = sized<clsift_outliers_options>();
  c.baseline = &baseline;
  c.sigma = options.sigma;
  c.side = static_cast<clsift_side>(options.side);
  return c;
}

}  // namespace detail

/// Finds outliers in host memory. The list gets the first hits that fit, and the report their true
/// number.
inline Report outliers(const Context& context, const ConstView& input,
                       const OutliersResults<View>& results, const OutliersOptions& options) {
  const auto baseline = detail::to_c(options.baseline);
  const auto c = detail::to_c(options, baseline);
  return detail::reported(clsift_outliers, context.get(), input.get(), results.hits.get(),
                          detail::get_or_null(results.scores), detail::get_or_null(results.centers),
                          detail::get_or_null(results.scales), &c);
}

/// Outliers on device buffers.
class OutliersPlan : public Plan {
 public:
  /// Plans the filter, the two statistics and the search.
  OutliersPlan(const Context& context, const Layout& input, const OutliersResults<Layout>& results,
               const OutliersOptions& options) {
    const auto baseline = detail::to_c(options.baseline);
    const auto c = detail::to_c(options, baseline);
    create(clsift_outliers_plan, context.get(), input.get(), results.hits.get(),
           detail::get_or_null(results.scores), detail::get_or_null(results.centers),
           detail::get_or_null(results.scales), &c);
  }

  /// Launches the chain without blocking.
  Event enqueue(cl_command_queue queue, const OutliersBuffers& buffers, Mem workspace,
                WaitList wait_list = {}) const {
    return launch(clsift_outliers_enqueue, queue, workspace, wait_list, buffers.input.get(),
                  buffers.hits.get(), buffers.total.get(), buffers.scores.get(),
                  buffers.centers.get(), buffers.scales.get());
  }
};

}  // namespace clsift
