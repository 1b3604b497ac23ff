// The kernel for a CPU. Each lane of a vector holds one stretch of one signal. A work-item works
// alone: it gathers some bundles of LANES stretches into a private tile, with their edges, computes
// family after family, and scatters the results.
//
// The including file defines windows_in_a_family, which is at most FAMILY, and solve_in_lanes.
#ifndef FILTER_NETWORK_LANE_KERNEL_H
#define FILTER_NETWORK_LANE_KERNEL_H

#include "filter/network/lane_types.h"
#include "filter/network/octets.h"

#define OCTETS_A_VECTOR (LANES / 8)

// The position of each lane's latest NaN is a small whole number, so a Real holds it exactly.
INLINE Reals latest_nan(Reals latest, Reals sample, int position) {
  return sample != sample ? (Reals)position : latest;
}

// Replaces the first samples of a bundle with its results.
NOINLINE void filter_bundle(Reals* bundle, const Bundling* bundling, const Sliding* sliding,
                            bool has_nan) {
  const int window = sliding->window;
  const int before = sliding->before;
  const bool residual = sliding->residual;
  const int family = windows_in_a_family(bundling);
  Reals latest = (Reals)-1;
  for (int i = 0; has_nan && i < window - 1; ++i) latest = latest_nan(latest, bundle[i], i);
  for (int first = 0; first < bundling->stretch; first += family) {
    Reals results[FAMILY];
    const Samples samples = {bundle + first, window};
    solve_in_lanes(samples, results, bundling);
    if (has_nan) {
      for (int i = 0; i < family; ++i) {
        const int last = first + i + window - 1;
        latest = latest_nan(latest, bundle[last], last);
        results[i] = latest >= (Reals)(first + i) ? (Reals)NAN : results[i];
      }
    }
    for (int i = 0; i < family; ++i) {
      bundle[first + i] = residual ? bundle[first + i + before] - results[i] : results[i];
    }
  }
}

NOINLINE void mark_gaps(const Octet* octet, const Rows* rows, global uchar* gaps) {
  for (int lane = 0; lane < 8; ++lane) {
    for (int i = 0; i < octet->outputs[lane]; ++i) {
      const Real result = octet->values[i * LANES + lane];
      if (result != result) gaps[gap_index(*rows, octet->row[lane], octet->first[lane] + i)] = 1;
    }
  }
}

// Lanes past the last stretch read that one again, and write nothing.
NOINLINE void place_octet(Octet* octet, long first_lane, const Bundling* bundling,
                          const Rows* input_rows, const Rows* output_rows) {
  const long rows = output_rows->count;
  const long last = rows * bundling->stretches - 1;
#pragma unroll 1
  for (int lane = 0; lane < 8; ++lane) {
    const long number = min(first_lane + lane, last);
    const long row = bundling->interleaved ? number % rows : number / bundling->stretches;
    const long first =
        (bundling->interleaved ? number / rows : number % bundling->stretches) * bundling->stretch;
    octet->row[lane] = row;
    octet->first[lane] = first;
    octet->outputs[lane] = first_lane + lane > last
                               ? 0
                               : clamp(output_rows->length - first, 0L, (long)bundling->stretch);
    octet->input_start[lane] = row_start(*input_rows, row);
    octet->output_start[lane] = row_start(*output_rows, row) + first * output_rows->step;
  }
}

kernel void network_in_lanes(BUFFER(const Input, input), Rows input_rows, BUFFER(Real, output),
                             Rows output_rows, BUFFER(uchar, gaps), Sliding sliding,
                             Bundling bundling) {
  if (output_rows.count == 0) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  Reals tile[TILE_VECTORS];
  Octet octets[MOST_BUNDLES * OCTETS_A_VECTOR];
  const int octet_count = bundling.bundles * OCTETS_A_VECTOR;
  const int samples = bundling.stretch + sliding.window - 1;
  for (int i = 0; i < octet_count; ++i) {
    octets[i].values =
        (Real*)(tile + i / OCTETS_A_VECTOR * bundling.pitch) + i % OCTETS_A_VECTOR * 8;
    place_octet(octets + i, ((long)get_global_id(0) * octet_count + i) * 8, &bundling, &input_rows,
                &output_rows);
  }

  const bool has_nan = gather(octets, octet_count, samples, input, &input_rows, &sliding);
  for (int bundle = 0; bundle < bundling.bundles; ++bundle) {
    Reals* vectors = tile + bundle * bundling.pitch;
    for (int i = samples; i < bundling.pitch; ++i)
      vectors[i] = 0;  // The last family may reach here.
    filter_bundle(vectors, &bundling, &sliding, has_nan);
  }
  for (int i = 0; has_nan && gaps && i < octet_count; ++i) {
    mark_gaps(octets + i, &output_rows, gaps + gaps_offset);
  }
  scatter(octets, octet_count, bundling.stretch, output, output_rows.step);
}

#endif
