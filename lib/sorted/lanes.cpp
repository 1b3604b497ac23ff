// The source of cl_kernels/sorted/lanes.h.
#include "sorted/in_lanes.hpp"
#include "sorted/ways.hpp"

namespace clsift::core::sorted {
namespace {

constexpr std::int64_t kLongestRow = 1 << 26;  // The kernel counts all lanes' values in 32 bits.
// Interleaved rows are loaded several bundles at a time, which must stay in a cache.
constexpr std::int64_t kMostBundles = 32;
constexpr std::int64_t kCachedBytes = 1100 << 10;

std::int64_t vector_bytes(const Device& device, DType input) {
  return device.lanes_for(input) * bytes_of(working_type(input));
}

// Lanes and cores that get no row wait all the same.
Cost cost(const Device& device, const Rows& rows, double asking) {
  const std::int64_t bundles = ceil_div(rows.count(), device.lanes_for(rows.dtype));
  return {.seconds = seconds_for(device, round_up(bundles, device.compute_units),
                                 bundle_nanoseconds(device, rows.dtype, rows.length, asking)),
          .workspace = padded_length(rows.length) * vector_bytes(device, rows.dtype)};
}

}  // namespace

Source lanes_source(const Runtime& runtime, const WholeRows& input, const Settings& settings,
                    std::int64_t spare) {
  const Device& device = runtime.device();
  const Rows rows = input.rows();
  const std::int64_t lanes = device.lanes_for(rows.dtype);
  const std::int64_t all_bundles = std::max<std::int64_t>(ceil_div(rows.count(), lanes), 1);
  const std::int64_t item_bundles =
      ceil_div(all_bundles, device.compute_units * settings.at("waves"));
  // The spare vector keeps the bundles in different sets of the cache.
  const std::int64_t pitch = padded_length(rows.length) + 1;
  const std::int64_t bundle_bytes = pitch * vector_bytes(device, rows.dtype);
  const std::int64_t bundles =
      std::clamp<std::int64_t>(kCachedBytes / bundle_bytes, 1,
                               rows.interleaved() ? std::min(item_bundles, kMostBundles) : 1);
  const shared::Sharing sharing{
      .is_interleaved = rows.interleaved() ? 1 : 0,
      .item_rows = item_bundles * lanes,
      .item_bytes =
          (bundles * pitch + spare) * vector_bytes(device, rows.dtype) + shared::LINE_BYTES,
      .bundles = static_cast<cl_int>(bundles),
      .pitch = static_cast<cl_int>(pitch)};
  const std::int64_t items = ceil_div(all_bundles, item_bundles);
  return {.defines = way_defines("SORTS_IN_LANES", rows.dtype, lanes, 1),
          .groups = items,
          .rows = rows,
          .lines = input.lines(),
          .sharing = sharing,
          .workspace_bytes = items * sharing.item_bytes};
}

Way lanes_way() {
  return {"sort-lanes", Devices::cpus, [](const Device&, DType) { return kLongestRow; }, cost,
          [](const Runtime& runtime, const WholeRows& input, const Settings& settings) {
            return lanes_source(runtime, input, settings, 0);
          }};
}

}  // namespace clsift::core::sorted
