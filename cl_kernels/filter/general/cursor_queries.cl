// Answers queries on a CPU. One work-item, alone in its work-group, takes neighbouring tiles. It
// ranks a tile's samples, and moves a set of ranks from one window to the next. Cursors stay in the
// set where they were last asked, so a lookup is usually one step.
#include "filter/general/queries.h"
#include "filter/general/rank_set.h"
#include "filter/general/ranked_tile.h"

#define IS_MEAN (STATISTIC_KIND == TRIMMED_MEAN)
#define MOST_CURSORS (CURSORS > 0 ? CURSORS : MOST_QUANTILES)

typedef struct {
  RankSet set;
  global const Real* sorted;
  int cursors;
  uint at[MOST_CURSORS];    // A rank in the tile, which need not be in the set,
  int below[MOST_CURSORS];  // and how many members lie under it.
  int run_start;
  // For a mean: the members under cursor 1, less those under cursor 0. It is kept only while
  // `scale` serves the cuts.
  Sum sum;
  Scale scale;
} Order;

INLINE Sum term_at(const Order* order, uint rank) {
  return clamped_term(order->sorted[rank], -order->scale.most, order->scale.most, order->scale);
}

// `change` is 1 for a rank that enters, and -1 for one that leaves.
INLINE void count_member(Order* order, uint rank, int change) {
  for (int cursor = 0; cursor < (CURSORS > 0 ? CURSORS : order->cursors); ++cursor) {
    order->below[cursor] += rank < order->at[cursor] ? change : 0;
  }
  const long times = change * ((rank < order->at[IS_MEAN]) - (rank < order->at[0]));
  if (IS_MEAN) order->sum += term_at(order, rank) * (ulong)times;
}

INLINE Real value_at(Order* order, int cursor, int rank) {
  uint at = order->at[cursor];
  int below = order->below[cursor];
  do {
    const int step = (rank > below) - (rank < below);
    const uint next = move_cursor(order->set, at, step);
    // Downwards a cursor passes its new member, and upwards its old one, if that is still there.
    const int passed = step * ((step < 0) | (order->set.words[at / 64] >> at & 1));
    if (IS_MEAN)
      order->sum += term_at(order, min(at, next)) * (ulong)(cursor == 0 ? -passed : passed);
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

INLINE Sum kept_sum(Order* order, const Job* job, const Query* query, Cuts cuts, Scale* scale) {
  const Real magnitude = larger_magnitude(cuts);
  if (magnitude < order->scale.least || magnitude > order->scale.most) {
    order->scale = scale_around(cuts, job->sliding.window);
    order->sum = sum_of_kept(job, query, cuts, order->scale) - to_fixed(cuts.high, order->scale);
  }
  *scale = order->scale;
  return order->sum + to_fixed(cuts.high, order->scale);
}

#include "filter/general/answers.h"
#include "filter/general/mad_by_steps.h"

STEP void answer_tile(const Job* restrict job, const Queries* restrict queries,
                      global const long* ranges, long first, Numbers numbers, Arrays arrays,
                      uint samples, uint first_missing) {
  Order order = {empty_set(arrays.set, samples), arrays.sorted, queries->planes};
  order.run_start = -1;
  Query query = {0};
  uint begin = 0, end = 0, count = 0;
  for (long number = numbers.first; number < numbers.end; ++number) {
    if (!follow_query(job, queries, ranges, first, number, &query)) {
      number = query.stretch.end - 1;
      continue;
    }
    for (const uint last = min(query.begin, end); begin < last; ++begin) {
      const uint rank = arrays.ranks[begin];
      erase_rank(order.set, rank);
      count_member(&order, rank, -1);
      count -= rank < first_missing;
    }
    begin = query.begin;
    for (end = max(begin, end); end < query.end; ++end) {
      const uint rank = arrays.ranks[end];
      insert_rank(order.set, rank);
      count_member(&order, rank, 1);
      count += rank < first_missing;
    }
    answer(job, queries, &query, &order, count);
  }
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
    const Numbers numbers = queries_in(&job, &queries, ranges, tile);
    if (numbers.first == numbers.end || !is_wanted(&job, tile, &marks)) continue;
    Query last = {0};
    follow_query(&job, &queries, ranges, tile.first, numbers.end - 1, &last);
    const uint first_missing = rank_tile(&job, tile.first, last.end, arrays);
    answer_tile(&job, &queries, ranges, tile.first, numbers, arrays, last.end, first_missing);
  }
}
