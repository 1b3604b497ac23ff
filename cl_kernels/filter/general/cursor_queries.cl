// Answers queries on a CPU. One work-item, alone in its work-group, takes neighbouring tiles. It
// ranks a tile's samples, and moves a set of ranks from one window to the next. Cursors stay in the
// set where they were last asked, so a lookup is usually one step. Only the ends of a MAD's run can
// move far, where the median hops between clusters of values. A tile in which they do so goes on
// with a tree, through which the cursors jump.
#include "filter/general/exact_sum.h"
#include "filter/general/queries.h"
#include "filter/general/rank_set.h"
#include "filter/general/rank_tree.h"
#include "filter/general/ranked_tile.h"

#define IS_MEAN (STATISTIC_KIND == TRIMMED_MEAN)
#define IS_MAD (STATISTIC_KIND == MAD)
#define MOST_CURSORS (CURSORS > 0 ? CURSORS : MOST_QUANTILES)

// With a tree, a cursor jumps if it has further to go.
#define LONGEST_WALK (2 * LEAF_RANKS)
// How far the run may move for each sample, on average, before a tree is cheaper.
#define SHIFT_A_SAMPLE 4
#define KNOWN_TRIMS 64

typedef struct {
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
} Order;

// `change` is 1 for a rank that enters, and -1 for one that leaves.
INLINE void count_member(Order* order, ulong rank, long change) {
#if CURSORS > 0
#pragma unroll
#endif
  for (int cursor = 0; cursor < (CURSORS > 0 ? CURSORS : order->cursors); ++cursor) {
    order->below[cursor] += rank < order->at[cursor] ? change : 0;
  }
  const long times = change * ((rank < order->at[IS_MEAN]) - (rank < order->at[0]));
  if (IS_MEAN) add_term(order->sum, order->sorted[rank], times);
  if (order->has_tree) count_in_tree(order->tree, rank, change);
}

INLINE void jump_to(Order* order, int cursor, Descent leaf) {
  order->at[cursor] = first_rank_of(order->tree, leaf);
  order->below[cursor] = leaf.below;
}

INLINE Real value_at(Order* order, int cursor, int rank) {
  if (order->has_tree && abs(rank - order->below[cursor]) > LONGEST_WALK)
    jump_to(order, cursor, descend_to(order->tree, (Descent){1, 0}, rank));
  ulong at = order->at[cursor];
  long below = order->below[cursor];
  do {
    const long step = (rank > below) - (rank < below);
    const ulong next = move_cursor(order->set, at, step);
    // Downwards a cursor passes its new member, and upwards its old one, if that is still there.
    const long passed = min(step, (long)is_member(order->set, at));
    if (IS_MEAN) add_term(order->sum, order->sorted[min(at, next)], cursor == 0 ? -passed : passed);
    below += passed;
    at = next;
  } while (below != rank);
  order->at[cursor] = at;
  order->below[cursor] = below;
  return order->sorted[at];
}

INLINE Real value_after(Order* order, int cursor, int rank) {
  return order->sorted[move_cursor(order->set, order->at[cursor], 1)];
}

INLINE uint trimmed_count(Order* order, Statistic statistic, uint count) {
  uint2* const known = order->known_trims + count % KNOWN_TRIMS;
  if (known->x != count) *known = (uint2)(count, (uint)ranks_by_proportion(statistic, count).low);
  return known->y;
}

INLINE Real kept_mean(Order* order, const Job* job, const Query* query, Cuts cuts, uint kept) {
  return exact_mean(order->sum, cuts.high, cuts, kept);
}

#include "filter/general/answers.h"
#include "filter/general/mad_by_steps.h"

INLINE void improve_guess(Order* order, int count, int run, Real median) {
  // About the same median, the run moves only by the samples that enter and leave.
  if (!order->has_tree || median == order->last_median) return;
  order->last_median = median;
  Descent low, high;
  descend_to_run(order->tree, median, run, count, &low, &high);
  jump_to(order, BELOW_MEDIAN, low);
  jump_to(order, ABOVE_MEDIAN, high);
  order->run_start = max((int)low.below, (int)high.below - run);
}

// Where the last search for a MAD ended.
INLINE long run_place(const Order* order) { return order->below[IS_MAD ? BELOW_MEDIAN : 0]; }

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
  Order order = {empty_set(arrays.set, tile.samples), arrays.sorted, queries->planes};
  ExactSum sum;
  uint2 known_trims[KNOWN_TRIMS];
  if (IS_MEAN) {
    clear_sum(&sum);
    for (int i = 0; i < KNOWN_TRIMS; ++i) known_trims[i] = 0;
    order.sum = &sum;
    order.known_trims = known_trims;
  }
  order.run_start = -1;
  order.last_median = NAN;
  order.has_tree = has_tree;
  if (has_tree) order.tree = empty_tree(arrays.sorted, tile.samples, (global Node*)arrays.cuts);
  Query query = {0};
  uint begin = 0, end = 0, count = 0, shift = 0;
  for (long number = numbers.first; number < numbers.end; ++number) {
    if (!follow_query(job, queries, ranges, tile.first, number, &query)) {
      number = query.stretch.end - 1;
      continue;
    }
    for (const uint last = min(query.begin, end); begin < last; ++begin) {
      const uint rank = arrays.ranks[begin];
      erase_rank(order.set, rank);
      count_member(&order, rank, -1);
      count -= rank < tile.first_missing;
    }
    begin = query.begin;
    for (end = max(begin, end); end < query.end; ++end) {
      const uint rank = arrays.ranks[end];
      insert_rank(order.set, rank);
      count_member(&order, rank, 1);
      count += rank < tile.first_missing;
    }
    const long start = run_place(&order);
    answer(job, queries, &query, &order, count);
    shift += abs(run_place(&order) - start);
    if (IS_MAD && !has_tree && shift > SHIFT_A_SAMPLE * end) return number + 1;
  }
  return numbers.end;
}

STEP long answer_by_walking(const Job* restrict job, const Queries* restrict queries,
                            global const long* ranges, RankedTile tile, Numbers numbers) {
  return answer_queries(job, queries, ranges, tile, numbers, false);
}

STEP void answer_by_jumping(const Job* restrict job, const Queries* restrict queries,
                            global const long* ranges, RankedTile tile, Numbers numbers) {
  answer_queries(job, queries, ranges, tile, numbers, IS_MAD);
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
    if (numbers.first == numbers.end || !is_wanted(&job, tile, &marks)) continue;
    Query last = {0};
    follow_query(&job, &queries, ranges, tile.first, numbers.end - 1, &last);
    const RankedTile ranked = {tile.first, arrays, last.end,
                               rank_tile(&job, tile.first, last.end, arrays)};
    numbers.first = answer_by_walking(&job, &queries, ranges, ranked, numbers);
    if (IS_MAD && numbers.first < numbers.end)
      answer_by_jumping(&job, &queries, ranges, ranked, numbers);
  }
}
