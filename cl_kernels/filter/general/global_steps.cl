// Means by ranges of any length, from the wavelet matrix of a chunk that global_wavelet.cl has
// built. One work-item finds the cuts of one step, and then one work-group sums a tile of steps.
#define WAVELET_SPACE global
#define DESCENT_UNROLL 4
#include "filter/general/steps.h"

INLINE Real value_of_code(Wavelet wavelet, Key code) { return value_or_infinity(code); }

// The chunk starts at `first` on the tape, and answers the queries that begin in its `windows`.
#define CHUNK_PARAMETERS \
  long first, uint windows, uint tiles, BUFFER(Cuts, cuts), BUFFER(Step, steps)

INLINE Path path_of(const Job* job, const Queries* queries, global const long* ranges, long first,
                    uint windows, uint tiles) {
  const Tile chunk = {first, windows};
  const Path path = {job,
                     queries,
                     ranges,
                     first,
                     (long)tiles << TILE_LOG2,
                     queries_in(job, queries, ranges, chunk)};
  return path;
}

kernel WORK_GROUP(GROUP_SIZE) void record_steps(JOB_PARAMETERS, QUERY_PARAMETERS, CHUNK_PARAMETERS,
                                                BUFFER(const LevelWord, words)) {
  if (windows == 0) return;
  const Job job = JOB_OF_PARAMETERS;
  APPLY_OFFSET(ranges);
  APPLY_OFFSET(cuts);
  APPLY_OFFSET(steps);
  APPLY_OFFSET(words);
  const Path path = path_of(&job, &queries, ranges, first, windows, tiles);
  const Wavelet wavelet = {words, WORDS_IN_LEVEL(tiles << TILE_LOG2), REAL_BITS + 1};
  for (uint step = get_global_id(0); step <= STEPS_TO_COVER(windows, sliding.window);
       step += get_global_size(0))
    record_step(&path, wavelet, step, cuts + step, steps + step);
}

kernel WORK_GROUP(GROUP_SIZE) void sum_steps(JOB_PARAMETERS, QUERY_PARAMETERS, CHUNK_PARAMETERS,
                                             TapeTiling tiling) {
  local MeanScratch scratch;
  const Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (tile.windows == 0) return;
  APPLY_OFFSET(ranges);
  APPLY_OFFSET(cuts);
  APPLY_OFFSET(steps);
  const Path path = path_of(&job, &queries, ranges, first, windows, tiles);
  store_means_of_steps(&path, tile.first, tile.windows, cuts + tile.first, steps + tile.first,
                       &scratch);
}
