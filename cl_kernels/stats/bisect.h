// stats, variant "bisect": finds a quantile in each lane of a bundle without sorting it.
//
// A pass counts the values under a few trial values, which narrows a *bracket* round each lane's
// ranks. The first trials come from a sorted sample, and later ones by interpolation. Once the
// brackets hold few values, those are listed, narrowed further and sorted. Ties can keep a bracket
// wide, and then the bundle is sorted after all.
#ifndef STATS_BISECT_H
#define STATS_BISECT_H

#include "sorted/rows.h"

#define TO_RANKS JOIN(convert_, IN_LANES(RANK))
#define TRIALS 4
#define MOST_PASSES 5
#define SORTED_AT_ONCE 127
#define SHORTEST_COUNTED_ROW 128

// It holds the values from `low` on that are under `high`, and with an infinite `high` all the
// rest.
typedef struct {
  Reals low, high;
  Rank below_low, below_high;
} Bracket;

typedef struct {
  Order sample;
  global Reals* list;
  Position room;  // In the list.
} Counting;

// How far a trial lies from the best guess, in standard errors of that.
INLINE Real offset_of(int trial) { return (trial % 3 == 0 ? 3.2f : 0.9f) * (trial < 2 ? -1 : 1); }

// The rank of a trial among `count` values, of which a `share` lie below the guess.
INLINE Reals trial_rank(int trial, Reals share, Reals count) {
  return share * count + offset_of(trial) * (sqrt(count * share * (1 - share)) + 0.4f);
}

// The upper trials lie just above a value, so that a bracket can close on one that is repeated.
INLINE Reals just_above(Reals values) { return values_of(keys_of(values) + 1); }

INLINE Truth is_closed(const Bracket* bracket) {
  return bracket->high == just_above(bracket->low) && bracket->high < INFINITY;
}

// All the values that have yet to be told apart.
INLINE long left_in(const Bracket* bracket) {
  const IN_LANES(long) left = JOIN(convert_, IN_LANES(long))(
      is_closed(bracket) ? (Rank)0 : bracket->below_high - bracket->below_low);
  return FOLD_LANES(+, left);
}

NOINLINE void narrow(Bracket* bracket, const Order* row, const RankRun* wanted,
                     const Reals* trials) {
  Reals counts[TRIALS];
  Reals held[TRIALS];
#pragma unroll
  for (int trial = 0; trial < TRIALS; ++trial) counts[trial] = 0, held[trial] = trials[trial];
#pragma unroll 2
  for (Position i = 0; i < row->length; ++i) {
    const Reals value = row->values[i];
#pragma unroll
    for (int trial = 0; trial < TRIALS; ++trial)
      counts[trial] = value < held[trial] ? counts[trial] + 1 : counts[trial];
  }
#pragma unroll
  for (int trial = 0; trial < TRIALS; ++trial) {
    const Rank count = TO_RANKS(counts[trial]);
    const Truth is_inside = held[trial] > bracket->low && held[trial] < bracket->high;
    const Truth raises = is_inside && count <= wanted->begin,
                lowers = is_inside && count >= wanted->end;
    bracket->low = raises ? held[trial] : bracket->low;
    bracket->below_low = raises ? count : bracket->below_low;
    bracket->high = lowers ? held[trial] : bracket->high;
    bracket->below_high = lowers ? count : bracket->below_high;
  }
}

// Lists the vectors in which any lane has a value of its bracket, and one more of infinities. The
// row may be the list.
NOINLINE Position list_brackets(global Reals* list, const Order* row, const Bracket* bracket) {
  const Reals low = is_closed(bracket) ? (Reals)NAN : bracket->low, high = bracket->high;
  global Reals* next = list;
#pragma unroll 2
  for (Values at = row->values, end = at + row->length; at < end; ++at) {
    const Reals value = *at;
    const Truth is_inside = value >= low && value < high;
    *next = is_inside ? value : (Reals)INFINITY;
    next += any_lane(is_inside);
  }
  *next = INFINITY;
  return next - list + 1;
}

// Counts the rows' values, and sorts a sample. `spare` holds two lists of MOST_LISTED, or of the
// padded length if that is less.
NOINLINE void start_counting(Counting* counting, Order* row, global Reals* spare) {
  Rank counts = 0;
#pragma unroll 2
  for (Position i = 0; i < row->length; ++i)
    counts = row->values[i] == row->values[i] ? counts + 1 : counts;
  apply_nan_rule(row, counts, (Rank)row->length);
  counting->room = min((Position)padded_length(row->length), (Position)MOST_LISTED);
  counting->list = spare + counting->room;
  const Position length = clamp(top_stride(row->length) / 16, 32, MOST_LISTED / 2);
  // By the golden ratio, which no period of the values matches.
  for (Position i = 0; i < length; ++i)
    spare[i] = row->values[mul_hi((uint)i * 0x9E3779B9U, (uint)row->length)];
  counting->sample.values = spare;
  counting->sample.length = length;
  sort_values(spare, length, &counting->sample.count);
}

// Narrows the brackets until they hold `few` values, or stop shrinking, and returns how many they
// hold. The first trials come from the sample, if there is one.
NOINLINE long narrow_to(long few, Bracket* bracket, const Order* row, const RankRun* wanted,
                        const Order* sample) {
  long left = left_in(bracket);
  for (int pass = 0; pass < MOST_PASSES && left > few; ++pass, sample = 0) {
    const Reals count = TO_REALS(max(bracket->below_high - bracket->below_low, (Rank)1));
    const Reals middle = TO_REALS(wanted->begin - bracket->below_low) + 0.5f;
    const Reals share = AT_MOST(middle / count, (Reals)1);
    Reals trials[TRIALS];
    for (int trial = 0; trial < TRIALS; ++trial) {
      const Reals rank = trial_rank(trial, share, sample ? TO_REALS(sample->count) : count);
      const Reals value = sample ? value_at(sample, TO_RANKS(rank))
                                 : bracket->low + (bracket->high - bracket->low) * (rank / count);
      trials[trial] = trial < TRIALS / 2 ? value + 0 : just_above(value + 0);
    }
    narrow(bracket, row, wanted, trials);
    const long before = left;
    left = left_in(bracket);
    if (left > before / 2) break;
  }
  return left;
}

// Says whether it has found the values at the quantile's ranks.
NOINLINE bool count_to_quantile(const Counting* counting, const Order* row, Statistic quantile,
                                KeptRun* kept) {
  find_kept(row, quantile, kept);  // Only its ranks mean anything yet.
  // A row with no result may have values, which must not be listed.
  const Truth has_result = row->count > 0;
  Bracket bracket = {(Reals)-INFINITY, has_result ? (Reals)INFINITY : (Reals)-INFINITY, (Rank)0,
                     row->count};
  RankRun wanted = kept->run;
  const long few = min(row->length / 4, counting->room - 1);
  if (narrow_to(few, &bracket, row, &wanted, &counting->sample) >= counting->room) return false;
  Order listed = *row;
  do {
    const Position length = listed.length;
    listed.length = list_brackets(counting->list, &listed, &bracket);
    listed.values = counting->list;
    wanted.begin -= bracket.below_low, wanted.end -= bracket.below_low;
    bracket.below_high -= bracket.below_low, bracket.below_low = 0;
    // Passes over the list are short, so they go on while that pays.
    if (listed.length <= SORTED_AT_ONCE || listed.length > length / 2) break;
    narrow_to(SORTED_AT_ONCE, &bracket, &listed, &wanted, 0);
  } while (true);
  sort_values(counting->list, listed.length, &listed.count);
  const Truth is_one = is_closed(&bracket);
  const Reals low = is_one ? bracket.low : value_at(&listed, wanted.begin);
  const Reals high = is_one ? bracket.low : value_at(&listed, wanted.end - 1);
  kept->low = has_result ? low : (Reals)NAN;
  kept->high = has_result ? high : (Reals)NAN;
  return true;
}

#endif
