// Answers queries on a GPU, for windows that fit a tile in local memory. One work-group builds the
// tile's wavelet matrix, and its work-items share the queries that begin in the tile.
#include "filter/general/tile_wavelet.h"
#include "filter/general/wavelet_queries.h"

INLINE Real value_of_code(const Lookups* lookups, Key code) {
  return real_of(lookups->values[TILE_SLOT(code)]);
}

kernel WORK_GROUP(GROUP_SIZE) void answer_in_tile(JOB_PARAMETERS, QUERY_PARAMETERS,
                                                  TapeTiling tiling) {
  local SelectScratch scratch;
  local uint marks;
  const Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (!is_wanted(&job, tile, &marks)) return;
  APPLY_OFFSET(ranges);
  Segment segment = {0};
#pragma unroll 1
  for (uint i = group_item(); i < TILE_WORDS; i += GROUP_SIZE) {
    scratch.sorted[TILE_SLOT(i)] = key_of(next_sample(&job, &segment, tile.first, i));
  }
  const Wavelet wavelet = tile_wavelet(&scratch);
  local Key* const own = scratch.sorted + TILE_SLOT(group_item() * ITEM_CODES);
  for (int i = 0; i < ITEM_CODES; ++i) own[i] = bits_of(value_or_infinity(own[i]));
  synchronize();
  answer_in_wavelet(&job, &queries, ranges, tile, queries_in(&job, &queries, ranges, tile), wavelet,
                    scratch.sorted, group_item(), GROUP_SIZE);
  CLOSING_BARRIER;
}
