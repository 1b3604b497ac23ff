// The tape is all signals laid end to end, in segments that each bring the samples of their own
// windows, padding included. A window starts at every position of the tape; those that run into
// the next segment are computed like any other, but not stored. So the kernels see one long signal.
#ifndef FILTER_GENERAL_TAPE_H
#define FILTER_GENERAL_TAPE_H

#include "filter/general/cuts.h"

typedef struct {
  global const Input* input;
  global Real* output;
  global const uchar* gaps;
  Rows input_rows;
  Rows output_rows;
  Sliding sliding;
  Statistic statistic;
  Tape tape;
} Job;

// A kernel's first parameters, and the job that they make.
#define JOB_PARAMETERS                                                                          \
  BUFFER(const Input, input), BUFFER(Real, output), BUFFER(const uchar, gaps), Rows input_rows, \
      Rows output_rows, Sliding sliding, Statistic statistic, Tape tape
#define JOB_OF_PARAMETERS                                                                   \
  {                                                                                         \
    APPLY_OFFSET(input), APPLY_OFFSET(output), APPLY_OFFSET(gaps), input_rows, output_rows, \
        sliding, statistic, tape                                                            \
  }

typedef struct {
  long first;  // On the tape.
  uint windows;
} Tile;

INLINE Tile tile_at(TapeTiling tiling, long index) {
  const long first = tiling.first + index * tiling.step;
  const Tile tile = {first, clamp(tiling.end - first, 0L, tiling.windows)};
  return tile;
}

// Its bounds count from the first position of a tile.
typedef struct {
  int end;
  int outputs_end;
  long row;
  long first_output;  // The row's output that would belong to the tile's first window.
  global const Input* input;
  global Real* output;
} Segment;

// The segment that holds position `index` of the tile at `first`.
STEP Segment find_segment(const Job* job, long first, int index) {
  const Tape tape = job->tape;
  const long number = (ulong)(first + index) / (ulong)tape.segment_length;
  const long period = tape.rows_first ? job->output_rows.count : tape.row_segments;
  const long major = (ulong)number / (ulong)period;
  const long minor = number - major * period;
  const long outputs = tape.segment_length - job->sliding.window + 1;
  const long earlier_outputs = (tape.rows_first ? major : minor) * outputs;
  const long begin = number * tape.segment_length - first;
  Segment segment;
  segment.end = min(begin + tape.segment_length, (long)INT_MAX);
  segment.outputs_end =
      clamp(begin + min(outputs, job->output_rows.length - earlier_outputs), 0L, (long)INT_MAX);
  segment.row = tape.rows_first ? minor : major;
  segment.first_output = earlier_outputs - begin;
  segment.input = job->input + row_start(job->input_rows, segment.row);
  segment.output = job->output + row_start(job->output_rows, segment.row);
  return segment;
}

// Keeps a segment, which starts as {0}, up with a rising index. Says whether that has an output.
INLINE bool follow(const Job* job, Segment* segment, long first, int index) {
  if (index >= segment->end) *segment = find_segment(job, first, index);
  return index < segment->outputs_end;
}

INLINE Real sample_at(const Job* job, const Segment* segment, int index) {
  const long position = segment->first_output + index - job->sliding.lead;
  return padded_sample(segment->input, job->input_rows, job->sliding, position);
}

// For a GPU's work-item, which holds every GROUP_SIZE-th sample.
INLINE Real next_sample(const Job* job, Segment* segment, long first, int index) {
  if (first + index >= job->tape.length) return NAN;
  follow(job, segment, first, index);
  return sample_at(job, segment, index);
}

#if GROUP_SIZE > 1
// Copies `count` samples from `first` on, many at a time where they need no padding. `segment`
// holds the first. False means that none of this work-item's is a NaN.
INLINE bool load_tile(const Job* job, long first, Segment segment, local Real* samples, int count) {
  enum { BURST = 10 };
  const long step = job->input_rows.step;
  Real sum = 0;
#pragma unroll 1
  for (int index = group_item(); index < count;) {
    const Real sample = next_sample(job, &segment, first, index);
    const long position = segment.first_output + index - job->sliding.lead;
    const int plain =
        position < 0
            ? 0
            : clamp(min(job->input_rows.length - position, (long)min(segment.end, count) - index),
                    0L, (long)BURST * GROUP_SIZE);
    const int turns = (plain + GROUP_SIZE - 1) / GROUP_SIZE;
    if (turns <= 1) {
      samples[index] = sample;
      sum += sample;
      index += GROUP_SIZE;
      continue;
    }
    global const Input* source = segment.input + position * step;
    Real burst[BURST] = {sample};
#pragma unroll
    for (int i = 1; i < BURST; ++i) {
      source += GROUP_SIZE * step;
      burst[i] = i < turns ? *source : 0;
    }
#pragma unroll
    for (int i = 0; i < BURST; ++i) {
      if (i < turns) samples[index + i * GROUP_SIZE] = burst[i];
      sum += burst[i];
    }
    index += turns * GROUP_SIZE;
  }
  return sum != sum;
}
#endif

// Whether a window of `count` values has a result.
INLINE bool has_result(const Job* job, const Segment* segment, int index, uint count) {
  if (count < job->statistic.least_count) return false;
  if (count == job->sliding.window || job->statistic.omits_nan) return true;
  const long begin = segment->first_output + index - job->sliding.lead;
  const long inside = min(begin + job->sliding.window, job->input_rows.length) - max(begin, 0L);
  return job->sliding.edge == EDGE_SHRINK && count == inside;
}

INLINE void store_result(const Job* job, const Segment* segment, int index, uint count,
                         Real result) {
  const long output = segment->first_output + index;
  segment->output[output * job->output_rows.step] =
      final_value(has_result(job, segment, index, count) ? result : NAN, segment->input,
                  job->input_rows, job->sliding, output);
}

// Whether the tile has an output to compute: with a buffer of gaps, only marked ones are. `segment`
// is its first, or {0}. It holds barriers.
STEP bool is_wanted(const Job* job, Tile tile, Segment segment, SHARED uint* scratch) {
  const int share = (tile.windows + GROUP_SIZE - 1) / GROUP_SIZE;
  const int end = job->gaps ? min((group_item() + 1) * share, tile.windows) : 0;
  uint marks = job->gaps == 0 && tile.windows > 0 && group_item() == 0;
  for (int index = group_item() * share; index < end;) {
    if (follow(job, &segment, tile.first, index)) {
      const long output = segment.first_output + index;
      marks |= job->gaps[gap_index(job->output_rows, segment.row, output)];
      index = min(index + GAP_SEGMENT - (int)(output % GAP_SEGMENT), segment.end);
    } else {
      index = segment.end;
    }
  }
  return group_max(marks, scratch) != 0;
}

#endif
