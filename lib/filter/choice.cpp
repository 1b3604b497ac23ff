#include "filter/choice.hpp"

#include "filter/table.hpp"

namespace clsift::core::filter {
namespace {

// A wider core of float64 overflows a GPU's registers, and takes very long to compile.
constexpr std::int64_t kWidestDoubleNetwork = 96;
// From here on, the scans beat a compiled network.
constexpr std::int64_t kNarrowestScan = 24;
// Each lane reads a whole window, however few outputs it has.
constexpr std::int64_t kLeastWindowsForLanes = 8;

// Roughly what a faster kernel saves on one output, in seconds of one compute unit.
constexpr double kSavedOnCursors = 25e-9;
constexpr double kSavedOnLanes = 1e-9;
constexpr double kSavedOnWavelets = 4e-9;

bool fills_lanes(const SlidingJob& job) {
  return job.output.size() >= kLeastWindowsForLanes * job.window;
}

bool has_kernel_in_lanes(const SlidingJob& job) {
  return scans_obstacle(job).empty() || general_lanes_obstacle(job).empty();
}

bool repays(const Runtime& runtime, const SlidingJob& job, const Program& program, double saved) {
  const auto units = static_cast<double>(runtime.device().compute_units);
  return program.repays_compiling(runtime, static_cast<double>(job.output.size()) * saved / units);
}

std::vector<std::string_view> preferred_on_cpus(const SlidingJob& job) {
  const bool scans = scans_obstacle(job).empty();
  std::vector<std::string_view> names;
  // A compiled network leaves every window with a gap to `general`.
  const bool is_outrun =
      (scans && job.window >= kNarrowestScan) || (job.has_gaps() && has_kernel_in_lanes(job));
  if (!is_outrun || !fills_lanes(job)) names.emplace_back("network");
  if (fills_lanes(job)) names.emplace_back(scans ? "general-scans" : "general-lanes");
  names.emplace_back("general");
  return names;
}

}  // namespace

std::vector<std::string_view> preferred_kernels(const Device& device, const SlidingJob& job) {
  if (is_mostly_padding(job)) return {"general"};
  if (device.vector_cpu) return preferred_on_cpus(job);
  if (job.output.dtype == DType::float64 && job.window > kWidestDoubleNetwork) return {"general"};
  return {"network", "general"};
}

bool is_mostly_padding(const SlidingJob& job) {
  constexpr std::int64_t kNarrowest = 1024;
  const std::int64_t length = job.input.length;
  // The length is bounded first, so that its square cannot overflow.
  return job.edge != CLSIFT_EDGE_SHRINK && job.window >= kNarrowest && length < job.window &&
         length * length <= 2 * job.window;
}

bool is_large(std::int64_t samples, const Settings& settings) {
  return samples >= (std::int64_t{1} << settings.at("lanes_log2"));
}

bool network_repays(const Runtime& runtime, const SlidingJob& job, const Program& program) {
  if (job.output.size() == 0) return true;
  if (!runtime.device().vector_cpu) return repays(runtime, job, program, kSavedOnWavelets);
  return repays(runtime, job, program, has_kernel_in_lanes(job) ? kSavedOnLanes : kSavedOnCursors);
}

bool is_large_for_cursors(const Device&, const SlidingJob& job, const Settings& settings) {
  return is_large(job.output.size(), settings);
}

bool replaces_cursors(const Runtime& runtime, const SlidingJob& job, const Settings& settings,
                      const Program& program) {
  return is_large_for_cursors(runtime.device(), job, settings) ||
         repays(runtime, job, program, kSavedOnCursors);
}

}  // namespace clsift::core::filter
