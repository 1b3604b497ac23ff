// A job as the kernels of `general` see it: see cl_kernels/filter/general/tape.h.
#pragma once

#include <cstdint>

#include "filter/costs.hpp"

namespace clsift::core::filter {

// What the cursors and the wavelets take: they look up anything, in any window.
constexpr Abilities every_job(Devices devices) {
  return {devices, kLookedUp | kStanding, Gaps::taken, true, CLSIFT_MAX_QUANTILES};
}

// Of the structs in cl_kernels/filter/general/records.h.
struct RecordSizes {
  std::int64_t key;
  std::int64_t cuts;
  std::int64_t step;
  std::int64_t local_memory;
};

RecordSizes sizes_of(const SlidingJob& job, std::int64_t group_size);
Defines general_defines(const SlidingJob& job, std::int64_t group_size);
Defines query_defines(const SlidingJob& job, std::int64_t group_size);

inline std::int64_t tiles_in(const shared::TapeTiling& tiling) {
  return ceil_div(tiling.end - tiling.first, tiling.step);
}

class Tape {
 public:
  // Cuts each row into equal segments of at most `segment_outputs`; with ranges, not at all.
  Tape(const SlidingJob& job, std::int64_t segment_outputs);
  static Tape for_gpus(const SlidingJob& job);

  [[nodiscard]] std::int64_t length() const { return tape_.length; }
  [[nodiscard]] std::int64_t segment_length() const { return tape_.segment_length; }
  // How many start on the tape, with those that have no output.
  [[nodiscard]] std::int64_t windows() const {
    return job_.ranges ? length() : length() - job_.window + 1;
  }
  [[nodiscard]] bool has_queries() const { return job_.has_queries(); }
  // Whether it is summed from the cuts of all windows.
  [[nodiscard]] bool is_mean() const { return job_.need() == kMeanOfRanks && !has_queries(); }

  // For a kernel that starts with JOB_PARAMETERS.
  template <class... Arguments>
  void launch(Chain& chain, const Kernel& kernel, std::int64_t groups, const Buffers& buffers,
              const Arguments&... arguments) const {
    chain.launch(kernel, groups, buffers[kInput], buffers[kOutput], buffers[kGaps], job_.input,
                 job_.output, job_.for_kernel(), job_.statistic, tape_, arguments...);
  }

  // For one that goes on with QUERY_PARAMETERS.
  template <class... Arguments>
  void launch_queries(Chain& chain, const Kernel& kernel, std::int64_t groups,
                      const Buffers& buffers, const Arguments&... arguments) const {
    launch(chain, kernel, groups, buffers, job_.queries(), buffers[kRanges], arguments...);
  }

 private:
  SlidingJob job_;
  shared::Tape tape_{};
};

}  // namespace clsift::core::filter
