// The chain of outliers. Its steps are what the public plans of filter, stats and detect launch.
#pragma once

#include <memory>

#include "detect/job.hpp"
#include "outliers/job.hpp"
#include "stats/job.hpp"

namespace clsift::core {

// The median of each row's residuals.
StatsJob median_job(const OutliersJob& job);

class OutliersLauncher : public Launcher<OutliersBuffers> {
 public:
  OutliersLauncher(Runtime& runtime, const OutliersJob& job, const FilterVariant& filter,
                   const StatsVariant& stats);

  void enqueue(Chain& chain, const OutliersBuffers& buffers, DeviceMem workspace) const override;
  // The end of the chain. On the workspace as a launch left it, it lists the hits after the first
  // `listed` anew.
  void list_hits(Chain& chain, const OutliersBuffers& buffers, DeviceMem workspace,
                 std::int64_t listed) const;

 private:
  void set_thresholds(Chain& chain, const OutliersBuffers& buffers, DeviceMem workspace) const;

  OutliersJob job_;
  std::unique_ptr<FilterLauncher> filter_;
  std::unique_ptr<StatsLauncher> median_;
  std::unique_ptr<StatsLauncher> mad_;
  std::unique_ptr<Launcher<DetectBuffers>> detect_;
  Kernel set_thresholds_;
  Kernel finish_hits_;
  std::int64_t finish_groups_;

  // Offsets in the workspace.
  std::int64_t residuals_ = 0;
  std::int64_t medians_ = 0;
  std::int64_t mads_ = 0;
  std::int64_t above_ = 0;
  std::int64_t below_ = 0;
  std::int64_t scratch_ = 0;  // The steps run one after the other, so they share it.
};

}  // namespace clsift::core
