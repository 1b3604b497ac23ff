// The sources of items.h and teams.h in cl_kernels/sorted, which keep rows in a GPU's local memory.
#include "sorted/ways.hpp"

namespace clsift::core::sorted {
namespace {

constexpr std::int64_t kMostItemBytes = 512;  // That a work-item sorts alone.
constexpr std::int64_t kMemberBytes = 128;    // That a member of a team holds.
constexpr std::int64_t kLargestTeam = 256;

std::int64_t key_bytes(DType input) { return bytes_of(working_type(input)); }

Source in_groups(const char* macro, const Device& device, const WholeRows& input,
                 std::int64_t group_size, std::int64_t group_rows) {
  Source source{.defines = way_defines(macro, input.array.dtype, 1, group_size),
                .group_size = group_size,
                .rows = input.rows(),
                .lines = input.lines()};
  source.groups = ceil_div(source.rows.count(), group_rows);
  source.sharing.is_interleaved = source.rows.interleaved() ? 1 : 0;
  source.defines.set("SHORT_BLOCKS", device.quirks.slow_on_long_blocks)
      .set("LINE_DIMS", std::min<std::int64_t>(source.lines.for_kernel().dims, 2));
  return source;
}

// Each number of slots is a program, and each slot costs comparators.
std::int64_t slots_for(std::int64_t length) {
  return round_up(std::max<std::int64_t>(length, 1), length <= 16 ? 2 : 4);
}

// A tile may have a spare column.
std::int64_t columns(const Device& device, DType input, std::int64_t slots) {
  return device.free_local_memory() / (slots * key_bytes(input)) - 1;
}

std::int64_t longest_for_items(const Device& device, DType input) {
  std::int64_t slots = kMostItemBytes / key_bytes(input);
  while (slots >= 4 && columns(device, input, slots) < 1) slots /= 2;
  return slots >= 4 ? slots : -1;
}

Cost items_cost(const Device& device, const Rows& rows, double asking) {
  // With many registers to each, few work-items run at once.
  const double sorting = rows.length * key_bytes(rows.dtype) > 256 ? 0.32 : 0.2;
  return {seconds_for(device, rows.size(), sorting + asking / 100)};
}

Source items_source(const Runtime& runtime, const WholeRows& input, const Settings& settings) {
  const Device& device = runtime.device();
  const Rows rows = input.rows();
  const std::int64_t slots = slots_for(rows.length);
  const std::int64_t group_size = device.group_size(
      std::min<std::int64_t>(settings.at("group"), columns(device, rows.dtype, slots)));
  Source source = in_groups("SORTS_IN_ITEMS", device, input, group_size, group_size);
  const bool is_through_tile =
      rows.step == 1 && rows.for_kernel().dims <= 1 && source.lines.count() == 1;
  source.defines.set("SLOTS", slots).set("THROUGH_TILE", is_through_tile);
  return source;
}

// A member also has a gap in the tile, and two places for joining.
std::int64_t largest_group(const Device& device, DType input) {
  const std::int64_t item_bytes = kMemberBytes + 3 * key_bytes(input);
  return device.free_local_memory() < item_bytes ? 0 : device.group_size(kLargestTeam, item_bytes);
}

std::int64_t longest_for_teams(const Device& device, DType input) {
  const std::int64_t group_size = largest_group(device, input);
  return group_size > 0 ? group_size * kMemberBytes / key_bytes(input) : -1;
}

std::int64_t run_of(const Rows& rows) {
  return ceil_power_of_two(std::max(rows.length, kMemberBytes / key_bytes(rows.dtype)));
}

Cost teams_cost(const Device& device, const Rows& rows, double asking) {
  const double levels = log2_of(run_of(rows));
  return {seconds_for(device, rows.count() * run_of(rows),
                      0.3 + 0.004 * levels * levels + asking / 30)};
}

Source teams_source(const Runtime& runtime, const WholeRows& input, const Settings& settings) {
  const Device& device = runtime.device();
  const Rows rows = input.rows();
  const std::int64_t words = kMemberBytes / key_bytes(rows.dtype), team = run_of(rows) / words;
  const std::int64_t group_size =
      std::clamp<std::int64_t>(settings.at("group"), team, largest_group(device, rows.dtype));
  Source source = in_groups("SORTS_IN_TEAMS", device, input, group_size, group_size / team);
  source.defines.set("ITEM_LOG2", log2_of(words))
      .set("RUN_LOG2", log2_of(team * words))
      .set("TILE_LOG2", log2_of(group_size * words));
  return source;
}

}  // namespace

Way items_way() {
  return {"sort-items", Devices::gpus, longest_for_items, items_cost, items_source};
}
Way teams_way() {
  return {"sort-teams", Devices::gpus, longest_for_teams, teams_cost, teams_source};
}

}  // namespace clsift::core::sorted
