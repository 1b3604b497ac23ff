// What a job demands, what a kernel takes, and the words for a job that it refuses.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/device/device.hpp"
#include "runtime/estimators.hpp"

namespace clsift::core {

// A set of statistics is a sum of `Need`s, and of these cases, for which simpler kernels suffice.
inline constexpr unsigned kExtreme = 1 << 8;        // The minimum or the maximum.
inline constexpr unsigned kPlainMean = 1 << 9;      // Of all values.
inline constexpr unsigned kSingleRank = 1 << 10;    // The mean of one.
inline constexpr unsigned kWideQuantile = 1 << 11;  // In float64, of a working type of float32.
// What a source of order meets that can only look values up.
inline constexpr unsigned kLookedUp = kQuantile | kMeanOfRanks | kMad | kAnyQuestions;

// The devices that a kernel is written for; see Device::vector_cpu.
enum class Devices { all, cpus, gpus };

// What a kernel does with a window that has gaps.
enum class Gaps {
  taken,   // It computes it, so it can also follow a kernel that marks them.
  filled,  // It computes it where that suits fillers, and else marks it.
  marked,  // It marks it for a second kernel.
};

struct Demands {
  unsigned statistic = 0;  // Its need, and the cases that it is; 0 in an operation without one.
  bool has_gaps = false;
  bool has_ranges = false;
  std::int64_t planes = 1;
  bool suits_fillers = false;
  bool follows_marks = false;  // Only the windows that another kernel has marked count.
};

struct Abilities {
  Devices devices = Devices::all;
  unsigned statistics = 0;
  Gaps gaps = Gaps::taken;
  bool ranges = false;
  std::int64_t planes = 1;    // In one pass.
  bool narrow_lanes = false;  // It computes in a type of 8 or 16 bits that is kept.

  [[nodiscard]] bool fit(const Device& device) const {
    return devices != (device.vector_cpu ? Devices::gpus : Devices::cpus);
  }
  [[nodiscard]] bool leave_gaps(const Demands& job) const {
    const bool fills = gaps == Gaps::filled && job.suits_fillers;
    return job.has_gaps && gaps != Gaps::taken && !fills;
  }
};

// A bound on one of a job's sizes, which may depend on the device and the tuning.
struct Limit {
  const char* what;  // Such as "windows".
  std::int64_t value;
  std::int64_t most;
  std::int64_t least = INT64_MIN;
  const char* unit = "";  // After the bound, such as " bytes".
  const char* advice = "";
};
using Limits = std::vector<Limit>;

// A condition with no size to tell. It completes "it needs".
inline Limit needs(const char* what, bool is_met) { return {what, is_met ? 0 : 1, 0, 0, nullptr}; }

// If not, both say why in `refusal`, unless that is null.
bool can_meet(const Abilities& kernel, const Demands& job, std::string* refusal = nullptr);
bool are_kept(const Limits& limits, std::string* refusal = nullptr);

}  // namespace clsift::core
