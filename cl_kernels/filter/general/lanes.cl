// Quantiles and means of ranks on a CPU, by a network that takes the window and the ranks as
// arguments. lanes/kernel.h says what a work-item does.
#include "filter/general/lane_means.h"
#include "filter/lanes/kernel.h"

// The planes share all their sorting.
NOINLINE void filter_complete(Reals* bundle, const Job* job, Families* families) {
  const Bundling* const bundling = &job->bundling;
  const Samples all = {bundle, job->sliding.window};
  const int windows = min(bundling->family, FAMILY);
  Wanted wanted = {bundling->planes.count};
  Real weights[MOST_SHARED_PLANES];
  int ranks = 0;
  for (int plane = 0; plane < wanted.planes; ++plane) {
    Statistic statistic = job->statistic;
    statistic.proportion = bundling->planes.plane[plane].proportion;
    const Ranks complete = ranks_of(statistic, all.window);
    wanted.lowest[plane] = complete.low;
    wanted.highest[plane] = complete.high;
    weights[plane] = weight_between(complete);
    ranks += complete.high - complete.low + 1;
  }

  LARGE_ARRAY(Reals, found, MOST_RANKS * FAMILY);
  for (int first = 0; first < bundling->segment; first += windows) {
    const Ranked* shared = rank_shared(families, all, bundling->family, first, &wanted);
    select_ranks(all, first, windows, shared, &wanted, found);
    // The first plane goes last, since it overwrites the samples.
    Reals* own = found + ranks * FAMILY;
    for (int plane = wanted.planes - 1; plane >= 0; --plane) {
      const Real weight = weights[plane];
      own -= (wanted.highest[plane] - wanted.lowest[plane] + 1) * FAMILY;
      for (int i = 0; weight != 0 && i < windows; ++i)
        own[i] = INTERPOLATED(own[i], own[FAMILY + i], weight);
      store_results(bundle, job, 0, first, windows, own, bundle + plane_start(bundling, plane));
    }
  }
}

// `found` holds `count` ranks of the window, from `lowest` on and FAMILY apart.
INLINE Reals quantile_among(const Reals* found, int lowest, int count, Reals rank, Reals weight) {
  Reals low = NAN, high = NAN;
  for (int i = 0; i < count; ++i) {
    low = rank == (Real)(lowest + i) ? found[i * FAMILY] : low;
    high = rank == (Real)(lowest + i - 1) ? found[i * FAMILY] : high;
  }
  return weight > 0 ? INTERPOLATED(low, high, weight) : low;
}

// Each plane has fillers of its own.
NOINLINE void filter_filled(Reals* bundle, const Job* job, const Octet* octets, Families* families,
                            Fillers* fillers, int plane) {
  const Samples all = {bundle, job->sliding.window};
  const int family = job->bundling.family, windows = min(family, FAMILY);
  const Filling filling = job->bundling.planes.plane[plane].filling;
  const Wanted possible = {1, {filling.first_rank}, {filling.first_rank + filling.ranks - 1}};
  Reals* const results = bundle + plane_start(&job->bundling, plane);
  prepare_ranks(fillers, job, plane);
  fill_gaps(fillers, bundle, job, octets, plane);

  LARGE_ARRAY(Reals, found, MOST_FILLED_RANKS * FAMILY);
  Reals ranks[FAMILY], weights[FAMILY];
  for (int first = 0; first < job->bundling.segment; first += windows) {
    const Ranked* shared = rank_shared(families, all, family, first, &possible);
    const int2 range = find_ranks(fillers, all.window, first, windows, ranks, weights);
    const Wanted wanted = {1, {range.x}, {range.y}};
    select_ranks(all, first, windows, shared, &wanted, found);
    for (int i = 0; i < windows; ++i)
      found[i] = quantile_among(found + i, range.x, range.y - range.x + 1, ranks[i], weights[i]);
    store_results(bundle, job, fillers, first, windows, found, results);
  }
  if (plane > 0) restore_gaps(fillers, bundle, job);
}

NOINLINE void filter_bundle(Reals* bundle, const Job* job, const Octet* octets, bool has_nan) {
  LARGE_ARRAY(Families, families, 1);
  LARGE_ARRAY(Fillers, fillers, 1);
  const bool is_complete = !has_nan && job->statistic.least_count <= job->sliding.window;
  if (job->bundling.is_summed) {
    filter_means(bundle, job, octets, families, is_complete ? 0 : fillers);
  } else if (is_complete) {
    filter_complete(bundle, job, families);
  } else {
    for (int plane = job->bundling.planes.count - 1; plane >= 0; --plane)
      filter_filled(bundle, job, octets, families, fillers, plane);
  }
}
