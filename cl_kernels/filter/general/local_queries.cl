// Answers queries on a GPU, for windows that fit a tile in local memory. One work-group builds the
// tile's wavelet matrix, and its work-items share the queries that begin in the tile.
#include "filter/general/tile_wavelet.h"
#include "filter/general/wavelet_queries.h"

kernel WORK_GROUP(GROUP_SIZE) void answer_in_tile(JOB_PARAMETERS, QUERY_PARAMETERS,
                                                  TapeTiling tiling) {
  local SelectScratch scratch;
  local uint marks;
  const Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (!is_wanted(&job, tile, (Segment){0}, &marks)) return;
  APPLY_OFFSET(ranges);
  const Wavelet wavelet = wavelet_with_values(&job, tile.first, &scratch);
  answer_in_wavelet(&job, &queries, ranges, tile, queries_in(&job, &queries, ranges, tile), wavelet,
                    group_item(), GROUP_SIZE);
  CLOSING_BARRIER;
}
