#include "filter/choice.hpp"

#include "filter/table.hpp"

namespace clsift::core::filter {
namespace {

// A wider core of float64 overflows a GPU's registers.
constexpr std::int64_t kWidestDoubleNetwork = 160;
// Each lane or tile reads a whole window, however few outputs it has.
constexpr std::int64_t kLeastWindows = 8;

// Roughly what a faster kernel saves on one output, in seconds of one compute unit.
constexpr double kSavedOnCursors = 25e-9;
constexpr double kSavedOnWavelets = 4e-9;
constexpr double kSavedOnSpecialists = 1e-9;
constexpr double kMadFactor = 3;

// The kernel of `general` that is written for this kind of statistic, if there is one.
std::string_view specialist_for(const Device& device, const SlidingJob& job) {
  if (scans_obstacle(job).empty()) return device.vector_cpu ? "general-scans" : "general-teams";
  if (device.vector_cpu && sorted_obstacle(device, job).empty()) return "general-sorted";
  if (device.vector_cpu) return general_lanes_obstacle(job).empty() ? "general-lanes" : "";
  return general_tiles_obstacle(device, job).empty() ? "general-tiles" : "";
}

double saved_on_fallback(const Device& device, const SlidingJob& job) {
  return (device.vector_cpu ? kSavedOnCursors : kSavedOnWavelets) * (job.is_mad() ? kMadFactor : 1);
}

bool repays(const Runtime& runtime, const SlidingJob& job, const Program& program, double saved) {
  const auto units = static_cast<double>(runtime.device().compute_units);
  return program.repays_compiling(runtime, static_cast<double>(job.output.size()) * saved / units);
}

// The narrowest window at which the scans beat a compiled network.
std::int64_t narrowest_scan(const Device& device, const SlidingJob& job) {
  if (device.vector_cpu) return job.has_gaps() ? 1 : 24;
  if (job.is_extreme()) return job.has_gaps() ? 128 : 257;
  return job.has_gaps() ? 64 : 192;
}

}  // namespace

std::vector<std::string_view> preferred_kernels(const Device& device, const SlidingJob& job) {
  if (is_mostly_padding(job)) return {"general"};
  const bool is_long = job.output.size() >= kLeastWindows * job.window;
  const bool overflows_registers =
      !device.vector_cpu && job.output.dtype == DType::float64 && job.window > kWidestDoubleNetwork;
  const bool is_outrun =
      is_long && scans_obstacle(job).empty() && job.window >= narrowest_scan(device, job);
  std::vector<std::string_view> names;
  if (!overflows_registers && !is_outrun) names.emplace_back("network");
  if (const std::string_view name = specialist_for(device, job); is_long && !name.empty())
    names.push_back(name);
  names.emplace_back("general");
  return names;
}

bool is_mostly_padding(const SlidingJob& job) {
  constexpr std::int64_t kNarrowest = 1024;
  const std::int64_t length = job.input.length;
  // The length is bounded first, so that its square cannot overflow.
  return job.edge != CLSIFT_EDGE_SHRINK && job.window >= kNarrowest && length < job.window &&
         length * length <= 2 * job.window;
}

double effort_of_short_signals(const SlidingJob& job) {
  // The weights go through a whole signal for each output, at so many samples for a cursor's step.
  // Other kernels go through a whole window for each signal.
  constexpr std::int64_t kWeighedInAStep = 32;
  const std::int64_t length = job.input.length;
  return static_cast<double>(is_mostly_padding(job) && !job.has_queries()
                                 ? ceil_div(length, kWeighedInAStep)
                                 : ceil_div(job.without_empty_reach().window, length));
}

bool is_large(std::int64_t samples, const Settings& settings) {
  return samples >= (std::int64_t{1} << settings.at("lanes_log2"));
}

bool network_repays(const Runtime& runtime, const SlidingJob& job, const Program& program) {
  if (job.output.size() == 0) return true;
  const bool has_specialist = !specialist_for(runtime.device(), job).empty();
  return repays(runtime, job, program,
                has_specialist ? kSavedOnSpecialists : saved_on_fallback(runtime.device(), job));
}

bool has_many_outputs(const Device&, const SlidingJob& job, const Settings& settings) {
  return is_large(job.output.size(), settings);
}

bool specialist_repays(const Runtime& runtime, const SlidingJob& job, const Settings& settings,
                       const Program& program) {
  return has_many_outputs(runtime.device(), job, settings) ||
         repays(runtime, job, program, saved_on_fallback(runtime.device(), job));
}

}  // namespace clsift::core::filter
