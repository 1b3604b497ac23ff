#include "detect/hit_lister.hpp"

#include <algorithm>

namespace clsift::core::detect {
namespace {

constexpr std::int64_t kNumberBytes = sizeof(cl_long);
// A burst's hits are the bits of one ulong.
constexpr std::int64_t kMaxBurstValues = 64;

}  // namespace

HitLister::HitLister(const Runtime& runtime, const Job& job, const Geometry& geometry,
                     Workspace& workspace)
    : geometry_(geometry),
      list_(job.result().for_kernel()),
      unit_starts_(workspace.add(geometry.split.units() * kNumberBytes)),
      tile_starts_(
          workspace.add(ceil_div(geometry.split.units(), shared::TILE_UNITS) * kNumberBytes)) {
  const Device& device = runtime.device();
  const std::int64_t group = device.vector_cpu ? 1 : device.group_size(256, 2 * kNumberBytes);
  const Program numbering(runtime, "detect/number_hits.cl", Defines().set("GROUP_SIZE", group));
  number_units_ = numbering.kernel("number_units", group);
  number_tiles_ = numbering.kernel("number_tiles", group);

  const std::int64_t lanes = geometry.abreast ? 1 : geometry.lanes;
  // Few work-items have anything to read, so on a GPU the time goes in waiting for each burst.
  const std::int64_t most_loads = device.vector_cpu ? 8 : 32;
  const std::int64_t list_group = device.group_size(128);
  const Program listing(runtime, "detect/list_hits.cl",
                        value_defines(job.input().dtype, lanes, job.is_two_sided, geometry.is_flat)
                            .set("BURST", std::min(kMaxBurstValues / lanes, most_loads))
                            .set("GROUP_SIZE", list_group));
  list_hits_ = listing.kernel("list_hits", list_group);
}

void HitLister::enqueue_numbering(Chain& chain, DeviceMem tallies, DeviceMem total,
                                  DeviceMem workspace) const {
  const std::int64_t units = geometry_.split.units();
  const std::int64_t tiles = ceil_div(units, shared::TILE_UNITS);
  chain.launch(number_units_, tiles, units, tallies, workspace + unit_starts_,
               workspace + tile_starts_);
  chain.launch(number_tiles_, 1, tiles, workspace + tile_starts_, total);
}

void HitLister::enqueue_listing(Chain& chain, const SearchArguments& search, DeviceMem list,
                                DeviceMem workspace, std::int64_t listed) const {
  if (list_.count == 0) return;
  chain.launch(list_hits_, ceil_div(geometry_.split.units(), list_hits_.group_size),
               geometry_.split, search.input, geometry_.rows, geometry_.numbers,
               search.shared_limits, search.has_row_limits, search.row_limits, search.tallies,
               workspace + unit_starts_, workspace + tile_starts_, listed, list, list_);
}

}  // namespace clsift::core::detect
