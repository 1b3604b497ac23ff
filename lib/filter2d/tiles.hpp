// A job as the kernels see it: see cl_kernels/filter2d/tile.h.
#pragma once

#include "filter2d/job.hpp"
#include "runtime/arrays/planes.hpp"

namespace clsift::core::filter2d {

class Tiles {
 public:
  // Of so many outputs.
  Tiles(const Job& job, std::int64_t height, std::int64_t width)
      : input_images_(first_plane(job.input())),
        output_images_(first_plane(job.output())),
        sliding_(job.for_kernel()),
        statistic_(job.statistic),
        tiling_{0, ceil_div(sliding_.y.outputs, height), ceil_div(sliding_.x.outputs, width),
                static_cast<cl_int>(height), static_cast<cl_int>(width)} {
    tiling_.count = output_images_.count() * tiling_.down * tiling_.across;
  }

  [[nodiscard]] std::int64_t count() const { return tiling_.count; }

  // For a kernel that starts with JOB_PARAMETERS.
  template <class... Arguments>
  void launch(Chain& chain, const Kernel& kernel, std::int64_t groups, const Buffers& buffers,
              const Arguments&... arguments) const {
    chain.launch(kernel, groups, buffers[kInput], buffers[kOutput], buffers[kGaps], input_images_,
                 output_images_, sliding_, statistic_, tiling_, arguments...);
  }

 private:
  Rows input_images_;
  Rows output_images_;
  shared::Sliding2d sliding_;
  shared::Statistic statistic_;
  shared::ImageTiling tiling_;
};

// Gives each tile a work-group, and the kernel these further arguments.
template <class... Arguments>
std::unique_ptr<Launcher> group_for_each(const Tiles& tiles, const Kernel& kernel,
                                         const Arguments&... arguments) {
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    tiles.launch(chain, kernel, tiles.count(), buffers, arguments...);
  });
}

}  // namespace clsift::core::filter2d
