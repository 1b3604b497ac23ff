#include "filter/network/program.hpp"

#include <algorithm>

#include "filter/complete_windows.hpp"
#include "filter/network/source.hpp"

namespace clsift::core::filter {
namespace {

// See cl_kernels/filter/kept.h.
std::int64_t trim_steps(const SlidingJob& job) {
  const auto trimmed = [&](std::int64_t count) {
    return kept_ranks(job.statistic, count, job.output.dtype).first;
  };
  std::int64_t steps = 0;
  for (std::int64_t count = 1; count <= job.window; ++count)
    steps |= (trimmed(count) - trimmed(count - 1)) << count;
  return steps;
}

}  // namespace

std::int64_t natural_family(std::int64_t window, std::int64_t largest) {
  // A family near the whole window leaves a core too small to be worth sharing.
  return floor_power_of_two(std::clamp<std::int64_t>(window * 3 / 4, 1, largest));
}

NetworkShape network_shape(const Device& device, const SlidingJob& job, const Settings& settings) {
  constexpr std::int64_t kLargestInRegisters = 64;
  std::int64_t family = natural_family(job.window);
  if (settings.at("group") > 0) {
    family = std::min<std::int64_t>(settings.at("group"), floor_power_of_two(job.window));
  } else if (!device.vector_cpu && job.output.dtype == DType::float64) {
    family = std::min(family, kLargestInRegisters / 2);
  }
  if (!device.vector_cpu) family = std::min(family, kLargestInRegisters);
  // A long core's code would overflow a GPU's instruction cache, the sooner where the signals are
  // not interleaved, which take more code to move. The loop that shortens it costs registers: too
  // many for a rank in float32, and for the longest cores in float64.
  constexpr std::int64_t kShortestLoopedCore = 64;
  constexpr std::int64_t kShortestCrowdingCore = 128;
  constexpr std::int64_t kMostLoopedDoubles = 80;
  const std::int64_t core = job.window - family + 1;
  const bool is_crowded = family == kLargestInRegisters && core >= kShortestCrowdingCore;
  const bool is_long = is_crowded || (core >= kShortestLoopedCore && !job.input.interleaved());
  const bool has_room =
      job.output.dtype == DType::float64 ? core <= kMostLoopedDoubles : job.ranks().count > 2;
  const bool loops_core_sort = !device.vector_cpu && is_long && has_room;
  constexpr int kLeafOfManyRanks = 4;
  const bool keeps_many = job.need() == kMad || (job.is_summed() && job.network_fills_gaps());
  const std::int64_t leaf = keeps_many ? kLeafOfManyRanks : settings.at("leaf");
  return {family, std::min(leaf, family), loops_core_sort, !device.vector_cpu && is_crowded};
}

Program network_program(const Runtime& runtime, const std::string& file, const SlidingJob& job,
                        NetworkShape shape, Defines defines) {
  const shared::Filling filling = job.filling();
  const bool fills_gaps = job.network_fills_gaps();
  const network::Selection selection{
      static_cast<int>(job.window), filling.first_rank, filling.ranks,
      static_cast<int>(shape.family),
      job.need() == kMeanOfRanks && !fills_gaps && filling.ranks > 2};
  defines.set("FAMILY", shape.family).set("LEAF", shape.leaf).set("FILLS_GAPS", fills_gaps);
  if (fills_gaps) {
    defines.set("FILLED_RANKS", filling.ranks)
        .set("FILLING", concat("((Filling){", filling.first_rank, ", ", filling.ranks, ", ",
                               filling.low_share, ", ", filling.is_exact, "})"));
    if (job.is_summed()) defines.set("TRIM_STEPS", trim_steps(job));
  }
  return {runtime, file, defines, [=] {
            return network_source(selection, static_cast<int>(shape.leaf), shape.loops_core_sort);
          }};
}

}  // namespace clsift::core::filter
