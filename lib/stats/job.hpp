// A call of stats, with its arguments checked.
#pragma once

#include <cstdint>

#include "runtime/tuning/table.hpp"

namespace clsift::core::stats {

// The twin of `Statistic` in cl_kernels/stats/statistic.h.
struct RowStatistic {
  enum class Kind : std::int32_t { quantile, trimmed_mean, mad };

  double proportion = 0.5;  // The quantile or the trim; never -0.
  Kind kind = Kind::quantile;
  std::int32_t omits_nan = 0;
};

enum { kInput, kOutput };

struct Job : JobBase {
  static constexpr std::array kRoles{reads("input", Cut::by_rows),
                                     writes("output", Cut::one_a_row)};

  RowStatistic statistic{};

  [[nodiscard]] const Rows& input() const { return *layouts[kInput]; }
  [[nodiscard]] const Rows& output() const { return *layouts[kOutput]; }
  // Of a value of the working type, and of its key.
  [[nodiscard]] std::int64_t key_bytes() const { return bytes_of(output().dtype); }
  // What cl_kernels/stats/keys.h needs.
  [[nodiscard]] Defines key_defines(std::int64_t lanes) const;
};

Job make_job(const CallersLayouts& given, const clsift_stats_options& options);

}  // namespace clsift::core::stats
