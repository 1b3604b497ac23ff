// For CPUs. A work-item works alone on bundles of LANES rows, which it sorts in the workspace.
#ifndef SORTED_LANES_H
#define SORTED_LANES_H

#define WORDS_SPACE global
#include "sorted/in_lanes.h"

typedef int Scratch;

INLINE long first_row_of(const Source* source, long turn) {
  return get_global_id(0) * source->sharing.item_rows + turn * LANES;
}

INLINE long end_row_of(const Source* source) {
  return min((long)(get_global_id(0) + 1) * source->sharing.item_rows, source->rows.count);
}

INLINE bool has_turn(const Source* source, long turn) {
  return first_row_of(source, turn) < end_row_of(source);
}

// Takes a stretch of memory at a time, for all the bundles.
INLINE void load_side_by_side(global Reals* values, global const Input* input, long step,
                              Position length, int bundles, long pitch) {
  for (Position i = 0; i < length; ++i, input += step) {
    for (int bundle = 0; bundle < bundles; ++bundle) {
      values[bundle * pitch + i] = TO_REALS(((global const StoredInputs*)input)[bundle]);
    }
  }
}

NOINLINE void load_bundles(global Reals* values, const Source* source, long first_row) {
  const Rows* const rows = &source->rows;
  const Rows* const lines = &source->lines;
  const long pitch = source->sharing.pitch;
  const long end = min(first_row + source->sharing.bundles * LANES, end_row_of(source));
  for (long row = first_row; row < end;) {
    const long in_line = rows->dims > 1 ? rows->sizes[0] - row % rows->sizes[0] : end - row;
    const int side_by_side = rows->strides[0] == 1 ? min(in_line, end - row) / LANES : 0;
    long starts[LANES];
    find_starts(starts, rows, row);
    for (long line = 0; line < lines->count; ++line) {
      global Reals* const own = values + line * lines->length;
      global const Input* const input = source->input + row_start(*lines, line);
      if (side_by_side > 0) {
        load_side_by_side(own, input + starts[0], lines->step, lines->length, side_by_side, pitch);
      } else {
        load_abreast((global StoredReals*)own, input, starts, lines->step, lines->length,
                     LANES * rows->strides[0]);
      }
    }
    row += max(side_by_side, 1) * LANES;
    values += max(side_by_side, 1) * pitch;
  }
}

// The work-item's part of the workspace.
INLINE global Reals* own_vectors(const Source* source) {
  global uchar* const own = source->workspace + get_global_id(0) * source->sharing.item_bytes;
  return (global Reals*)(own + -(size_t)own % LINE_BYTES);
}

// After this, the order has its values, but not yet in order.
INLINE void load_rows(Order* order, const Source* source, long turn) {
  const int bundle = turn % source->sharing.bundles;
  order->row = first_row_of(source, turn);
  order->rows = min(end_row_of(source) - order->row, (long)LANES);
  if (bundle == 0) load_bundles(own_vectors(source), source, order->row);
  order->values = own_vectors(source) + (long)bundle * source->sharing.pitch;
  order->length = source->rows.length;
}

INLINE void sort_loaded(Order* order) {
  Rank counts;
  sort_values((global Reals*)order->values, order->length, &counts);
  apply_nan_rule(order, counts, (Rank)order->length);
}

INLINE void sort_rows(Order* order, const Source* source, Scratch* scratch, long turn) {
  load_rows(order, source, turn);
  sort_loaded(order);
}

#endif
