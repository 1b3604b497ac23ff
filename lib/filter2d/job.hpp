// The job of filter2d, and of filter3d, which is a second name for it.
#pragma once

#include "filter/job.hpp"
#include "filter2d/request.hpp"

namespace clsift::core::shared {
#include "filter2d/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::filter2d {

using network::Cell;

enum { kInput, kOutput, kGaps };

// Its rows run along z through volumes, or along y down images. Their axis 1 is x, along which the
// input's memory runs, if along any; that of a volume's y is 2. A footprint of one axis lies in
// images too, with a side of 1.
struct Job : JobBase, WindowRules {
  static constexpr Roles kRoles = filter::Job::kRoles;

  AxisWindow z{};
  AxisWindow y{};
  AxisWindow x{};
  network::Footprint footprint{};
  // Of the whole job, up to more than any tile has. A tile's shape follows them in each piece too,
  // so that a smaller piece never needs more memory.
  Cell whole_outputs{};
  // For a box of one axis. Then the layouts are this job's.
  std::optional<filter::Job> as_filter{};

  [[nodiscard]] const Rows& input() const { return *layouts[kInput]; }
  [[nodiscard]] const Rows& output() const { return *layouts[kOutput]; }
  [[nodiscard]] DType working() const { return working_type(input().dtype); }
  [[nodiscard]] bool is_volume() const { return z.window > 1; }
  [[nodiscard]] bool is_rectangle() const { return !is_volume() && footprint.is_box(); }
  [[nodiscard]] int y_axis() const { return is_volume() ? 2 : 0; }
  // Those of an array, less the axes that the window has.
  [[nodiscard]] Rows images_of(const Rows& array) const;
  // Its own outputs, with the bound of `whole_outputs`.
  [[nodiscard]] Cell outputs() const;
  [[nodiscard]] std::int64_t cells() const { return footprint.count(); }
  // Of a complete window.
  [[nodiscard]] KeptRanks ranks() const { return kept_ranks(statistic, cells(), working()); }
  // Whether a window with a result can hold fewer values than that.
  [[nodiscard]] bool has_gaps() const { return can_lack_values(cells(), input().dtype); }
  // Whether a network can take its gaps; see network/family.hpp.
  [[nodiscard]] bool suits_fillers() const;
  // Whether a kernel can compute in its type of 8 or 16 bits.
  [[nodiscard]] bool suits_narrow_lanes() const {
    return bytes_of(output().dtype) <= 2 && !has_gaps();
  }
  [[nodiscard]] shared::SlidingAxes for_kernel() const;
};

Job make_job(const CallersLayouts& given, const Options& options);

}  // namespace clsift::core::filter2d
