// How a variant watches values for a hit, and the arrays that its kernel takes.
#ifndef DETECT_WATCH_H
#define DETECT_WATCH_H

#include "detect/values.h"

// Whether "any" asks after each burst, or only at the end.
#ifndef LEAVES_AT_FIRST_HIT
#define LEAVES_AT_FIRST_HIT 0
#endif

// What each lane keeps. A variant uses either the extremes or the mask.
typedef struct {
  Inputs highest;
  Inputs lowest;
  Mask hits;
} Watch;

INLINE Watch start_watch(Inputs above, Inputs below) {
  const Watch watch = {above, below, (Mask)0};
  return watch;
}

// The variant's own. The first adds one vector of values, and the second tells which lanes have had
// a hit.
INLINE Watch watch_values(Watch watch, Inputs values, Inputs above, Inputs below);
INLINE Mask hits_seen(Watch watch, Inputs above, Inputs below);

// `rows` lists the rows in the order in which they lie in memory, and `numbers` gives their
// numbers.
#define SEARCH_ARRAYS                                                               \
  BUFFER(const Input, input), Rows rows, Rows numbers, SharedLimits shared_limits,  \
      int has_row_limits, BUFFER(const Limits, row_limits), BUFFER(Tally, tallies), \
      BUFFER(uchar, output), Rows output_rows
#define APPLY_SEARCH_OFFSETS \
  APPLY_OFFSET(input);       \
  APPLY_OFFSET(row_limits);  \
  APPLY_OFFSET(tallies);     \
  APPLY_OFFSET(output)

#endif
