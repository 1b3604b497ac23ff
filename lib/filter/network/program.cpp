#include "filter/network/program.hpp"

#include <algorithm>

#include "filter/complete_windows.hpp"
#include "filter/network/source.hpp"

namespace clsift::core::filter {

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
  // Signals that are not interleaved take more code to move, so that a long core's would overflow a
  // GPU's instruction cache. The loop that shortens it costs registers: too many for the longest
  // cores, and for a rank in float32 enough that fewer work-groups run at once.
  constexpr std::int64_t kShortestLoopedCore = 64;
  constexpr std::int64_t kMostLoopedBytes = 640;
  const std::int64_t core = job.window - family + 1;
  const bool loops_core_sort = !device.vector_cpu && !job.input.interleaved() &&
                               (job.ranks().count > 2 || job.output.dtype == DType::float64) &&
                               core >= kShortestLoopedCore &&
                               core * bytes_of(job.output.dtype) <= kMostLoopedBytes;
  // Each window of a MAD's leaf keeps all its ranks.
  constexpr int kLargestMadLeaf = 4;
  const std::int64_t leaf = job.need() == kMad ? kLargestMadLeaf : settings.at("leaf");
  return {family, std::min(leaf, family), loops_core_sort};
}

Program network_program(const Runtime& runtime, const std::string& file, const SlidingJob& job,
                        NetworkShape shape, Defines defines) {
  const shared::Filling filling = job.filling();
  const network::Selection selection{static_cast<int>(job.window), filling.first_rank,
                                     filling.ranks, static_cast<int>(shape.family),
                                     job.need() == kMeanOfRanks && job.ranks().count > 2};
  defines.set("FAMILY", shape.family)
      .set("LEAF", shape.leaf)
      .set("FILLS_GAPS", job.needs_fillers());
  if (job.needs_fillers()) {
    defines.set("FILLED_RANKS", filling.ranks)
        .set("FILLING", concat("((Filling){", filling.first_rank, ", ", filling.ranks, ", ",
                               filling.low_share, ", ", filling.is_exact, "})"));
  }
  return {runtime, file, defines, [=] {
            return network_source(selection, static_cast<int>(shape.leaf), shape.loops_core_sort);
          }};
}

}  // namespace clsift::core::filter
