// Turns the tallies of a search into the ordered list of hits.
#pragma once

#include <cstdint>

#include "detect/geometry.hpp"
#include "detect/limits.hpp"

namespace clsift::core::detect {

// What the kernels that search, and the one that lists, take alike.
struct SearchArguments {
  DeviceMem input;
  shared::SharedLimits shared_limits;
  std::int32_t has_row_limits;
  DeviceMem row_limits;
  DeviceMem tallies;
};

class HitLister {
 public:
  // Adds its parts to `workspace`.
  HitLister(const Runtime& runtime, const Job& job, const Geometry& geometry, Workspace& workspace);

  // Finds the place of each unit's hits in the list, and their total.
  void enqueue_numbering(Chain& chain, DeviceMem tallies, DeviceMem total,
                         DeviceMem workspace) const;
  void enqueue_listing(Chain& chain, const SearchArguments& search, DeviceMem list,
                       DeviceMem workspace, std::int64_t listed) const;

 private:
  Geometry geometry_;
  shared::Rows list_;
  std::int64_t unit_starts_;
  std::int64_t tile_starts_;
  Kernel number_units_;
  Kernel number_tiles_;
  Kernel list_hits_;
};

}  // namespace clsift::core::detect
