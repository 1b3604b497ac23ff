// The last stage of a mean on a GPU. One work-group sums the windows of one tile, and one work-item
// a few of them in each round.
#include "filter/general/means.h"

kernel WORK_GROUP(GROUP_ITEMS) void means(JOB_PARAMETERS, Tiling tiling,
                                          BUFFER(const REAL, samples), BUFFER(const Cuts, cuts)) {
  local MeanScratch scratch;
  const Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (!is_wanted(&job, tile, &scratch.largest)) return;
  APPLY_OFFSET(samples);
  APPLY_OFFSET(cuts);
  const long start = get_group_id(0) * tiling.pitch;
  store_means(&job, tile, samples + start, cuts + start, &scratch);
}
