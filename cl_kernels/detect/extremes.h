// A Watch that keeps the extremes, by the variant's higher() and lower(), with no branch.
#ifndef LEAVES_AT_FIRST_HIT
#define LEAVES_AT_FIRST_HIT 0
#endif

typedef struct {
  Inputs highest;
  Inputs lowest;
} Watch;

INLINE Watch start_watch(Inputs above, Inputs below) {
  const Watch watch = {above, below};
  return watch;
}

INLINE Watch watch_values(Watch watch, Inputs values, Inputs above, Inputs below) {
  watch.highest = higher(watch.highest, values);
  watch.lowest = lower(watch.lowest, values);
  return watch;
}

INLINE Mask hits_seen(Watch watch, Inputs above, Inputs below) {
  return exceeds(watch.highest, watch.lowest, above, below);
}

#include "detect/search.h"
