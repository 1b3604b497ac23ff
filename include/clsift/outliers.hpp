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

/// Where the center m and the noise level s come from; see clsift_noise.
enum class Noise : clsift_noise {
  residual = CLSIFT_NOISE_RESIDUAL,      ///< The median and the MAD of the row's residuals.
  difference = CLSIFT_NOISE_DIFFERENCE,  ///< s from the differences of neighbouring samples.
  window = CLSIFT_NOISE_WINDOW,          ///< 0, and the MAD of the sample's own window.
};

/// The options of outliers. With r the residual from the baseline, a hit has r - m > `sigma` * s
/// (above) or m - r > `sigma` * s (below). See clsift_outliers_options for the ends of a row.
struct OutliersOptions {
  FilterOptions baseline{};  ///< Also gives the axis. It always omits NaN.
  double sigma{};            ///< Finite, and 0 or more.
  Side side{};               ///< Above, unless set.
  Noise noise{};             ///< Residual, unless set.
  bool events{};             ///< `hits` lists events, as Output::events does. Not for a plan.
  std::int64_t merge_gap{};  ///< The most other samples between two hits of one event.
};

/// What outliers writes: views for a call, layouts for a plan. They have the working type unless
/// said.
template <class Array>
struct OutliersResults {
  Array hits;                         ///< int64 [capacity][2]: row and input position, in order.
  std::optional<Array> scores{};      ///< [capacity]: each hit's (r - m) / s.
  std::optional<Array> centers{};     ///< Each row's m.
  std::optional<Array> scales{};      ///< Each row's s; with Noise::window, its median.
  std::optional<Array> deviations{};  ///< [capacity]: each hit's r - m.
  std::optional<Array> mask{};        ///< uint8, in the input's shape: 1 at a hit, else 0.
  std::optional<Array> cleaned{};     ///< The input, with each hit replaced by its baseline.
  std::optional<Array> difference_scales{};  ///< Each row's s by Noise::difference.
  std::optional<Array> counts{};  ///< int64: how many of each row's residuals are not NaN.
};

/// The same without a list, which saves the search for it.
template <class Array>
struct UnlistedOutliers {
  std::optional<Array> mask{};
  std::optional<Array> cleaned{};
  std::optional<Array> centers{};
  std::optional<Array> scales{};
  std::optional<Array> difference_scales{};
  std::optional<Array> counts{};
};

/// The buffers of one launch of outliers; those that the plan doesn't have stay empty.
struct OutliersBuffers {
  Mem input{};
  Mem hits{};
  Mem total{};  ///< One int64: the true number of hits.
  Mem scores{};
  Mem centers{};
  Mem scales{};
  Mem deviations{};
  Mem mask{};
  Mem cleaned{};
  Mem difference_scales{};
  Mem counts{};
};

namespace detail {

// The arguments of a C call, with all that they point to.
class OutliersArguments : ArrayKeeper {
 public:
  template <class Input, class Results>
  OutliersArguments(const Input& input, const Results& results, const OutliersOptions& given)
      : baseline_(to_c(given.baseline)) {
    options.baseline = &baseline_;
    options.sigma = given.sigma;
    options.side = static_cast<clsift_side>(given.side);
    options.merge_gap = given.merge_gap;
    options.noise = static_cast<clsift_noise>(given.noise);
    options.events = given.events ? 1 : 0;
    arrays.input = keep(input);
    if constexpr (requires { results.hits; }) {
      arrays.hits = keep(results.hits);
      arrays.scores = keep(results.scores);
      arrays.deviations = keep(results.deviations);
    }
    arrays.centers = keep(results.centers);
    arrays.scales = keep(results.scales);
    arrays.mask = keep(results.mask);
    arrays.cleaned = keep(results.cleaned);
    arrays.difference_scales = keep(results.difference_scales);
    arrays.counts = keep(results.counts);
  }

  clsift_outliers_arrays arrays = sized<clsift_outliers_arrays>();
  clsift_outliers_options options = sized<clsift_outliers_options>();

 private:
  clsift_filter_options baseline_;
};

}  // namespace detail

/// Finds outliers in host memory. The list gets the first hits that fit, and the report their true
/// number.
inline Report outliers(const Context& context, const ConstView& input,
                       const OutliersResults<View>& results, const OutliersOptions& options) {
  const detail::OutliersArguments c(input, results, options);
  return detail::reported(clsift_outliers_with, context.get(), &c.arrays, &c.options);
}

/// Marks or replaces the outliers in host memory, and lists none.
inline Report mark_outliers(const Context& context, const ConstView& input,
                            const UnlistedOutliers<View>& results, const OutliersOptions& options) {
  const detail::OutliersArguments c(input, results, options);
  return detail::reported(clsift_outliers_with, context.get(), &c.arrays, &c.options);
}

/// Outliers on device buffers.
class OutliersPlan : public Plan {
 public:
  /// Plans the filter, the statistics and the search.
  OutliersPlan(const Context& context, const Layout& input, const OutliersResults<Layout>& results,
               const OutliersOptions& options)
      : OutliersPlan(context, detail::OutliersArguments(input, results, options)) {}

  /// Plans what mark_outliers does.
  static OutliersPlan marking(const Context& context, const Layout& input,
                              const UnlistedOutliers<Layout>& results,
                              const OutliersOptions& options) {
    return {context, detail::OutliersArguments(input, results, options)};
  }

  /// Launches the chain without blocking.
  Event enqueue(cl_command_queue queue, const OutliersBuffers& buffers, Mem workspace,
                WaitList wait_list = {}) const {
    const clsift_outliers_buffers c{sizeof c,
                                    buffers.input.get(),
                                    buffers.hits.get(),
                                    buffers.total.get(),
                                    buffers.scores.get(),
                                    buffers.centers.get(),
                                    buffers.scales.get(),
                                    buffers.deviations.get(),
                                    buffers.mask.get(),
                                    buffers.cleaned.get(),
                                    buffers.difference_scales.get(),
                                    buffers.counts.get()};
    return launch(clsift_outliers_enqueue_with, queue, workspace, wait_list, &c);
  }

 private:
  OutliersPlan(const Context& context, const detail::OutliersArguments& c) {
    create(clsift_outliers_plan_with, context.get(), &c.arrays, &c.options);
  }
};

}  // namespace clsift
