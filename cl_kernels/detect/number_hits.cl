// Finds where each unit's hits go in the ordered list, as a prefix sum of the tallies in two steps.
// A work-group sums one tile of TILE_UNITS tallies, a work-item ITEM_UNITS adjacent ones. Then a
// single work-group sums the tiles.
#include "common/search/tally.h"

#define SCAN_TYPE long
#include "common/scan.h"
#include "detect/arguments.h"

#define ITEM_UNITS (TILE_UNITS / GROUP_SIZE)

// Only units with a hit get an entry in `unit_starts`, which counts from their tile's start.
kernel WORK_GROUP(GROUP_SIZE) void number_units(long units, BUFFER(const Tally, tallies),
                                                BUFFER(long, unit_starts),
                                                BUFFER(long, tile_hits)) {
  APPLY_OFFSET(tallies);
  APPLY_OFFSET(unit_starts);
  APPLY_OFFSET(tile_hits);
  SHARED long sums[SCAN_SLOTS(GROUP_SIZE)];
  const long begin = (long)get_global_id(0) * ITEM_UNITS;
  const long end = min(begin + ITEM_UNITS, units);
  long own = 0;
#pragma unroll 8
  for (int i = 0; i < ITEM_UNITS; ++i) own += begin + i < end ? tallies[begin + i].count : 0;
  long all;
  long start = group_scan_long(own, GROUP_SIZE, sums, &all);
  for (long unit = begin; unit < end && own > 0; ++unit) {
    const int count = tallies[unit].count;
    if (count > 0) unit_starts[unit] = start;
    start += count;
  }
  if (get_local_id(0) == 0 && units > 0) tile_hits[get_group_id(0)] = all;
}

// Replaces each tile's number of hits by the number before it.
kernel WORK_GROUP(GROUP_SIZE) void number_tiles(long tiles, BUFFER(long, tile_hits),
                                                BUFFER(long, total)) {
  APPLY_OFFSET(tile_hits);
  APPLY_OFFSET(total);
  SHARED long sums[SCAN_SLOTS(GROUP_SIZE)];
  const long own_tiles = (tiles + GROUP_SIZE - 1) / GROUP_SIZE;
  const long begin = get_local_id(0) * own_tiles;
  const long end = min(begin + own_tiles, tiles);
  long own = 0;
  for (long tile = begin; tile < end; ++tile) own += tile_hits[tile];
  long all;
  long start = group_scan_long(own, GROUP_SIZE, sums, &all);
  for (long tile = begin; tile < end; ++tile) {
    const long count = tile_hits[tile];
    tile_hits[tile] = start;
    start += count;
  }
  if (get_local_id(0) == 0) *total = all;
}
