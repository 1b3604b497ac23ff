// Keeps the extremes with the built-in max() and min(), which may lose a hit to a NaN. What a
// work-item and a work-group do is in along.h and across.h.
#include "detect/extremes.h"

INLINE Inputs higher(Inputs kept, Inputs next) { return max(kept, next); }
INLINE Inputs lower(Inputs kept, Inputs next) { return min(kept, next); }
