// The kernel with a Watch that keeps the extremes, with no branch.
#include "detect/search.h"

// The variant's own.
INLINE Inputs higher(Inputs kept, Inputs next);
INLINE Inputs lower(Inputs kept, Inputs next);

INLINE Watch watch_values(Watch watch, Inputs values, Inputs above, Inputs below) {
  watch.highest = higher(watch.highest, values);
  watch.lowest = lower(watch.lowest, values);
  return watch;
}

INLINE Mask hits_seen(Watch watch, Inputs above, Inputs below) {
  return exceeds(watch.highest, watch.lowest, above, below);
}
