// For longer rows on a GPU. A team of work-items sorts one row, padded to 2^RUN_LOG2 values, in the
// work-group's tile. All its members then run the estimator, and each sums its own part of the row.
#ifndef SORTED_TEAMS_H
#define SORTED_TEAMS_H

#define TILE_WORD Key
#include "common/tile_bitonic.h"
#include "sorted/lines.h"

#define TEAM_SIZE (1 << (RUN_LOG2 - ITEM_LOG2))
#define TEAMS (GROUP_SIZE / TEAM_SIZE)
#include "sorted/joining.h"

typedef struct {
  Key tile[TILE_SLOTS];  // Once it is sorted, the bits of the values.
  Joining joining;
  uint flag;
} Scratch;

typedef local Scratch* Values;
#define SCANS_FROM_ENDS 0
#define WALK_IS_ONE_BLOCK 1
#include "sorted/order.h"

INLINE bool has_turn(const Source* source, long turn) { return false; }

INLINE void sort_rows(Order* order, const Source* source, local Scratch* scratch, long turn) {
  const uint item = group_item(), length = source->rows.length;
  const long first_row = (long)get_group_id(0) * TEAMS;
  const uint rows = min(source->rows.count - first_row, (long)TEAMS);
  // Neighbouring work-items read neighbouring values.
  const bool is_interleaved = TEAMS > 1 && source->sharing.is_interleaved;
  const uint team = is_interleaved ? item % TEAMS : item / TEAM_SIZE;
  const uint member = is_interleaved ? item / TEAMS : item % TEAM_SIZE;
  global const Input* const row =
      source->input + row_start(source->rows, first_row + min(team, rows - 1));
  Key keys[ITEM_WORDS];
  UNROLLED
  for (uint i = 0; i < ITEM_WORDS; ++i)
    keys[i] = key_in_row(row, &source->lines, i * TEAM_SIZE + member, length);
#if TEAMS > 1
  if (is_interleaved) write_words(keys, scratch->tile, team * TEAM_SIZE + member);
  synchronize();
  if (is_interleaved) read_words(keys, scratch->tile, item);
#endif
  sort_runs(keys, scratch->tile, item);
  uint count = 0;
#pragma unroll
  for (uint i = 0; i < ITEM_WORDS; ++i) {
    count += (uint)one_per_number(keys[i]);
    keys[i] = bits_of(value_or_infinity(keys[i]));
  }
  write_words(keys, scratch->tile, item);
  order->values = scratch;
  order->length = length;
  order->row = first_row + item / TEAM_SIZE;
  order->rows = item % TEAM_SIZE == 0 && item / TEAM_SIZE < rows;
  apply_nan_rule(order, (Rank)joined(order, (Real)count, false), length);
}

INLINE Estimate value_of_rank(const Order* order, Position rank) {
  const uint start = group_item() / TEAM_SIZE * TILE_SLOT(1 << RUN_LOG2);
  return real_of(order->values->tile[start + TILE_SLOT(rank)]);
}

// Its places count from the work-item's first word.
INLINE Walk walk_over(const Order* order, RankRun run) {
  const Position first = group_item() % TEAM_SIZE * ITEM_WORDS;
  const Walk walk = {max(run.begin - first, 0), min(run.end - first, ITEM_WORDS)};
  return walk;
}

INLINE Reals values_on(const Order* order, RankRun run, Position place, bool is_in_core,
                       Reals otherwise) {
  return real_of((order->values->tile + TILE_SLOT(group_item() * ITEM_WORDS))[place]);
}

INLINE Estimate joined(Order* order, Reals part, bool takes_least) {
  return joined_in_team(&order->values->joining, part, takes_least);
}

INLINE bool any_row(Order* order, Truth truth) {
#if TEAMS > 1
  return group_max(truth != 0, &order->values->flag) != 0;
#else
  return truth != 0;
#endif
}

#endif
