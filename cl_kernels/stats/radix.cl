// stats, variant "radix": radix selection on a row that is read once and stays in registers.
//
// A team of work-items shares one row, HELD keys to each, and a work-group holds one team or
// several. A pass counts the next digit of the keys that are still candidates, in the team's
// histogram in local memory, and narrows them to the bin that holds the wanted rank. The passes end
// when every team of the group is down to one candidate.
#include "common/team.h"
#include "stats/questions.h"
#include "stats/trimmed_sum.h"

// The bin of `rank`, which lies among these eight.
INLINE ChosenBin choose(uint4 first, uint4 second, uint first_digit, uint rank) {
  const uint counts[ITEM_BINS] = {first.x,  first.y,  first.z,  first.w,
                                  second.x, second.y, second.z, second.w};
  ChosenBin chosen = {first_digit, rank, counts[0]};
#pragma unroll
  for (int bin = 1; bin < ITEM_BINS; ++bin) {
    if (chosen.rank >= chosen.count) {
      chosen.digit += 1;
      chosen.rank -= chosen.count;
      chosen.count = counts[bin];
    }
  }
  return chosen;
}

// What several quantiles of a row share: its count, and a work-item's bins of the first digit.
typedef struct {
  bool is_known;
  uint count;
  uint4 bins[2];
} FirstPass;

// The keys of `rank` and of the rank after it.
INLINE KeyPair select_pair(local RadixScratch* shared, Team team, const Key* keys, uint rank,
                           FirstPass* first_pass) {
  const uint digit_bits = 31 - clz(team.size * ITEM_BINS);
  local uint4* bins = shared->bins + team.number * (team.size * ITEM_BINS / 4 + 1);
  local uint4* own_bins = bins + team.member * (ITEM_BINS / 4);
  ChosenBin chosen = {0, rank, 0};
  Key base = 0;  // The candidates are the keys from here to 2^shift further.
  uint shift = REAL_BITS;
  uint undecided = shared->undecided;
  uint undecided_before;
  do {
    const uint bits = min(digit_bits, shift);
    const bool is_first = shift == REAL_BITS, is_known = is_first && first_pass->is_known;
    shift -= bits;
    own_bins[0] = is_known ? first_pass->bins[0] : (uint4)0;
    own_bins[1] = is_known ? first_pass->bins[1] : (uint4)0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!is_known) {
#pragma unroll
      for (int i = 0; i < HELD; ++i) {
        const Key digit = (keys[i] - base) >> shift;
        if (digit < 1u << bits) atomic_inc((local uint*)bins + (uint)digit);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint4 first = own_bins[0];
    const uint4 second = own_bins[1];
    if (is_first) {
      first_pass->bins[0] = first;
      first_pass->bins[1] = second;
    }
    const uint4 both = first + second;
    const uint total = both.x + both.y + both.z + both.w;
    const uint own_rank = chosen.rank - team_sum_before(team, shared->slots.totals, total);
    if (own_rank < total) {
      const ChosenBin found = choose(first, second, team.member * ITEM_BINS, own_rank);
      shared->chosen_bins[team.number] = found;
      if (found.count > 1) atomic_inc(&shared->undecided);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    chosen = shared->chosen_bins[team.number];
    base += (Key)chosen.digit << shift;
    undecided_before = undecided;
    undecided = shared->undecided;
  } while (shift > 0 && undecided != undecided_before);

  // All candidates are equal now. Keys under a bound wrap round, and so are never the nearest.
  const KeyPair bounds = (KeyPair)(base, base + ((Key)1 << shift));
  KeyPair gaps = (KeyPair)LAST_KEY;
#pragma unroll
  for (int i = 0; i < HELD; ++i) gaps = min(gaps, keys[i] - bounds);
  TEAM_REDUCE(team, shared->slots.gaps, gaps, min);
  const KeyPair pair = bounds + shared->slots.gaps[first_member(team)];
  return chosen.rank + 1 < chosen.count ? pair.xx : pair;
}

// Counts the row's keys that are not NaN. `missing` must be 0.
INLINE void count_numbers(local uint* missing, Team team, const Key* keys, FirstPass* first_pass) {
  if (!first_pass->is_known) {
    uint numbers = 0;
#pragma unroll
    for (int i = 0; i < HELD; ++i) numbers += (uint)one_per_number(keys[i]);
    if (numbers < HELD) atomic_add(missing, HELD - numbers);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!first_pass->is_known) first_pass->count = team.size * HELD - *missing;
}

INLINE Real add(Real a, Real b) { return a + b; }

// The team's counts of what is kept must be 0.
INLINE Kept keep_row(local RadixScratch* shared, Team team, const Key* keys, KeyPair cuts) {
  local Counts* counts = &shared->counts[team.number];
  KeptLanes own = nothing_kept();
#pragma unroll
  for (int i = 0; i < HELD; ++i) keep(&own, keys[i], cuts.x, cuts.y);
  atomic_add(&counts->up_to_low, (uint)own.up_to_low);
  atomic_add(&counts->below_high, (uint)own.below_high);
  barrier(CLK_LOCAL_MEM_FENCE);
  TEAM_REDUCE(team, shared->slots.sums, own.sum, add);
  return (Kept){shared->slots.sums[first_member(team)], 0, counts->up_to_low, counts->below_high};
}

// The answer to a question about the keys, for all members. A mean selects each of its cuts.
INLINE Real summarize(local RadixScratch* shared, Team team, const Key* keys, Statistic statistic,
                      uint length, FirstPass* first_pass) {
  count_numbers(&shared->counts[team.number].missing, team, keys, first_pass);
  const Ranks ranks = row_ranks(statistic, first_pass->count, length);
  KeyPair cuts = (KeyPair)0;
  int cut = 0;
  do {
    const KeyPair pair =
        select_pair(shared, team, keys, (uint)(cut ? ranks.high : ranks.low), first_pass);
    cuts = cut ? (KeyPair)(cuts.x, pair.x) : pair;
  } while (cut++ < is_mean(statistic));
  if (!is_mean(statistic)) return row_quantile(ranks, cuts);
  return trimmed_mean_of(ranks, cuts, keep_row(shared, team, keys, cuts));
}

kernel WORK_GROUP(GROUP_SIZE) void select_in_registers(BUFFER(const Input, input), Rows rows,
                                                       BUFFER(Real, output), Rows results,
                                                       OutputPlanes planes, Statistic statistic,
                                                       int teams_log2, int interleaved) {
  local RadixScratch shared;

  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  const int team_log2 = 31 - clz((uint)GROUP_SIZE) - teams_log2;
  const Team team = team_of(1u << teams_log2, 1u << team_log2, interleaved);
  const long row = ((long)get_group_id(0) << teams_log2) + team.number;
  const uint length = row < rows.count ? (uint)rows.length : 0;

  Key keys[HELD];
  global const Input* next = input + row_start(rows, row) + team.member * rows.step;
  const int own_count = (int)(length + team.size - 1 - team.member) >> team_log2;
#pragma unroll
  for (int i = 0; i < HELD; ++i, next += rows.step << team_log2) {
    keys[i] = keys_of(i < own_count ? (Real)*next : NAN);
  }
  if (get_local_id(0) == 0) shared.undecided = 0;

  const bool stores = team.member == 0 && row < rows.count;
  Order order = {statistic};
  open_question(&order);
  Real answer;
  FirstPass first_pass = {false};
  do {
    first_pass.is_known = !RUNS_ONCE && !needs_keys(&order);
    if (order.open.of_deviations) {
#pragma unroll
      for (int i = 0; i < HELD; ++i)
        keys[i] = deviation_keys(values_of(keys[i]), order.open.center);
    }
    if (team.member == 0) shared.counts[team.number] = (Counts){0, 0, 0};
    barrier(CLK_LOCAL_MEM_FENCE);
    answer = summarize(&shared, team, keys, order.open.statistic, length, &first_pass);
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read the counts.
  } while (take_answer(&order, answer, output, results, &planes, row, stores) ||
           next_quantile(&order, &planes));
}
