// A call of stats, with its arguments checked.
#pragma once

#include <cstdint>

#include "runtime/tuning/choice.hpp"

namespace clsift::core::shared {
#include "stats/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::stats {

// Only kernels have the centers, and only if another operation asks: with a MAD, each row's median,
// at an offset that is the row's number.
enum { kInput, kOutput, kCenters };

struct Job : JobBase {
  static constexpr Role kRoles[] = {reads("input", Cut::by_rows), writes("output", Cut::one_a_row)};

  shared::Statistic statistic{};
  // With any, the output has a plane for each, and kernels see only the jobs of single planes.
  std::vector<cl_ulong> quantiles{};

  [[nodiscard]] const Rows& input() const { return *layouts[kInput]; }
  [[nodiscard]] const Rows& output() const { return *layouts[kOutput]; }
  [[nodiscard]] Job of_plane(std::size_t plane) const;
  // Of a value of the working type, and of its key.
  [[nodiscard]] std::int64_t key_bytes() const { return bytes_of(output().dtype); }
  [[nodiscard]] Defines defines(std::int64_t lanes) const {
    return type_defines(input().dtype).set("LANES", lanes);
  }
};

// Of the structs in cl_kernels/stats/records.h.
struct RecordSizes {
  std::int64_t kept;
  std::int64_t progress;
  std::int64_t radix_scratch;
};

RecordSizes sizes_of(const Job& job, std::int64_t group_size);

Job make_job(const CallersLayouts& given, const clsift_stats_options& options);

}  // namespace clsift::core::stats
