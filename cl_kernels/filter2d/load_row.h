// Reads a row of a tile's samples, for a work-item that works alone.
#ifndef FILTER2D_LOAD_ROW_H
#define FILTER2D_LOAD_ROW_H

#include "filter2d/values.h"

// The address space that the row goes to.
#ifndef ROW_SPACE
#define ROW_SPACE private
#endif

// False means that none of the samples is a NaN.
NOINLINE bool load_row(const Tile* restrict tile, int y, ROW_SPACE Value* restrict values) {
  const Axis axis = tile->x.axis;
  const int count = samples_along(tile->x);
  const long first = tile->x.first - axis.lead;
  const int begin = is_real(tile->y, y) ? max(-first, 0L) : count;
  const int end = clamp(axis.samples - first, (long)begin, (long)count);
  global const Input* const row = tile->input + source_offset(tile->y, y, tile->edge);
  Values sums = 0;
  Value sum = 0;
  if (axis.input_step == 1 && end - begin >= VALUE_LANES) {
    for (int next = begin; next < end; next += VALUE_LANES) {
      const int x = min(next, end - VALUE_LANES);
      const Values samples = to_values(tile, *(global const LooseInputs*)(row + first + x));
      *(ROW_SPACE LooseValues*)(values + x) = samples;
      sums += samples;
    }
  } else {
    for (int x = begin; x < end; ++x)
      sum += values[x] = to_value(tile, row[(first + x) * axis.input_step]);
  }
  for (int x = begin > 0 ? 0 : end; x < count; x = x + 1 == begin ? end : x + 1)
    sum += values[x] =
        to_value(tile, or_fill(tile, y, x, row[source_offset(tile->x, x, tile->edge)]));
  return adds_up_to_nan(sums + sum);
}

#endif
