// The kernel for a CPU. Each lane of a vector holds one segment of one signal. A work-item works
// alone: it gathers some bundles of LANES segments into a private tile, with their edges, filters
// each, and scatters the results.
#ifndef FILTER_LANES_KERNEL_H
#define FILTER_LANES_KERNEL_H

#include "filter/lanes/job.h"

// Whether it writes a buffer of gaps, or else obeys it.
#ifndef MARKS_GAPS
#define MARKS_GAPS 0
#endif

// Puts a bundle's results at each plane_start.
static void filter_bundle(Reals* bundle, const Job* job, const Octet* octets, bool has_nan);

// The first and the last, for a lane that has outputs.
INLINE long2 marks_of(const Octet* octet, int lane, const Rows* rows) {
  const long row = octet->row[lane], first = octet->first[lane];
  return (long2)(gap_index(*rows, row, first),
                 gap_index(*rows, row, first + octet->outputs[lane] - 1));
}

NOINLINE void mark_gaps(const Octet* octet, const Rows* rows, global uchar* gaps) {
  for (int lane = 0; lane < 8; ++lane) {
    for (int i = 0; i < octet->outputs[lane]; ++i) {
      const Real result = octet->values[i * LANES + lane];
      if (result != result) gaps[gap_index(*rows, octet->row[lane], octet->first[lane] + i)] = 1;
    }
  }
}

// Where a quarter of the lanes have a gap, the second kernel would do most of them again anyway.
// Then this marks them all, and says so.
NOINLINE bool marks_all(const Octet* octets, int count, int samples, const Rows* rows,
                        global uchar* gaps) {
  int lanes_with_gaps = 0;
  for (const Octet* octet = octets; octet < octets + count; ++octet) {
    union {
      REAL8 all;
      Real lane[8];
    } nans = {(REAL8)0};
    for (int i = 0; i < samples; ++i) nans.all = noting_nans(nans.all, *at(octet, i));
    for (int lane = 0; lane < 8; ++lane) lanes_with_gaps += nans.lane[lane] != 0;
  }
  if (4 * lanes_with_gaps < 8 * count) return false;
  for (const Octet* octet = octets; octet < octets + count; ++octet) {
    for (int lane = 0; lane < 8 && octet->outputs[lane] > 0; ++lane) {
      const long2 marks = marks_of(octet, lane, rows);
      for (long index = marks.x; index <= marks.y; ++index) gaps[index] = 1;
    }
  }
  return true;
}

NOINLINE bool is_marked(const Octet* octets, int count, const Rows* rows, global uchar* gaps) {
  for (const Octet* octet = octets; octet < octets + count; ++octet) {
    for (int lane = 0; lane < 8 && octet->outputs[lane] > 0; ++lane) {
      const long2 marks = marks_of(octet, lane, rows);
      for (long index = marks.x; index <= marks.y; ++index) {
        if (gaps[index]) return true;
      }
    }
  }
  return false;
}

kernel void filter_in_lanes(JOB_PARAMETERS) {
  if (output_rows.count == 0) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  const Job job = JOB_OF_PARAMETERS;
  LARGE_ARRAY(Reals, tile, TILE_VECTORS);
  Octet octets[MOST_BUNDLES * OCTETS_A_VECTOR];
  const int octet_count = bundling.bundles * OCTETS_A_VECTOR;
  const int samples = bundling.segment + sliding.window - 1;
  for (int i = 0; i < octet_count; ++i) {
    octets[i].values =
        (Real*)(tile + i / OCTETS_A_VECTOR * bundling.pitch) + i % OCTETS_A_VECTOR * 8;
    place_octet(octets + i, ((long)get_global_id(0) * octet_count + i) * 8, &job.bundling,
                &job.input_rows, &job.output_rows);
  }
  if (!MARKS_GAPS && gaps && !is_marked(octets, octet_count, &job.output_rows, gaps + gaps_offset))
    return;

  const bool has_nan = gather(octets, octet_count, samples, input, &job.input_rows, &job.sliding);
  if (MARKS_GAPS && has_nan && gaps &&
      marks_all(octets, octet_count, samples, &job.output_rows, gaps + gaps_offset))
    return;
  for (int bundle = 0; bundle < bundling.bundles; ++bundle) {
    Reals* vectors = tile + bundle * bundling.pitch;
    for (int i = samples; i < bundling.length; ++i)
      vectors[i] = 0;  // The last family may reach here.
    filter_bundle(vectors, &job, octets + bundle * OCTETS_A_VECTOR, has_nan);
  }
  for (int i = 0; MARKS_GAPS && has_nan && gaps && i < octet_count; ++i) {
    mark_gaps(octets + i, &job.output_rows, gaps + gaps_offset);
  }
  for (int plane = 0; plane < bundling.planes.count; ++plane) {
    scatter(octets, octet_count, bundling.segment, output + plane * bundling.planes.stride,
            output_rows.step);
    const int distance = plane_start(&job.bundling, plane + 1) - plane_start(&job.bundling, plane);
    for (int i = 0; i < octet_count; ++i) octets[i].values += distance * LANES;
  }
}

#endif
