// A call of stats, with its arguments checked.
#pragma once

#include <cstdint>

#include "runtime/tuning/variant.hpp"

namespace clsift::core {

// The twin of `Statistic` in cl_kernels/stats/statistic.h.
struct RowStatistic {
  enum class Kind : std::int32_t { quantile, trimmed_mean, mad };

  double proportion = 0.5;  // The quantile or the trim; never -0.
  Kind kind = Kind::quantile;
  std::int32_t omits_nan = 0;
};

struct StatsJob {
  Rows input{};
  Rows output{};  // One value a row.
  RowStatistic statistic{};

  // Of a value of the working type, and of its key.
  [[nodiscard]] std::int64_t key_bytes() const { return bytes_of(output.dtype); }
  // What cl_kernels/stats/keys.h needs.
  [[nodiscard]] Defines key_defines(std::int64_t lanes) const;
};

struct StatsBuffers {
  DeviceMem input{};
  DeviceMem output{};
};

using StatsLauncher = Launcher<StatsBuffers>;
using StatsVariant = Variant<StatsJob, StatsBuffers>;

StatsJob stats_job(const Device& device, const clsift_layout& input, const clsift_layout& output,
                   const clsift_stats_options& options);

// Checks an output that gets one value of the working type for each row of `input`.
Rows row_results(const char* name, const clsift_layout& layout, const Rows& input);

}  // namespace clsift::core
