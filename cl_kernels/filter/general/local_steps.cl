// Means by ranges that fit a tile in local memory. One work-group builds the tile's wavelet matrix,
// finds the cuts of all its steps, and sums them.
#include "filter/general/tile_wavelet.h"
// It needs that wavelet.
#include "filter/general/steps.h"

kernel WORK_GROUP(GROUP_SIZE) void means_in_tile(JOB_PARAMETERS, QUERY_PARAMETERS,
                                                 TapeTiling tiling, BUFFER(Cuts, cuts),
                                                 BUFFER(Step, steps)) {
  local union {
    SelectScratch select;
    MeanScratch means;
  } scratch;
  const Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (tile.windows == 0) return;
  APPLY_OFFSET(ranges);
  APPLY_OFFSET(cuts);
  APPLY_OFFSET(steps);
  cuts += get_group_id(0) * tiling.pitch;
  steps += get_group_id(0) * tiling.pitch;
  const Path path = {&job,       &queries,   ranges,
                     tile.first, TILE_WORDS, queries_in(&job, &queries, ranges, tile)};
  const Wavelet wavelet = wavelet_with_values(&job, tile.first, &scratch.select);
  const uint windows = STEPS_TO_COVER(tile.windows, sliding.window);
  for (uint step = group_item(); step <= windows; step += GROUP_SIZE)
    record_step(&path, wavelet, step, cuts + step, steps + step);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  store_means_of_steps(&path, 0, windows, cuts, steps, &scratch.means);
}
