// The whole filter for a GPU, for windows that fit a tile in local memory. One work-group builds
// the tile's wavelet matrix, and one work-item finds the cuts of about ITEM_CODES windows in it.
#include "filter/general/sliding_run.h"
#include "filter/general/tile_wavelet.h"

typedef char means_need_no_more_memory[sizeof(MeanScratch) <= sizeof(SelectScratch) ? 1 : -1];

// Only a mean uses `samples` and `cuts`, which local memory has no room for.
kernel WORK_GROUP(GROUP_SIZE) void filter_tile(JOB_PARAMETERS, TapeTiling tiling,
                                               BUFFER(Real, samples), BUFFER(Cuts, cuts)) {
  local union {
    SelectScratch select;
    MeanScratch means;
  } scratch;
  const Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (!is_wanted(&job, tile, (Segment){0}, &scratch.means.group.largest)) return;
  APPLY_OFFSET(samples);
  APPLY_OFFSET(cuts);
  samples += get_group_id(0) * tiling.pitch;
  cuts += get_group_id(0) * tiling.pitch;
  local Key* const sorted = scratch.select.sorted;
  const uint window = sliding.window;

  Segment segment = {0};
#pragma unroll 1
  for (uint i = group_item(); i < TILE_WORDS; i += GROUP_SIZE) {
    const Real sample = next_sample(&job, &segment, tile.first, i);
    sorted[TILE_SLOT(i)] = key_of(sample);
    if (is_mean(statistic) && i < tile.windows + window - 1) samples[i] = sample;
  }
  const Wavelet wavelet = tile_wavelet(&scratch.select);

  const Ranks full = ranks_of(statistic, window);
  segment.end = 0;
  for (uint i = group_item(); i < tile.windows; i += GROUP_SIZE) {
    Key low;
    Key high;
    const Ranks ranks = find_cuts(wavelet, statistic, full, i, &low, &high);
    const Cuts found = {value_of(sorted[TILE_SLOT(low)]), value_of(sorted[TILE_SLOT(high)]),
                        ranks.count, ranks.low};
    if (is_mean(statistic)) {
      cuts[i] = found;
    } else if (follow(&job, &segment, tile.first, i)) {
      store_result(&job, &segment, i, found.count, window_quantile(found, weight_of(ranks)));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  Run run = {&job, tile.first, samples};
  if (is_mean(statistic)) store_means(&job, &run, tile.windows, cuts, &scratch.means);
}
