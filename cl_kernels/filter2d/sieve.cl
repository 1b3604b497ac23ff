// Any window, for a GPU. A work-group takes a tile, and sorts only those samples that can be
// results. It goes up through the keys in intervals, which it chooses by *pivots*, a sorted sample
// of them. A work-item has ITEM_OUTPUTS outputs, and knows how many keys each has still to pass.
#include "filter2d/sieve/passes.h"
#if ANY_FOOTPRINT
#include "filter2d/sieve/footprints.h"
#else
#include "filter2d/sieve/rectangles.h"
#endif

// An interval aims at this share of the room, since pivots are only a sample.
#define AIMED_SHARE 0.9f
// So much of the first interval lies under the quantile of the pivots. The tile of a volume has
// more samples, among which its results spread further.
#define START_TENTHS(tile) (slices_in(tile) > 1 ? 4 : 2)
#define NO_RESULT (-(1 << 24))

// Any edge is taken as `nearest` here, since pivots only guide.
INLINE long near_offset(TileAxis along, int place) {
  return clamp(along.first + place - along.axis.lead, 0L, along.axis.samples - 1) *
         along.axis.input_step;
}

STAGE void choose_pivots(const Tile* tile, local Scratch* scratch) {
  local Key* const sorted = scratch->of.ranking.keys;
  Key keys[ITEM_WORDS];
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    // Evenly down the tile, and by the golden ratio across it, out of step with any pattern.
    const uint number = group_item() + i * GROUP_SIZE;
    const uint row = number * slices_in(tile) * samples_along(tile->y) / CAPACITY;
    const int z = ANY_FOOTPRINT ? row / samples_along(tile->y) : 0;
    const int y = row - z * samples_along(tile->y);
    const int x = mul_hi(number * 0x9E3779B9U, (uint)samples_along(tile->x));
    const Real sample = input_of_slice(tile, z)[near_offset(tile->y, y) + near_offset(tile->x, x)];
    keys[i] = keys_of(or_fill(tile, is_filled(tile, z) ? -1 : y, x, sample));
  }
  sort_runs(keys, sorted, group_item());
  scratch->pivots[group_item()] = min(keys[ITEM_WORDS / 2], FIRST_NAN_KEY);
  synchronize();
}

INLINE int pivots_under(local const Scratch* scratch, Key key) {
  int count = 0;
  for (int step = GROUP_SIZE / 2; step > 0; step /= 2) {
    if (scratch->pivots[count + step - 1] < key) count += step;
  }
  return count + (scratch->pivots[count] < key);
}

INLINE Key pivot_at(local const Scratch* scratch, int index) {
  return index < 0 ? 0 : index < GROUP_SIZE ? scratch->pivots[index] : FIRST_NAN_KEY;
}

// Finds each window's ranks, and gives a key that no result lies under. `span` pivots make an
// interval.
INLINE Key start_outputs(const Tile* tile, local Scratch* scratch, int span, Outputs* outputs) {
  const Ranks complete = ranks_among(tile, tile->cells);
  int pivot = pivots_under(scratch, FIRST_NAN_KEY) * (uint)complete.low / tile->cells -
              span * START_TENTHS(tile) / 10;
  Interval passed = {0, pivot_at(scratch, pivot)};
  const bool has_nan = group_max(count_keys(tile, scratch, passed, true), &scratch->largest);
#pragma unroll 1
  for (int i = 0; i < ITEM_OUTPUTS; ++i) outputs->to_pass[i] = -counted(tile, scratch, i);

  const Interval numbers = {0, FIRST_NAN_KEY};
  count_keys(tile, scratch, numbers, has_nan);
  outputs->with_two_ranks = 0;
  bool is_too_high = false;
#pragma unroll 1
  for (int i = 0; i < ITEM_OUTPUTS; ++i) {
    const int count = has_nan ? counted(tile, scratch, i) : complete.count;
    const Ranks ranks = has_nan ? ranks_among(tile, count) : complete;
    const bool has_one = is_output(tile, i) && has_result(tile, own_slice(tile), own_row(tile, i),
                                                          own_column(tile), count);
    outputs->counts[i] = has_one ? count : 0;
    outputs->to_pass[i] += has_one ? (int)ranks.low : NO_RESULT;
    outputs->with_two_ranks |= (uint)(ranks.high != ranks.low) << i;
    is_too_high |= has_one && outputs->to_pass[i] < 0;
  }

#pragma unroll 1
  for (int stride = span / 3 + 1;; stride += stride / 2 + 1) {
    const bool goes_down = group_max(is_too_high, &scratch->largest);
    pivot -= goes_down ? stride : 0;
    const Interval regained = {pivot_at(scratch, pivot), passed.end};
    count_keys(tile, scratch, regained, goes_down);
    passed.end = regained.begin;
    if (!goes_down) break;
    is_too_high = false;
#pragma unroll 1
    for (int i = 0; i < ITEM_OUTPUTS; ++i) {
      outputs->to_pass[i] += counted(tile, scratch, i);
      is_too_high |= outputs->counts[i] > 0 && outputs->to_pass[i] < 0;
    }
  }
  return passed.end;
}

INLINE bool is_one_key(Interval interval) { return interval.end - interval.begin == 1; }

// Ends the interval so that its keys fit, and gathers them. One key alone is only counted, since it
// may have any number of copies.
INLINE uint gather_interval(const Tile* tile, local Scratch* scratch, int span,
                            Interval* interval) {
  const int first_pivot = pivots_under(scratch, interval->begin);
  interval->end = pivot_at(scratch, first_pivot + span);
  uint count;
#pragma unroll 1
  for (;;) {
    interval->end = max(interval->end, interval->begin + 1);
    count = gather_keys(tile, scratch, *interval, !is_one_key(*interval));
    if (count <= CAPACITY) break;
    interval->end = span > 0 ? pivot_at(scratch, first_pivot + span / 2)
                             : interval->begin + (interval->end - interval->begin) / 2;
    span /= 2;
  }
  return count;
}

INLINE void pass_one_key(const Tile* tile, local const Scratch* scratch, Key key,
                         Outputs* outputs) {
#pragma unroll 1
  for (int i = 0; i < ITEM_OUTPUTS; ++i) {
    // Where the key is not the last to come, it is overwritten.
    if (outputs->to_pass[i] >= 0) outputs->low[i] = key;
    if (outputs->to_pass[i] >= -1) outputs->high[i] = key;
    outputs->to_pass[i] -= counted(tile, scratch, i);
  }
}

INLINE void store_outputs(const Tile* tile, const Outputs* outputs) {
  Ranks ranks = {0};
#pragma unroll 1
  for (int i = 0; i < ITEM_OUTPUTS; ++i) {
    Real result = outputs->counts[i] > 0 ? value_of(outputs->low[i]) : NAN;
    if (outputs->counts[i] > 0 && ((outputs->with_two_ranks >> i) & 1) != 0) {
      if (outputs->counts[i] != ranks.count) ranks = ranks_among(tile, outputs->counts[i]);
      result = between_ranks(result, value_of(outputs->high[i]), ranks);
    }
    if (is_output(tile, i))
      store_in_slice(tile, own_slice(tile), own_row(tile, i), own_column(tile), result);
  }
}

// For a footprint, `table` is that of walk.h, at the distance 0.
kernel WORK_GROUP(GROUP_SIZE) void sieve_tile(JOB_PARAMETERS, BUFFER(const uint, table)) {
  local Scratch scratch;
  START_JOB;
  APPLY_OFFSET(table);
  const Tile tile = TILE_OF_PARAMETERS(get_group_id(0));
  if (!is_wanted(&tile)) return;
  for (int y = group_item(); y < strips_of(&tile).rows * STRIP; y += GROUP_SIZE)
    scratch.row_offsets[y] = (long)sizeof(Input) * source_offset(tile.y, y, tile.edge);
  choose_pivots(&tile, &scratch);
  const int samples = slices_in(&tile) * samples_along(tile.y) * samples_along(tile.x);
  const int span = max((int)(AIMED_SHARE * CAPACITY * GROUP_SIZE) / samples, 1);
  Outputs outputs;
  Interval interval = {start_outputs(&tile, &scratch, span, &outputs)};

#pragma unroll 1
  for (;; interval.begin = interval.end) {
    const uint count = gather_interval(&tile, &scratch, span, &interval);
    count_keys(&tile, &scratch, interval, is_one_key(interval));
    if (is_one_key(interval)) pass_one_key(&tile, &scratch, interval.begin, &outputs);
    synchronize();
    rank_keys(&scratch.of.ranking, count);
    const bool any_pending = pass_ranks(&tile, &scratch, table, count, &outputs);
    if (!any_pending || interval.end >= FIRST_NAN_KEY) break;
  }
  store_outputs(&tile, &outputs);
  CLOSING_BARRIER;
}
