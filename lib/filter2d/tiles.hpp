// A job as the kernels see it: see cl_kernels/filter2d/tile.h.
#pragma once

#include "filter2d/job.hpp"

namespace clsift::core::filter2d {

class Tiles {
 public:
  // Of so many outputs.
  Tiles(const Job& job, Cell sides);

  // For a kernel with ANY_FOOTPRINT.
  Tiles& with_bars(const Runtime& runtime, const Job& job);

  [[nodiscard]] std::int64_t count() const { return tiling_.count; }

  // For a kernel that starts with JOB_PARAMETERS.
  template <class... Arguments>
  void launch(Chain& chain, const Kernel& kernel, std::int64_t groups, const Buffers& buffers,
              const Arguments&... arguments) const {
    chain.launch(kernel, groups, buffers[kInput], buffers[kOutput], buffers[kGaps], bars_.mem(),
                 input_images_, output_images_, sliding_, statistic_, tiling_, arguments...);
  }

 private:
  Rows input_images_;
  Rows output_images_;
  shared::SlidingAxes sliding_;
  shared::Statistic statistic_;
  shared::ImageTiling tiling_;
  DeviceBuffer bars_{};
};

// Those of cl_kernels/filter2d/tile.h.
Defines tile_defines(const Job& job, bool has_bars);

// In their place, for NARROW_LANES.
Defines narrow_defines(const Job& job);

// Gives each tile a work-group, and the kernel these further arguments.
template <class... Arguments>
std::unique_ptr<Launcher> group_for_each(const Tiles& tiles, const Kernel& kernel,
                                         const Arguments&... arguments) {
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    tiles.launch(chain, kernel, tiles.count(), buffers, arguments...);
  });
}

// How many lone work-items should take the tiles in turn, each with so much of the workspace.
std::int64_t lone_items(const Device& device, const Job& job, const Tiles& tiles,
                        std::int64_t item_bytes);

}  // namespace clsift::core::filter2d
