// The stream is all signals laid end to end, in stretches that each bring the samples of their own
// windows, padding included. A window starts at every position of the stream; those that run into
// the next stretch are computed like any other, but not stored. So the kernels see one long signal.
#ifndef FILTER_GENERAL_STREAM_H
#define FILTER_GENERAL_STREAM_H

#include "filter/general/cuts.h"
#include "filter/general/group.h"
#include "filter/signal.h"

// The twins of these two are in lib/filter/general/stream.hpp.
typedef struct {
  long length;
  long stretch_length;
  long row_stretches;
  long rows_first;  // Whether a stretch is followed by the same part of the next row.
} Stream;

// The windows of one launch, in tiles.
typedef struct {
  long first;
  long end;
  long step;     // In the stream, from one tile to the next.
  long windows;  // In a whole tile.
  long pitch;    // In the workspace's samples and cuts, from one tile to the next.
} Tiling;

typedef struct {
  global const INPUT_TYPE* input;
  global REAL* output;
  global const uchar* gaps;
  Rows input_rows;
  Rows output_rows;
  Sliding sliding;
  Statistic statistic;
  Stream stream;
} Job;

// A kernel's first parameters, and the job that they make.
#define JOB_PARAMETERS                                                              \
  BUFFER(const INPUT_TYPE, input), BUFFER(REAL, output), BUFFER(const uchar, gaps), \
      Rows input_rows, Rows output_rows, Sliding sliding, Statistic statistic, Stream stream
#define JOB_OF_PARAMETERS                                                                   \
  {                                                                                         \
    APPLY_OFFSET(input), APPLY_OFFSET(output), APPLY_OFFSET(gaps), input_rows, output_rows, \
        sliding, statistic, stream                                                          \
  }

typedef struct {
  long first;  // In the stream.
  uint windows;
} Tile;

INLINE Tile tile_at(Tiling tiling, long index) {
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
  global const INPUT_TYPE* input;
  global REAL* output;
} Stretch;

// The stretch that holds position `index` of the tile at `first`.
STEP Stretch find_stretch(const Job* job, long first, int index) {
  const Stream stream = job->stream;
  const long number = (ulong)(first + index) / (ulong)stream.stretch_length;
  const long period = stream.rows_first ? job->output_rows.count : stream.row_stretches;
  const long major = (ulong)number / (ulong)period;
  const long minor = number - major * period;
  const long outputs = stream.stretch_length - job->sliding.window + 1;
  const long earlier_outputs = (stream.rows_first ? major : minor) * outputs;
  const long begin = number * stream.stretch_length - first;
  Stretch stretch;
  stretch.end = min(begin + stream.stretch_length, (long)INT_MAX);
  stretch.outputs_end =
      clamp(begin + min(outputs, job->output_rows.length - earlier_outputs), 0L, (long)INT_MAX);
  stretch.row = stream.rows_first ? minor : major;
  stretch.first_output = earlier_outputs - begin;
  stretch.input = job->input + row_start(job->input_rows, stretch.row);
  stretch.output = job->output + row_start(job->output_rows, stretch.row);
  return stretch;
}

// Keeps a stretch, which starts as {0}, up with a rising index. Says whether that has an output.
INLINE bool follow(const Job* job, Stretch* stretch, long first, int index) {
  if (index >= stretch->end) *stretch = find_stretch(job, first, index);
  return index < stretch->outputs_end;
}

INLINE REAL sample_at(const Job* job, const Stretch* stretch, int index) {
  const long position = stretch->first_output + index - job->sliding.lead;
  return padded_sample(stretch->input, job->input_rows, job->sliding, position);
}

// For a GPU's work-item, which holds every GROUP_ITEMS-th sample.
INLINE REAL next_sample(const Job* job, Stretch* stretch, long first, int index) {
  if (first + index >= job->stream.length) return NAN;
  follow(job, stretch, first, index);
  return sample_at(job, stretch, index);
}

// Whether a window of `count` values has a result.
INLINE bool has_result(const Job* job, const Stretch* stretch, int index, uint count) {
  if (count < job->statistic.least_count) return false;
  if (count == job->sliding.window || job->statistic.omit_nan) return true;
  const long begin = stretch->first_output + index - job->sliding.lead;
  const long inside = min(begin + job->sliding.window, job->input_rows.length) - max(begin, 0L);
  return job->sliding.edge == EDGE_SHRINK && count == inside;
}

INLINE void store_result(const Job* job, const Stretch* stretch, int index, uint count,
                         REAL result) {
  const long output = stretch->first_output + index;
  stretch->output[output * job->output_rows.step] =
      final_value(has_result(job, stretch, index, count) ? result : NAN, stretch->input,
                  job->input_rows, job->sliding, output);
}

// Whether the tile has an output to compute: with a buffer of gaps, only marked ones are. It holds
// barriers.
STEP bool is_wanted(const Job* job, Tile tile, SHARED uint* scratch) {
  if (job->gaps == 0 || tile.windows == 0) return tile.windows > 0;
  const int share = (tile.windows + GROUP_ITEMS - 1) / GROUP_ITEMS;
  const int end = min((group_item() + 1) * share, tile.windows);
  Stretch stretch = {0};
  uint marks = 0;
  for (int index = group_item() * share; index < end;) {
    if (follow(job, &stretch, tile.first, index)) {
      const long output = stretch.first_output + index;
      marks |= job->gaps[gap_index(job->output_rows, stretch.row, output)];
      index = min(index + GAP_BLOCK - (int)(output % GAP_BLOCK), stretch.end);
    } else {
      index = stretch.end;
    }
  }
  return group_max(marks, scratch) != 0;
}

#endif
