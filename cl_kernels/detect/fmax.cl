// Keeps the extremes with the built-in fmax() and fmin(), which pass over a NaN. What a work-item
// and a work-group do is in along.h and across.h.
#include "detect/values.h"

#if IS_FLOAT
INLINE Values higher(Values kept, Values next) { return fmax(kept, next); }
INLINE Values lower(Values kept, Values next) { return fmin(kept, next); }
#include "detect/extremes.h"
#else
#include "detect/max.cl"
#endif
