// Quantiles of narrow windows on a CPU, with the window and the rank as arguments. Once the core is
// sorted, the networks that select one rank depend on neither, so only that sort runs in loops.
// network/lane_kernel.h says what a work-item does.
#include "filter/network/lane_types.h"

#define CORE_AT_RUN_TIME
#define WINDOW samples.window
#define KEPT 1
#include "filter/network/tree.h"

INLINE void order(Reals* low, Reals* high) {
  const Reals least = MIN(*low, *high);
  *high = MAX(*low, *high);
  *low = least;
}

#define WORDS_SPACE private
#define LANE_WORDS Reals
#define ORDER_WORDS(low, high) order(&(low), &(high))
#define HELD_LOG2 3
#include "common/lane_bitonic.h"

NETWORK void sort_core(const Reals* samples, int count, Reals* sorted) {
  const int padded = max(1 << (32 - clz(count - 1)), 16);
  const int run = padded >= 64 ? 64 : 16;
  for (int first = 0; first < padded; first += run) {
    Reals values[64];
    for (int i = 0; i < run; ++i) values[i] = first + i < count ? samples[first + i] : INFINITY;
    if (run == 64) {
      sort_64(values, sorted + first);
    } else {
      sort_16(values, sorted + first);
    }
  }
  for (int span = 2 * run; span <= padded; span *= 2) {
    for (int first = 0; first + span / 2 < count; first += span) {
      merge_lanes(sorted + first, 31 - clz(span), min(span, count - first));
    }
  }
}

NETWORK void select_rank(Samples samples, const Reals* core, int family, int rank,
                         Results results) {
  Reals candidates[FAMILY];
  for (int i = 0; i < family; ++i) {
    const int own = rank - (family - 1) + i;
    candidates[i] = own < 0 ? -INFINITY : own <= samples.window - family ? core[own] : INFINITY;
  }
  if (family == 16) solve_16(candidates, samples, results, 0);
  if (family == 32) solve_32(candidates, samples, results, 0);
  if (family == 64) solve_64(candidates, samples, results, 0);
  if (family == 128) solve_128(candidates, samples, results, 0);
}

INLINE int windows_in_a_family(const Bundling* bundling) { return bundling->family; }

INLINE void solve_in_lanes(Samples samples, Results results, const Bundling* bundling) {
  const int family = bundling->family;
  Reals core[LONGEST_CORE];
  sort_core(samples.values + family - 1, samples.window - family + 1, core);
  select_rank(samples, core, family, bundling->rank, results);
  const Real weight = real_of(bundling->weight_bits);
  if (weight == 0) return;
  Reals next[FAMILY];
  select_rank(samples, core, family, bundling->rank + 1, next);
  for (int i = 0; i < family; ++i) results[i] = INTERPOLATED(results[i], next[i], weight);
}

#include "filter/network/lane_kernel.h"
