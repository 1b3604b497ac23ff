#include "clip/job.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "runtime/arrays/layouts.hpp"
#include "runtime/windows.hpp"

namespace clsift::core::clip {
namespace {

// The standard deviation of normal noise, in its MADs.
constexpr double kMadFactor = 1.482602218505602;

double checked_sigma(const char* name, double sigma) {
  if (!(sigma > 0) || std::isinf(sigma))
    reject(name, " is ", sigma, "; it must be finite, and above 0");
  return sigma;
}

shared::Clipping checked_clipping(const clsift_clip_options& options, DType working) {
  const double sigma = checked_sigma("sigma", options.sigma);
  const auto bits_of = [&](const char* name, const double* own) {
    // An infinity would make a NaN of a spread of 0.
    const double most = working == DType::float32 ? FLT_MAX : DBL_MAX;
    return bits_in(working, std::min(own != nullptr ? checked_sigma(name, *own) : sigma, most));
  };
  if (options.rounds < 0)
    reject("rounds", " is ", options.rounds, "; it must be 1 or more, or 0 for no limit");
  check_enum("center", options.center, CLSIFT_CENTER_MEDIAN, CLSIFT_CENTER_MEAN);
  check_enum("spread", options.spread, CLSIFT_SPREAD_STD, CLSIFT_SPREAD_MAD);
  return {bits_of("sigma_low", options.sigma_low),
          bits_of("sigma_high", options.sigma_high),
          bits_in(working, kMadFactor),
          options.rounds,
          options.center == CLSIFT_CENTER_MEAN ? 1 : 0,
          options.spread == CLSIFT_SPREAD_MAD ? 1 : 0};
}

}  // namespace

Job make_job(const CallersLayouts& given, const clsift_clip_options& options) {
  const RowAxes axes(required("input", given[kInput]), options.axis, options.axes,
                     options.axis_count);
  const Rows input = axes.of_values("input", *given[kInput]);
  const DType working = working_type(input.dtype);
  Job job{{{input}, text_of(options.variant)}, checked_clipping(options, working), axes.further()};
  if (std::count(given.begin() + kMean, given.end(), nullptr) == kMaxArrays - kMean)
    reject_call("there is no result; give mean, median, std, count, low, high or mask");
  for (int array = kMean; array <= kMask; ++array) {
    if (given[array] == nullptr) continue;
    const char* const name = Job::kRoles[array].name;
    job.layouts[array] = array == kMask
                             ? of_dtype(name, axes.of_values(name, *given[array]), DType::uint8)
                             : of_dtype(name, axes.of_results(name, *given[array]),
                                        array == kCount ? DType::int64 : working);
  }
  return job;
}

}  // namespace clsift::core::clip
