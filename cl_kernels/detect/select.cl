// Keeps the extremes with a compare and a select. A NaN fails the compare, so it is never kept.
// What a work-item and a work-group do is in along.h and across.h.
#include "detect/extremes.h"

INLINE Inputs higher(Inputs kept, Inputs next) { return next > kept ? next : kept; }
INLINE Inputs lower(Inputs kept, Inputs next) { return next < kept ? next : kept; }
