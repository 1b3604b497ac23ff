#include "filter/costs.hpp"

#include "sorted/in_lanes.hpp"

namespace clsift::core::filter {
namespace {

// The weights go through a whole signal for each output, at so many samples for a cursor's step.
constexpr std::int64_t kWeighedInAStep = 32;

// Whether padding the signals costs more than going through a whole signal for each output.
bool is_mostly_padding(const SlidingJob& job) {
  constexpr std::int64_t kNarrowest = 1024;
  const std::int64_t length = job.input.length;
  // The length is bounded first, so that its square cannot overflow.
  return job.edge != CLSIFT_EDGE_SHRINK && job.window >= kNarrowest && length < job.window &&
         length * length <= 2 * job.window;
}

std::int64_t steps_of(const SlidingJob& job) {
  if (job.ranges) return std::max(job.input.size(), job.output.size());
  return is_mostly_padding(job) ? job.input.count() * job.window : job.output.size();
}

bool is_large(std::int64_t steps, const Settings& settings) {
  return steps >= (std::int64_t{1} << settings.at("lanes_log2"));
}

// Each lane or tile reads a whole window, however few outputs it has.
bool is_short(const SlidingJob& job) {
  constexpr std::int64_t kLeastWindows = 8;
  return job.output.size() < kLeastWindows * job.window;
}

bool is_scan(const SlidingJob& job) { return job.is_extreme() || job.is_plain_mean(); }

// The narrowest window at which the scans beat a network.
std::int64_t narrowest_scan(const Device& device, const SlidingJob& job) {
  if (device.vector_cpu) return job.has_gaps() ? 1 : 24;
  if (job.is_extreme()) return job.has_gaps() ? 128 : 257;
  return job.has_gaps() ? 64 : 192;
}

double network_nanoseconds(const Device& device, const SlidingJob& job) {
  // A wider core of float64 overflows a GPU's registers.
  constexpr std::int64_t kWidestDoubles = 160;
  const bool is_cpu = device.vector_cpu;
  if (!is_cpu && job.output.dtype == DType::float64 && job.window > kWidestDoubles) return kNever;
  if (job.need() == kMad) return is_cpu ? 8 : 1;
  if (!is_scan(job)) return is_cpu ? 2 : 1;
  if (!is_short(job) && job.window >= narrowest_scan(device, job)) return kNever;
  return is_cpu ? 1 : 0.4;
}

// In a run-time network. On a CPU with short vectors, the cursors win at wide windows.
double sum_nanoseconds(const Device& device, const SlidingJob& job) {
  if (!device.vector_cpu) return job.has_gaps() ? 4.5 : 4;
  // With fewer outputs than so many windows, lanes stay idle.
  constexpr double kWindowsOfABundle = 48;
  const auto window = static_cast<double>(job.window);
  const auto outputs = static_cast<double>(std::max<std::int64_t>(job.output.size(), 1));
  const double vectors_of_16 = 4.0 * static_cast<double>(bytes_of(job.output.dtype)) /
                               static_cast<double>(device.vector_width);
  const double each = (1.8 + window / 300) * vectors_of_16 * (job.has_gaps() ? 2.3 : 1);
  return std::max(each * std::max(kWindowsOfABundle * window / outputs, 1.0), 3.5);
}

}  // namespace

CostOf fallback_cost(double on_cpus, double on_gpus) {
  return [=](const Device& device, const SlidingJob& job, const Settings&) {
    const double look_ups = job.has_fixed_ranks() ? 1 : 3;
    return Cost{look_ups *
                seconds_for(device, steps_of(job), device.vector_cpu ? on_cpus : on_gpus)};
  };
}

CostOf specialist_cost(double nanoseconds) {
  return [=](const Device& device, const SlidingJob& job, const Settings& settings) {
    const bool is_small = !is_large(job.output.size(), settings);
    if (is_small && (is_short(job) || is_mostly_padding(job))) return Cost{kNever, true};
    return Cost{seconds_for(device, steps_of(job), nanoseconds), is_small};
  };
}

CostOf ranks_cost(double nanoseconds) {
  return [=](const Device& device, const SlidingJob& job, const Settings& settings) {
    const double each = job.is_summed() ? sum_nanoseconds(device, job) : nanoseconds;
    const Cost own = specialist_cost(each)(device, job, settings);
    return is_scan(job) ? Cost{kNever, own.must_repay} : own;
  };
}

Cost network_cost(const Device& device, const SlidingJob& job, const Settings&) {
  // An empty job launches nothing, and so compiles nothing.
  return {seconds_for(device, job.output.size(), network_nanoseconds(device, job)),
          job.output.size() > 0};
}

Cost weights_cost(const Device& device, const SlidingJob& job, const Settings& settings) {
  if (!is_mostly_padding(job) || !is_large(steps_of(job), settings)) return {};
  const double step = device.vector_cpu ? 28 : 6;
  return {seconds_for(device, job.output.size() * job.input.length, step / kWeighedInAStep)};
}

// Windows that slide share their work in the other kernels, but for that of a biweight.
Cost apart_cost(const Device& device, const SlidingJob& job, const Settings& settings) {
  if (!job.ranges && job.need() != kSums) return {};
  const double asking = job.need() == kSums ? 7 : job.need() == kQuantile ? 1 : 2;
  const std::int64_t bundles = ceil_div(job.output.size(), device.lanes_for(job.output.dtype));
  return {seconds_for(device, bundles,
                      sorted::bundle_nanoseconds(device, job.input.dtype, job.window, asking)),
          !is_large(steps_of(job), settings)};
}

// With the passes that it starts from.
Cost direct_cost(const Device& device, const SlidingJob& job, const Settings& settings) {
  const bool is_sum = job.need() == kSums;
  const auto window = static_cast<double>(job.without_empty_reach().window);
  if (!device.vector_cpu)
    return {seconds_for(device, job.output.size(), window * (is_sum ? 0.15 : 0.12))};
  const auto vectors_of_16 = static_cast<double>(4 * bytes_of(job.output.dtype)) /
                             static_cast<double>(device.vector_width);
  const double each = 3 + (window + 16) * vectors_of_16 * (is_sum ? 0.25 : 0.07);
  Cost all{seconds_for(device, job.output.size(), each)};
  if (!is_sum) return all;
  const bool has_quick_mad = !job.ranges && job.window <= shared::WIDEST_SORTED_WINDOW;
  all.seconds += has_quick_mad ? seconds_for(device, job.output.size(), 6 + window / 12)
                               : fallback_cost(28, 0)(device, job, settings).seconds;
  return all;
}

double effort_of(const SlidingJob& job) {
  constexpr double kWindowOfASlowFilter = 500;
  return job.need() == kSums ? 1 + static_cast<double>(job.window) / kWindowOfASlowFilter : 1;
}

double effort_of_short_signals(const SlidingJob& job) {
  if (job.need() == kSums) return effort_of(job.without_empty_reach());
  // Other kernels than the weights go through a whole window for each signal.
  const std::int64_t length = job.input.length;
  return static_cast<double>(is_mostly_padding(job) && !job.has_queries()
                                 ? ceil_div(length, kWeighedInAStep)
                                 : ceil_div(job.without_empty_reach().window, length));
}

}  // namespace clsift::core::filter
