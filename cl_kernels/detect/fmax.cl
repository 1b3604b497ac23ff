// Keeps the extremes with the built-in fmax() and fmin(), which pass over a NaN. What a work-item
// and a work-group do is in along.h and across.h.
#if IS_FLOAT
#include "detect/extremes.h"

INLINE Inputs higher(Inputs kept, Inputs next) { return fmax(kept, next); }
INLINE Inputs lower(Inputs kept, Inputs next) { return fmin(kept, next); }
#else
#include "detect/max.cl"
#endif
