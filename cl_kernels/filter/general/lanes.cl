// Quantiles of narrow windows on a CPU, with the window and the rank as arguments. Once the core is
// sorted, the networks that select one rank depend on neither, so only that sort runs in loops.
// network/lane_kernel.h says what a work-item does.
#include "filter/network/lane_types.h"

#define CORE_AT_RUN_TIME
#define WINDOW samples.window
#define KEPT 1
#include "filter/network/tree.h"

INLINE void order(VALUE* low, VALUE* high) {
  const VALUE least = MIN(*low, *high);
  *high = MAX(*low, *high);
  *low = least;
}

// Bitonic merges, of sorted runs into one.
NETWORK void merge_runs(VALUE* values, int count, int run) {
  for (; run < count; run *= 2) {
    for (VALUE* pair = values; pair < values + count; pair += 2 * run) {
      for (int i = 0; i < run; ++i) order(pair + i, pair + 2 * run - 1 - i);
    }
    for (int distance = run / 2; distance > 0; distance /= 2) {
      for (VALUE* block = values; block < values + count; block += 2 * distance) {
        for (int i = 0; i < distance; ++i) order(block + i, block + i + distance);
      }
    }
  }
}

NETWORK void sort_core(const VALUE* samples, int count, VALUE* sorted) {
  const int padded = max(1 << (32 - clz(count - 1)), 16);
  const int run = padded >= 64 ? 64 : 16;
  for (int first = 0; first < padded; first += run) {
    VALUE values[64];
    for (int i = 0; i < run; ++i) values[i] = first + i < count ? samples[first + i] : INFINITY;
    if (run == 64) {
      sort_64(values, sorted + first);
    } else {
      sort_16(values, sorted + first);
    }
  }
  merge_runs(sorted, padded, run);
}

NETWORK void select_rank(Samples samples, const VALUE* core, int group, int rank, Results results) {
  VALUE candidates[GROUP];
  for (int i = 0; i < group; ++i) {
    const int own = rank - (group - 1) + i;
    candidates[i] = own < 0 ? -INFINITY : own <= samples.window - group ? core[own] : INFINITY;
  }
  if (group == 16) solve_16(candidates, samples, results, 0);
  if (group == 32) solve_32(candidates, samples, results, 0);
  if (group == 64) solve_64(candidates, samples, results, 0);
  if (group == 128) solve_128(candidates, samples, results, 0);
}

INLINE int windows_in_a_group(const Lanes* lanes) { return lanes->group; }

INLINE void solve_in_lanes(Samples samples, Results results, const Lanes* lanes) {
  const int group = lanes->group;
  VALUE core[LONGEST_CORE];
  sort_core(samples.values + group - 1, samples.window - group + 1, core);
  select_rank(samples, core, group, lanes->rank, results);
  const REAL weight = real_from_bits(lanes->weight_bits);
  if (weight == 0) return;
  VALUE next[GROUP];
  select_rank(samples, core, group, lanes->rank + 1, next);
  for (int i = 0; i < group; ++i) results[i] = INTERPOLATED(results[i], next[i], weight);
}

#include "filter/network/lane_kernel.h"
