// The further test of the hits whose windows pass an end of their row.
#pragma once

#include "filter/table.hpp"
#include "outliers/job.hpp"

namespace clsift::core::outliers {

struct End {
  Segment residuals;
  filter::Kernels mads;
};

// None, one or two.
std::vector<End> choose_ends(const Runtime& runtime, const Job& job);

struct EndBuffers {
  DeviceMem input;
  DeviceMem ranges;
  DeviceMem residuals;
  DeviceMem centers;
  DeviceMem above;
  DeviceMem below;
};

// The filter for the MADs of some of a job's windows, and the bytes to its parts of two arrays.
struct EndFilter {
  filter::Job job;
  std::int64_t input_offset = 0;
  std::int64_t ranges_offset = 0;
};

// Sets the residual of each hit that fails the test to NaN.
class EndLauncher {
 public:
  EndLauncher(const Runtime& runtime, const End& end, const Job& job, const shared::Test& test);
  [[nodiscard]] std::int64_t workspace_bytes() const { return workspace_.bytes(); }
  void enqueue(Chain& chain, const EndBuffers& buffers, DeviceMem workspace) const;

 private:
  shared::Test test_;
  Rows input_rows_;
  Rows residual_rows_;
  EndFilter filter_;
  Rows mad_rows_;  // With a value for each residual of the end.
  shared::End end_{};
  std::unique_ptr<Launcher> mads_;
  Kernel mark_;
  Kernel clear_;
  Workspace workspace_;
  std::int64_t mark_words_ = 0;
  std::int64_t marks_ = 0;
  std::int64_t scratch_ = 0;
};

}  // namespace clsift::core::outliers
