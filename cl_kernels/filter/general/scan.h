// A prefix sum over a work-group. Include the file once for each type, with SCAN_TYPE defined: for
// uint, it declares group_scan_uint and its ScanScratch_uint.
#include "filter/general/group.h"

// A few work-items, the rakes, each add up the values of many.
#define RAKES (GROUP_ITEMS < 8 ? 1 : 8)
#define RAKE_LENGTH (GROUP_ITEMS / RAKES)
#define SCAN_SCRATCH JOIN(ScanScratch_, SCAN_TYPE)

typedef struct {
  SCAN_TYPE values[RAKES][RAKE_LENGTH + 1];  // The last of each row is its total.
} SCAN_SCRATCH;

// The sum of the values of the work-items before this one. It holds barriers, and needs none
// between two calls.
INLINE SCAN_TYPE JOIN(group_scan_, SCAN_TYPE)(SCAN_TYPE value, SHARED SCAN_SCRATCH* scratch,
                                              SCAN_TYPE* total) {
#if GROUP_ITEMS > 1
  const uint item = group_item();
  const uint own_rake = item / RAKE_LENGTH;
  local SCAN_TYPE* const slot = &scratch->values[own_rake][item % RAKE_LENGTH];
  *slot = value;
  synchronize();
  if (item < RAKES) {
    SCAN_TYPE running = 0;
#pragma unroll 8
    for (int i = 0; i < RAKE_LENGTH; ++i) {
      const SCAN_TYPE next = scratch->values[item][i];
      scratch->values[item][i] = running;
      running += next;
    }
    scratch->values[item][RAKE_LENGTH] = running;
  }
  synchronize();
  SCAN_TYPE earlier_rakes = 0;
  *total = 0;
#pragma unroll
  for (uint rake = 0; rake < RAKES; ++rake) {
    if (rake == own_rake) earlier_rakes = *total;
    *total += scratch->values[rake][RAKE_LENGTH];
  }
  return earlier_rakes + *slot;
#else
  *total = value;
  return 0;
#endif
}

#undef SCAN_TYPE
