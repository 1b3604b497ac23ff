// A job as the kernels of `general` see it: see cl_kernels/filter/general/stream.h.
#pragma once

#include <cstdint>

#include "filter/sliding.hpp"

namespace clsift::core::filter {

// The twin of `Statistic` in cl_kernels/filter/general/cuts.h.
struct KernelStatistic {
  enum Kind : std::int32_t { quantile, trimmed_mean, rank_mean };

  std::uint64_t proportion;
  Kind kind;
  std::uint32_t first_rank;
  std::uint32_t kept_ranks;
  std::uint32_t least_count;
  std::int32_t omit_nan;
  std::int32_t unused;
};

struct KernelStream {
  std::int64_t length;
  std::int64_t stretch_length;
  std::int64_t row_stretches;
  std::int64_t rows_first;
};

struct Tiling {
  std::int64_t first;
  std::int64_t end;
  std::int64_t step;
  std::int64_t windows;
  std::int64_t pitch;

  [[nodiscard]] std::int64_t tiles() const { return ceil_div(end - first, step); }
};

class Stream {
 public:
  // Cuts each row into equal stretches of at most `stretch_outputs`.
  Stream(const SlidingJob& job, std::int64_t stretch_outputs);

  [[nodiscard]] std::int64_t length() const { return stream_.length; }
  [[nodiscard]] std::int64_t stretch_length() const { return stream_.stretch_length; }
  // How many start in the stream, with those that have no output.
  [[nodiscard]] std::int64_t windows() const { return length() - job_.window + 1; }
  [[nodiscard]] bool is_mean() const { return statistic_.kind != KernelStatistic::quantile; }

  // For a kernel that starts with JOB_PARAMETERS.
  template <class... Arguments>
  void launch(Chain& chain, const Kernel& kernel, std::int64_t groups, const Buffers& buffers,
              const Arguments&... arguments) const {
    chain.launch(kernel, groups, buffers[kInput], buffers[kOutput], buffers[kGaps], job_.input,
                 job_.output, job_.for_kernel(), statistic_, stream_, arguments...);
  }

 private:
  SlidingJob job_;
  KernelStatistic statistic_;
  KernelStream stream_{};
};

inline std::int64_t key_bytes(const SlidingJob& job) { return bytes_of(job.output.dtype); }

// The size of `Cuts` in cl_kernels/filter/general/cuts.h.
inline std::int64_t cuts_bytes(const SlidingJob& job) { return 2 * key_bytes(job) + 8; }

}  // namespace clsift::core::filter
