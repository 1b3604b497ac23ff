// The kernel for a CPU. Each lane of a vector holds one stretch of one signal. A work-item works
// alone: it gathers some strips of LANES stretches into a private tile, with their edges, computes
// group after group, and scatters the results.
//
// The including file defines windows_in_a_group, which is at most GROUP, and solve_in_lanes.
#ifndef FILTER_NETWORK_LANE_KERNEL_H
#define FILTER_NETWORK_LANE_KERNEL_H

#include "filter/network/lane_types.h"
#include "filter/network/octets.h"

#define OCTETS_A_VECTOR (LANES / 8)

// The position of each lane's latest NaN is a small whole number, so a REAL holds it exactly.
INLINE VALUE latest_nan(VALUE latest, VALUE sample, int position) {
  return sample != sample ? (VALUE)position : latest;
}

// Replaces the first samples of a strip with its results.
APART void filter_strip(VALUE* strip, const Lanes* lanes, const Sliding* sliding, bool has_nan) {
  const int window = sliding->window;
  const int before = sliding->before;
  const bool residual = sliding->residual;
  const int group = windows_in_a_group(lanes);
  VALUE latest = (VALUE)-1;
  for (int i = 0; has_nan && i < window - 1; ++i) latest = latest_nan(latest, strip[i], i);
  for (int first = 0; first < lanes->stretch; first += group) {
    VALUE results[GROUP];
    const Samples samples = {strip + first, window};
    solve_in_lanes(samples, results, lanes);
    if (has_nan) {
      for (int i = 0; i < group; ++i) {
        const int last = first + i + window - 1;
        latest = latest_nan(latest, strip[last], last);
        results[i] = latest >= (VALUE)(first + i) ? (VALUE)NAN : results[i];
      }
    }
    for (int i = 0; i < group; ++i) {
      strip[first + i] = residual ? strip[first + i + before] - results[i] : results[i];
    }
  }
}

APART void mark_gaps(const Octet* octet, const Rows* rows, global uchar* gaps) {
  for (int lane = 0; lane < 8; ++lane) {
    for (int i = 0; i < octet->outputs[lane]; ++i) {
      const REAL result = octet->values[i * LANES + lane];
      if (result != result) gaps[gap_index(*rows, octet->row[lane], octet->first[lane] + i)] = 1;
    }
  }
}

// Lanes past the last stretch read that one again, and write nothing.
APART void place_octet(Octet* octet, long first_lane, const Lanes* lanes, const Rows* input_rows,
                       const Rows* output_rows) {
  const long rows = output_rows->count;
  const long last = rows * lanes->stretches - 1;
#pragma unroll 1
  for (int lane = 0; lane < 8; ++lane) {
    const long number = min(first_lane + lane, last);
    const long row = lanes->interleaved ? number % rows : number / lanes->stretches;
    const long first =
        (lanes->interleaved ? number / rows : number % lanes->stretches) * lanes->stretch;
    octet->row[lane] = row;
    octet->first[lane] = first;
    octet->outputs[lane] =
        first_lane + lane > last ? 0 : clamp(output_rows->length - first, 0L, (long)lanes->stretch);
    octet->input_start[lane] = row_start(*input_rows, row);
    octet->output_start[lane] = row_start(*output_rows, row) + first * output_rows->step;
  }
}

kernel void network_in_lanes(BUFFER(const INPUT_TYPE, input), Rows input_rows, BUFFER(REAL, output),
                             Rows output_rows, BUFFER(uchar, gaps), Sliding sliding, Lanes lanes) {
  if (output_rows.count == 0) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  VALUE tile[TILE_VECTORS];
  Octet octets[MOST_STRIPS * OCTETS_A_VECTOR];
  const int octet_count = lanes.strips * OCTETS_A_VECTOR;
  const int samples = lanes.stretch + sliding.window - 1;
  for (int i = 0; i < octet_count; ++i) {
    octets[i].values = (REAL*)(tile + i / OCTETS_A_VECTOR * lanes.pitch) + i % OCTETS_A_VECTOR * 8;
    place_octet(octets + i, ((long)get_global_id(0) * octet_count + i) * 8, &lanes, &input_rows,
                &output_rows);
  }

  const bool has_nan = gather(octets, octet_count, samples, input, &input_rows, &sliding);
  for (int strip = 0; strip < lanes.strips; ++strip) {
    VALUE* vectors = tile + strip * lanes.pitch;
    for (int i = samples; i < lanes.pitch; ++i) vectors[i] = 0;  // The last group may reach here.
    filter_strip(vectors, &lanes, &sliding, has_nan);
  }
  for (int i = 0; has_nan && gaps && i < octet_count; ++i) {
    mark_gaps(octets + i, &output_rows, gaps + gaps_offset);
  }
  scatter(octets, octet_count, lanes.stretch, output, output_rows.step);
}

#endif
