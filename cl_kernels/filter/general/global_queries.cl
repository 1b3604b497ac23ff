// Answers queries on a GPU, from the wavelet matrix of a chunk that global_wavelet.cl has built.
// All work-items share the queries that begin in the chunk.
#define WAVELET_SPACE global
#define DESCENT_UNROLL 4
#include "filter/general/wavelet_queries.h"

INLINE Real value_of_code(Wavelet wavelet, Key code) { return value_or_infinity(code); }

kernel WORK_GROUP(GROUP_SIZE) void answer_in_chunk(JOB_PARAMETERS, QUERY_PARAMETERS, long first,
                                                   uint windows, uint tiles,
                                                   BUFFER(const LevelWord, words)) {
  const Job job = JOB_OF_PARAMETERS;
  APPLY_OFFSET(ranges);
  APPLY_OFFSET(words);
  const Tile chunk = {first, windows};
  const Wavelet wavelet = {words, WORDS_IN_LEVEL(tiles << TILE_LOG2), REAL_BITS + 1};
  answer_in_wavelet(&job, &queries, ranges, chunk, queries_in(&job, &queries, ranges, chunk),
                    wavelet, get_global_id(0), get_global_size(0));
}
