// Any rectangle, for a CPU. One work-item, alone in its work-group, takes tiles in turn. It ranks a
// tile's samples, and keeps a set of ranks for each column of windows, and one for the present row
// of them: a window's samples are in both. Each column has a *cursor* at one word of the sets, and
// knows how many of its window's ranks lie under that word. From row to row it moves a word or so.
#define ROW_SPACE global
#include "common/radix_sort.h"
#include "filter2d/load_row.h"

typedef JOIN(short, 16) Shorts;
typedef UNALIGNED_VECTOR(short, 16) LooseShorts;

// Above every cursor.
#define NO_WORD SHRT_MAX
#define STRIDE_WORDS 16

typedef struct {
  global const Real* sorted;
  global const uint* ranks;
  global short* words;  // Of each sample's rank, or NO_WORD for a NaN. Row -1 has only those.
  global ulong* row_set;
  global ulong* column_sets;
  int set_words;
  int columns;  // Of samples.
  int values;   // The samples that are not NaN.
  bool has_nan;
} Ranking;

// A number for each column of windows. Counts wrap round.
typedef union {
  Shorts all[LONGEST_BITSET_TILE / COUNT_LANES];
  ushort of[LONGEST_BITSET_TILE];
} PerColumn;

// Each from the one pointer: Mesa loses additions that are chained through several types.
NOINLINE Ranking rank_tile(const Tile* tile, global uchar* memory, BitsetOffsets offsets) {
  global Real* const samples = (global Real*)(memory + offsets.samples);
  global Real* const sorted = (global Real*)(memory + offsets.sorted);
  global uint* const ranks = (global uint*)(memory + offsets.ranks);
  global ulong* const sets = (global ulong*)(memory + offsets.sets);
  const int columns = samples_along(tile->x), count = samples_along(tile->y) * columns;
  for (int y = 0; y < samples_along(tile->y); ++y) load_row(tile, y, samples + y * columns);
  rank_samples(samples, count, sets, ranks, sorted);
  int values = count;
  while (values > 0 && isnan(sorted[values - 1])) --values;

  global short* restrict const words = (global short*)(memory + offsets.words) + columns;
  for (int i = -columns; i < 0; ++i) words[i] = NO_WORD;
  for (int i = 0; i < count; ++i) words[i] = ranks[i] < values ? ranks[i] / 64 : NO_WORD;
  for (int i = count; i < count + COUNT_LANES; ++i) words[i] = NO_WORD;
  const int set_words = count / 64 + 1;
  const Ranking ranking = {sorted,    ranks,   words,  sets,          sets + set_words,
                           set_words, columns, values, values < count};
  return ranking;
}

// OpenCL takes a shift count modulo 64, so a rank is also its own place in a word.
INLINE void toggle(global ulong* set, global const uint* ranks, int count, int step) {
  for (int i = 0; i < count; ++i, ranks += step) set[*ranks / 64] ^= 1UL << *ranks;
}

// Leaves the row's set empty.
NOINLINE void make_sets(const Tile* tile, Ranking ranking) {
  const int rows = samples_along(tile->y), window = tile->x.axis.window;
  for (int i = 0; i < 2 * ranking.set_words; ++i) ranking.row_set[i] = 0;
  global ulong* set = ranking.column_sets;
  for (int x = 0; x < window; ++x) toggle(set, ranking.ranks + x, rows, ranking.columns);
  for (int x = 1; x < tile->x.outputs; ++x) {
    global const ulong* restrict const last = set;
    set += ranking.set_words;
    for (int i = 0; i < ranking.set_words; ++i) set[i] = last[i];
    toggle(set, ranking.ranks + x - 1, rows, ranking.columns);
    toggle(set, ranking.ranks + x + window - 1, rows, ranking.columns);
  }
}

// How many more of some windows' words lie under their limits, once a row enters and one leaves.
INLINE Shorts change_under(Shorts limits, global const short* entering, global const short* leaving,
                           int window) {
  // A comparison gives -1. Oclgrind gets it wrong if that is subtracted at once.
  Shorts less_gained = 0, less_lost = 0;
  for (int x = 0; x < window; ++x) {
    less_gained += *(global const LooseShorts*)(entering + x) < limits;
    less_lost += *(global const LooseShorts*)(leaving + x) < limits;
  }
  return less_lost - less_gained;
}

INLINE Shorts wrapping_sum(Shorts a, Shorts b) {
  return as_short16(as_ushort16(a) + as_ushort16(b));
}

// Makes row `y` of the samples the windows' last.
NOINLINE void move_down(const Tile* tile, Ranking ranking, int y, const PerColumn* cursors,
                        PerColumn* below, PerColumn* counts) {
  const int gone = max(y - tile->y.axis.window, -1), window = tile->x.axis.window;
  toggle(ranking.row_set, ranking.ranks + y * ranking.columns, ranking.columns, 1);
  if (gone >= 0)
    toggle(ranking.row_set, ranking.ranks + gone * ranking.columns, ranking.columns, 1);
  for (int i = 0; i * COUNT_LANES < tile->x.outputs; ++i) {
    global const short* const entering = ranking.words + y * ranking.columns + i * COUNT_LANES;
    global const short* const leaving = ranking.words + gone * ranking.columns + i * COUNT_LANES;
    below->all[i] =
        wrapping_sum(below->all[i], change_under(cursors->all[i], entering, leaving, window));
    if (ranking.has_nan) {
      counts->all[i] =
          wrapping_sum(counts->all[i], change_under(NO_WORD, entering, leaving, window));
    }
  }
}

INLINE int nth_of_64(ulong bits, int lower) {
  const int in_low_half = popcount((uint)bits), skipped = in_low_half <= lower ? 32 : 0;
  return skipped + nth_bit(bits >> skipped, skipped != 0 ? lower - in_low_half : lower);
}

// From `word` over the empty words next to it, STRIDE_WORDS at a time. `direction` is 1 or -1.
INLINE long stride_over_gap(global const ulong* column, global const ulong* row, long words,
                            long word, long direction) {
  for (;; word += direction * STRIDE_WORDS) {
    const long first = direction > 0 ? word + 1 : word - STRIDE_WORDS;
    if (first < 0 || first + STRIDE_WORDS > words) return word;
    ulong members = 0;
#pragma unroll
    for (int i = 0; i < STRIDE_WORDS; ++i) members |= column[first + i] & row[first + i];
    if (members != 0) return word;
  }
}

// The next word that may have a member. A walk that grows long may be in a gap between two clusters
// of values, which the cursor crosses at each row.
INLINE long next_word(Ranking ranking, global const ulong* column, long word, long direction,
                      int* steps) {
  if (++*steps % STRIDE_WORDS == 0)
    word = stride_over_gap(column, ranking.row_set, ranking.set_words, word, direction);
  return word + direction;
}

// Moves a cursor to the word of the lower rank.
INLINE Real quantile_at(Ranking ranking, global const ulong* column, Ranks ranks, ushort* cursor,
                        ushort* below) {
  global const ulong* const row = ranking.row_set;
  long word = *cursor, lower = (long)ranks.low - *below;
  int steps = 0;
  while (lower < 0) {
    word = next_word(ranking, column, word, -1, &steps);
    lower += popcount(column[word] & row[word]);
  }
  ulong members = column[word] & row[word];
  while (lower >= popcount(members)) {
    lower -= popcount(members);
    word = next_word(ranking, column, word, 1, &steps);
    members = column[word] & row[word];
  }
  *cursor = word;
  *below = ranks.low - lower;
  const int bit = nth_of_64(members, lower);
  const Real low = ranking.sorted[word * 64 + bit];
  if (ranks.high == ranks.low) return low;
  for (members &= ~1UL << bit; members == 0; members = column[word] & row[word])
    word = next_word(ranking, column, word, 1, &steps);
  const Real high = ranking.sorted[word * 64 + popcount(~members & (members - 1))];
  return between_ranks(low, high, ranks);
}

NOINLINE void filter_row(const Tile* restrict tile, Ranking ranking, int y,
                         PerColumn* restrict cursors, PerColumn* restrict below,
                         const PerColumn* restrict counts) {
  Ranks ranks = ranks_among(tile, tile->cells);
  Real results[LONGEST_BITSET_TILE];
  for (int x = 0; x < tile->x.outputs; ++x) {
    if (ranking.has_nan) {
      results[x] = NAN;
      if (!has_result(tile, 0, y, x, counts->of[x])) continue;
      if (counts->of[x] != ranks.count) ranks = ranks_among(tile, counts->of[x]);
    }
    results[x] = quantile_at(ranking, ranking.column_sets + x * ranking.set_words, ranks,
                             cursors->of + x, below->of + x);
  }
  for (int x = 0; x < tile->x.outputs; ++x) store_result(tile, y, x, results[x]);
}

kernel void slide_bitsets(JOB_PARAMETERS, BitsetOffsets offsets, BUFFER(uchar, workspace)) {
  START_JOB;
  // On llvmpipe the idle lanes beside the one work-item would spin in the searches. A required
  // work-group size would let the compiler drop this.
  if (get_local_id(0) != 0) return;
  APPLY_OFFSET(workspace);
  workspace += get_group_id(0) * offsets.end;
  for (long number = get_group_id(0); number < tiling.count; number += get_num_groups(0)) {
    const Tile tile = TILE_OF_PARAMETERS(number);
    if (!is_wanted(&tile)) continue;
    const Ranking ranking = rank_tile(&tile, workspace, offsets);
    make_sets(&tile, ranking);
    const short start = ranks_among(&tile, tile.cells).low * ranking.values / tile.cells / 64;
    PerColumn cursors, below, counts;
    for (int i = 0; i < LONGEST_BITSET_TILE / COUNT_LANES; ++i)
      cursors.all[i] = start, below.all[i] = 0, counts.all[i] = 0;
    for (int y = 0; y < samples_along(tile.y); ++y) {
      move_down(&tile, ranking, y, &cursors, &below, &counts);
      const int top = y - (sliding.y.window - 1);
      if (top >= 0) filter_row(&tile, ranking, top, &cursors, &below, &counts);
    }
  }
}
