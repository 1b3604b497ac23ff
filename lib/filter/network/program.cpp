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
  return {family, std::min<std::int64_t>(settings.at("leaf"), family)};
}

Program network_program(const Runtime& runtime, const std::string& file, const SlidingJob& job,
                        NetworkShape shape, Defines defines) {
  const KeptRanks ranks = job.ranks();
  const network::Selection selection{static_cast<int>(job.window), static_cast<int>(ranks.first),
                                     static_cast<int>(ranks.count), static_cast<int>(shape.family)};
  return {runtime, file, defines.set("FAMILY", shape.family).set("LEAF", shape.leaf),
          [=] { return network_source(selection, static_cast<int>(shape.leaf)); }};
}

}  // namespace clsift::core::filter
