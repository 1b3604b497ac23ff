// A call of stats, with its arguments checked.
#pragma once

#include <cstdint>

#include "runtime/arrays/whole_rows.hpp"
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
  int further_axes = 0;  // Of a row.

  [[nodiscard]] WholeRows whole_input() const { return {*layouts[kInput], further_axes}; }
  // A kernel that doesn't sort gets only jobs whose rows are one line each.
  [[nodiscard]] Rows input() const { return whole_input().rows(); }
  [[nodiscard]] const Rows& output() const { return *layouts[kOutput]; }
  // The output as kernels take it: its first plane, and where the others lie.
  [[nodiscard]] Rows results() const;
  // With the proportions of as many quantiles as it holds, from `first` on.
  [[nodiscard]] shared::OutputPlanes planes(std::int64_t first = 0) const;
  // How many times as long as for a median a selection takes.
  [[nodiscard]] double selections() const;
  [[nodiscard]] DType working() const { return working_type(layouts[kInput]->dtype); }
  [[nodiscard]] bool has_wide_output() const { return output().dtype != working(); }
  // Of a value of the working type, and of its key.
  [[nodiscard]] std::int64_t key_bytes() const { return bytes_of(working()); }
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
