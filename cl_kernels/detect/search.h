// The kernel of a variant, which has defined how it watches values for a hit:
//
//   Watch, start_watch()   what each lane keeps, and its state before any value
//   watch_values()         adds one vector of values
//   hits_seen()            which lanes have had a hit
//   LEAVES_AT_FIRST_HIT    whether "any" asks after each block, or only at the end
#if ACROSS
#include "detect/across.h"
#else
#include "detect/along.h"
#endif
