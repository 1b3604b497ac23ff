// Where a GPU's work-item finds a position of a row. LINE_DIMS is the `dims` of the row's lines, or
// 2 for more.
#ifndef SORTED_LINES_H
#define SORTED_LINES_H

#if LINE_DIMS > 1
#define FOR_EACH_VALUE NOINLINE
#else
#define FOR_EACH_VALUE INLINE
#endif

FOR_EACH_VALUE long offset_in_row(const Rows* lines, uint position) {
  if (LINE_DIMS == 0) return position * lines->step;
  const uint line = position / (uint)lines->length;
  return (LINE_DIMS == 1 ? line * lines->strides[0] : row_start(*lines, line)) +
         (position - line * (uint)lines->length) * lines->step;
}

// That of a NaN, past the row's `length`.
INLINE Key key_in_row(global const Input* row, const Rows* lines, uint position, uint length) {
  return keys_of(position < length ? (Real)row[offset_in_row(lines, position)] : NAN);
}

#endif
