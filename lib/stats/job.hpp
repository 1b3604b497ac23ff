// A call of stats, with its arguments checked.
#pragma once

#include <cstdint>

#include "runtime/statistic.hpp"
#include "runtime/tuning/choice.hpp"

namespace clsift::core::shared {
#include "stats/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::stats {

enum { kInput, kOutput };

struct Job : JobBase {
  static constexpr Role kRoles[] = {reads_samples("input", Cut::by_rows),
                                    writes("output", Cut::one_a_row)};

  shared::Statistic statistic{};
  // With any, the output has a plane for each.
  std::vector<cl_ulong> quantiles{};
  // For another operation: all the estimator's results, each as dense rows after the one before.
  bool keeps_all_results = false;

  [[nodiscard]] const Rows& input() const { return *layouts[kInput]; }
  [[nodiscard]] const Rows& output() const { return *layouts[kOutput]; }
  // The output as kernels take it: its first plane, and where the others lie.
  [[nodiscard]] Rows results() const;
  [[nodiscard]] shared::OutputPlanes planes() const;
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
