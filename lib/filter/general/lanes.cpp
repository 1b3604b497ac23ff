// Launches cl_kernels/filter/general/lanes.cl.
#include <algorithm>

#include "filter/general/launchers.hpp"
#include "filter/network/launchers.hpp"
#include "filter/network/source.hpp"

namespace clsift::core::general {
namespace {

constexpr int kSmallestGroup = 16;
constexpr int kLargestGroup = 128;
constexpr int kLeaf = 8;
// A longer core, which is sorted anew for each group, costs more than the cursors do.
constexpr int kLongestCore = 512;

// Its candidates hold no padding, so its networks serve every window and rank.
constexpr network::Selection kAnyRank{2 * kLargestGroup - 1, kLargestGroup - 1, 1, kLargestGroup};

}  // namespace

std::unique_ptr<FilterLauncher> make_lanes(Runtime& runtime, const SlidingJob& job) {
  const std::int64_t group =
      std::min<std::int64_t>(floor_power_of_two(job.window * 3 / 4), kLargestGroup);
  if (job.statistic.kind != CLSIFT_QUANTILE || job.has_gaps() || group < kSmallestGroup ||
      job.window - group + 1 > kLongestCore) {
    return nullptr;
  }
  Defines defines = job.defines();
  defines.set("GROUP", kLargestGroup).set("LEAF", kLeaf).set("LONGEST_CORE", kLongestCore);
  return make_in_lanes(runtime.device(), job, group, 0, defines, [&](const Defines& all) {
    return Program(runtime, "filter/general/lanes.cl", all,
                   [] { return network_source(kAnyRank, kLeaf); });
  });
}

}  // namespace clsift::core::general
