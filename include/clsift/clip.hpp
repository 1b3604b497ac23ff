// clip: sigma clipping of each whole row.
#pragma once

#include <clsift/array.hpp>
#include <clsift/plan.hpp>
#include <optional>
#include <string>
#include <vector>

namespace clsift {

/// What a round of clipping measures distances from.
enum class Center : clsift_center { median = CLSIFT_CENTER_MEDIAN, mean = CLSIFT_CENTER_MEAN };

/// What it measures them in.
enum class Spread : clsift_spread {
  std = CLSIFT_SPREAD_STD,  ///< The standard deviation about the mean, with n as the divisor.
  mad = CLSIFT_SPREAD_MAD,  ///< 1.482602218505602 times the MAD.
};

/// The options of clip; see clsift_clip_options.
struct ClipOptions {
  double sigma = 3;                    ///< The spreads from the center to a bound.
  std::optional<double> sigma_low{};   ///< In place of `sigma` for the lower bound.
  std::optional<double> sigma_high{};  ///< In place of `sigma` for the upper bound.
  std::int64_t rounds = 5;             ///< The most rounds. 0: until one drops nothing.
  Center center{};                     ///< The median, unless set.
  Spread spread{};                     ///< The standard deviation, unless set.
  int axis = -1;                       ///< Negative counts from the end.
  std::vector<int> axes{};             ///< In place of `axis`: a row is all the values along these.
  std::string variant = "auto";        ///< A kernel by name.
};

/// What to find out about the survivors, as views or as a plan's layouts. One is needed. All but
/// `mask` have one value a row, and all but `count` and `mask` the working type.
template <class Array>
struct ClipResults {
  std::optional<Array> mean{};
  std::optional<Array> median{};
  std::optional<Array> std{};    ///< The standard deviation, with n as the divisor.
  std::optional<Array> count{};  ///< int64.
  std::optional<Array> low{};    ///< The least survivor.
  std::optional<Array> high{};   ///< The greatest.
  std::optional<Array> mask{};   ///< uint8, in the input's shape: 0 at a survivor, else 1.
};

/// The buffers of a launch. Those that the plan doesn't have stay empty.
struct ClipBuffers {
  Mem input{};
  Mem mean{};
  Mem median{};
  Mem std{};
  Mem count{};
  Mem low{};
  Mem high{};
  Mem mask{};
};

namespace detail {

class ClipArguments : ArrayKeeper {
 public:
  template <class Input, class Array>
  ClipArguments(const Input& input, const ClipResults<Array>& results, const ClipOptions& given)
      : arrays{sizeof arrays,        keep(input),        keep(results.mean),
               keep(results.median), keep(results.std),  keep(results.count),
               keep(results.low),    keep(results.high), keep(results.mask)} {
    options.sigma = given.sigma;
    if (given.sigma_low) options.sigma_low = &*given.sigma_low;
    if (given.sigma_high) options.sigma_high = &*given.sigma_high;
    options.rounds = given.rounds;
    options.center = static_cast<clsift_center>(given.center);
    options.spread = static_cast<clsift_spread>(given.spread);
    options.variant = given.variant.c_str();
    options.axis = given.axis;
    options.axis_count = static_cast<std::int32_t>(given.axes.size());
    options.axes = given.axes.data();
  }

  clsift_clip_arrays arrays;
  clsift_clip_options options = sized<clsift_clip_options>();
};

}  // namespace detail

/// Clips each row of host memory, and describes its survivors.
inline Report clip(const Context& context, const ConstView& input, const ClipResults<View>& results,
                   const ClipOptions& options = {}) {
  const detail::ClipArguments c(input, results, options);
  return detail::reported(clsift_clip, context.get(), &c.arrays, &c.options);
}

/// Clip on device buffers.
class ClipPlan : public Plan {
 public:
  /// Plans the results that are set.
  ClipPlan(const Context& context, const Layout& input, const ClipResults<Layout>& results,
           const ClipOptions& options = {}) {
    const detail::ClipArguments c(input, results, options);
    create(clsift_clip_plan, context.get(), &c.arrays, &c.options);
  }

  /// Launches the work without blocking.
  Event enqueue(cl_command_queue queue, const ClipBuffers& buffers, Mem workspace,
                WaitList wait_list = {}) const {
    const clsift_clip_buffers c{
        sizeof c,          buffers.input.get(), buffers.mean.get(), buffers.median.get(),
        buffers.std.get(), buffers.count.get(), buffers.low.get(),  buffers.high.get(),
        buffers.mask.get()};
    return launch(clsift_clip_enqueue, queue, workspace, wait_list, &c);
  }
};

}  // namespace clsift
