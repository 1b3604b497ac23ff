// Compares each value with the limits, and leaves at the first hit. What a work-item and a
// work-group do is in along.h and across.h.
#define LEAVES_AT_FIRST_HIT 1

#if LANES > 1 && !TEAMWORK
// A CPU is slow to join the masks of wide vectors, so there it compares each burst's extremes.
#include "detect/select.cl"
#else
#include "detect/search.h"

INLINE Watch watch_values(Watch watch, Inputs values, Inputs above, Inputs below) {
  watch.hits |= exceeds(values, values, above, below);
  return watch;
}

INLINE Mask hits_seen(Watch watch, Inputs above, Inputs below) { return watch.hits; }
#endif
