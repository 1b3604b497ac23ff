// Answers queries on a CPU. One work-item, alone in its work-group, takes neighbouring tiles. It
// ranks a tile's samples, and moves a set of ranks from one window to the next. Cursors stay in the
// set where they were last asked, so a lookup is usually one step. Only the ends of a MAD's run can
// move far, where the median hops between clusters of values. A tile in which they do so goes on
// with a tree, through which the cursors jump. An own rank is counted in that tree.
#include "filter/general/answers.h"
#include "filter/general/exact_sum.h"
#include "filter/general/mad_by_steps.h"
#include "filter/general/rank_set.h"
#include "filter/general/rank_tree.h"
#include "filter/general/ranked_tile.h"

// A cursor that jumps would pass values that the sum must take in.
#define CAN_JUMP (ASKS_MAD && !ASKS_MEAN)
#define MAY_HAVE_TREE (CAN_JUMP || ASKS_STANDING)
#define MOST_CURSORS (CURSORS > 0 ? CURSORS : MOST_QUANTILES)

// With a tree, a cursor jumps if it has further to go.
#define LONGEST_WALK (2 * LEAF_RANKS)
// How far the run may move for each sample, on average, before a tree is cheaper.
#define SHIFT_A_SAMPLE 4
#define KNOWN_TRIMS 64

struct Lookups {
  RankSet set;
  global const Real* sorted;
  int cursors;
  ulong at[MOST_CURSORS];    // A rank in the tile, which need not be in the set,
  long below[MOST_CURSORS];  // and how many members lie under it.
  // For a mean:
  ExactSum* sum;       // Of the members under cursor 1, less those under cursor 0.
  uint2* known_trims;  // Recent counts of values, each with how many are trimmed at an end.
  // For a MAD, whose cursors may have far to go:
  int run_start;
  bool has_tree;
  RankTree tree;
  Real last_median;
  uint samples;  // In the tile.
};

// `change` is 1 for a rank that enters, and -1 for one that leaves.
INLINE void count_member(Lookups* lookups, ulong rank, long change) {
#if CURSORS > 0
#pragma unroll
#endif
  for (int cursor = 0; cursor < (CURSORS > 0 ? CURSORS : lookups->cursors); ++cursor) {
    lookups->below[cursor] += rank < lookups->at[cursor] ? change : 0;
  }
  const long times = change * ((rank < lookups->at[ASKS_MEAN]) - (rank < lookups->at[0]));
  if (ASKS_MEAN) add_term(lookups->sum, lookups->sorted[rank], times);
  if (lookups->has_tree) count_in_tree(lookups->tree, rank, change);
}

INLINE void jump_to(Lookups* lookups, int cursor, Descent leaf) {
  lookups->at[cursor] = first_rank_of(lookups->tree, leaf);
  lookups->below[cursor] = leaf.below;
}

INLINE Real value_at(Lookups* lookups, int cursor, int rank) {
  if (lookups->has_tree && abs(rank - lookups->below[cursor]) > LONGEST_WALK)
    jump_to(lookups, cursor, descend_to(lookups->tree, (Descent){1, 0}, rank));
  ulong at = lookups->at[cursor];
  long below = lookups->below[cursor];
  do {
    const long step = (rank > below) - (rank < below);
    const ulong next = move_cursor(lookups->set, at, step);
    // Downwards a cursor passes its new member, and upwards its old one, if that is still there.
    const long passed = min(step, (long)is_member(lookups->set, at));
    if (ASKS_MEAN && cursor < 2)
      add_term(lookups->sum, lookups->sorted[min(at, next)], cursor == 0 ? -passed : passed);
    below += passed;
    at = next;
  } while (below != rank);
  lookups->at[cursor] = at;
  lookups->below[cursor] = below;
  return lookups->sorted[at];
}

INLINE Real value_after(Lookups* lookups, int cursor, int rank) {
  return lookups->sorted[move_cursor(lookups->set, lookups->at[cursor], 1)];
}

INLINE uint trimmed_count(Lookups* lookups, Statistic mean, uint count) {
  uint2* const known = lookups->known_trims + count % KNOWN_TRIMS;
  if (known->x != count) *known = (uint2)(count, (uint)ranks_by_proportion(mean, count).low);
  return known->y;
}

INLINE Real kept_mean(Lookups* lookups, Cuts cuts, uint kept) {
  return exact_mean(lookups->sum, cuts.high, cuts, kept);
}

INLINE uint count_below(Lookups* lookups, Real value, bool with_ties) {
  const Descent leaf = descend_to_value(lookups->tree, value, with_ties);
  const uint first = first_rank_of(lookups->tree, leaf);
  uint lower = 0;
  for (uint rank = first; rank < min(first + LEAF_RANKS, lookups->samples); ++rank)
    lower += IS_BELOW(lookups->sorted[rank], value, with_ties);
  return leaf.below + popcount((lookups->set.words[first / 64] >> first) & ((1UL << lower) - 1));
}

INLINE int* guess_of_start(Lookups* lookups, int count, int run, Real median) {
  // About the same median, the run moves only by the samples that enter and leave.
  if (!lookups->has_tree || median == lookups->last_median) return &lookups->run_start;
  lookups->last_median = median;
  Descent low, high;
  descend_to_run(lookups->tree, median, run, count, &low, &high);
  jump_to(lookups, BELOW_MEDIAN, low);
  jump_to(lookups, ABOVE_MEDIAN, high);
  lookups->run_start = max((int)low.below, (int)high.below - run);
  return &lookups->run_start;
}

// Where the last search for a MAD ended.
INLINE long run_place(const Lookups* lookups) {
  return lookups->below[CAN_JUMP ? BELOW_MEDIAN : 0];
}

// The samples that some queries need, ranked.
typedef struct {
  long first;  // On the tape.
  Arrays arrays;
  uint samples;
  uint first_missing;
} RankedTile;

// Gives the number of the first query that is left, for want of a tree. `has_tree` is a constant.
INLINE long answer_queries(const Job* job, const Queries* queries, global const long* ranges,
                           RankedTile tile, Numbers numbers, bool has_tree) {
  const Arrays arrays = tile.arrays;
  Lookups lookups = {empty_set(arrays.set, tile.samples), arrays.sorted, queries->planes};
  ExactSum sum;
  uint2 known_trims[KNOWN_TRIMS];
  if (ASKS_MEAN) {
    clear_sum(&sum);
    for (int i = 0; i < KNOWN_TRIMS; ++i) known_trims[i] = 0;
    lookups.sum = &sum;
    lookups.known_trims = known_trims;
  }
  lookups.run_start = -1;
  lookups.last_median = NAN;
  lookups.samples = tile.samples;
  lookups.has_tree = has_tree;
  if (has_tree) lookups.tree = empty_tree(arrays.sorted, tile.samples, (global Node*)arrays.cuts);
  Query query = {0};
  uint begin = 0, end = 0, count = 0, shift = 0;
  for (long number = numbers.first; number < numbers.end; ++number) {
    if (!follow_query(job, queries, ranges, tile.first, number, &query)) {
      number = query.segment.end - 1;
      continue;
    }
    for (const uint last = min(query.begin, end); begin < last; ++begin) {
      const uint rank = arrays.ranks[begin];
      erase_rank(lookups.set, rank);
      count_member(&lookups, rank, -1);
      count -= rank < tile.first_missing;
    }
    begin = query.begin;
    for (end = max(begin, end); end < query.end; ++end) {
      const uint rank = arrays.ranks[end];
      insert_rank(lookups.set, rank);
      count_member(&lookups, rank, 1);
      count += rank < tile.first_missing;
    }
    const long start = run_place(&lookups);
    answer(job, queries, ranges, &query, &lookups, count);
    shift += abs(run_place(&lookups) - start);
    if (CAN_JUMP && !has_tree && shift > SHIFT_A_SAMPLE * end) return number + 1;
  }
  return numbers.end;
}

STEP long answer_by_walking(const Job* restrict job, const Queries* restrict queries,
                            global const long* ranges, RankedTile tile, Numbers numbers) {
  return answer_queries(job, queries, ranges, tile, numbers, false);
}

STEP void answer_with_tree(const Job* restrict job, const Queries* restrict queries,
                           global const long* ranges, RankedTile tile, Numbers numbers) {
  answer_queries(job, queries, ranges, tile, numbers, MAY_HAVE_TREE);
}

kernel void answer_by_cursors(JOB_PARAMETERS, QUERY_PARAMETERS, TapeTiling tiling, long tiles,
                              BUFFER(uchar, workspace), CursorOffsets offsets) {
  // On llvmpipe the idle lanes beside the one work-item would spin in the searches of rank_set.h.
  if (get_local_id(0) != 0) return;
  uint marks;
  const Job job = JOB_OF_PARAMETERS;
  APPLY_OFFSET(ranges);
  APPLY_OFFSET(workspace);
  const long item = get_global_id(0);
  const long items = get_global_size(0);
  const Arrays arrays = arrays_at(workspace + item * offsets.end, offsets);
  for (long index = tiles * item / items; index < tiles * (item + 1) / items; ++index) {
    const Tile tile = tile_at(tiling, index);
    Numbers numbers = queries_in(&job, &queries, ranges, tile);
    if (numbers.first == numbers.end || !is_wanted(&job, tile, (Segment){0}, &marks)) continue;
    Query last = {0};
    follow_query(&job, &queries, ranges, tile.first, numbers.end - 1, &last);
    const RankedTile ranked = {tile.first, arrays, last.end,
                               rank_tile(&job, tile.first, last.end, arrays)};
    if (!ASKS_STANDING) numbers.first = answer_by_walking(&job, &queries, ranges, ranked, numbers);
    if (MAY_HAVE_TREE && numbers.first < numbers.end)
      answer_with_tree(&job, &queries, ranges, ranked, numbers);
  }
}
