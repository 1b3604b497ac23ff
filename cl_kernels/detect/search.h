// The kernel of a variant, which has defined how it watches values for a hit:
//
//   Watch, start_watch()   what each lane keeps, and its state before any value
//   watch_values()         adds one vector of values
//   hits_seen()            which lanes have had a hit
//   LEAVES_AT_FIRST_HIT    whether "any" asks after each burst, or only at the end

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

#if ACROSS
#include "detect/across.h"
#else
#include "detect/along.h"
#endif
