// What the GROUP_ITEMS work-items of a work-group do together. A CPU's work-item is a group by
// itself, and then there are no barriers. Define SCAN_TYPE before including the file.
#ifndef FILTER_GENERAL_GROUP_H
#define FILTER_GENERAL_GROUP_H

#include "common/rows.h"

// The address space of a group's scratch.
#if GROUP_ITEMS > 1
#define SHARED local
#else
#define SHARED private
#endif

// A few work-items, the rakes, each add up the values of many.
#define RAKES (GROUP_ITEMS < 8 ? 1 : 8)
#define RAKE_LENGTH (GROUP_ITEMS / RAKES)

typedef struct {
  SCAN_TYPE values[RAKES][RAKE_LENGTH + 1];  // The last of each row is its total.
} ScanScratch;

INLINE uint group_item(void) { return GROUP_ITEMS > 1 ? get_local_id(0) : 0; }

INLINE void synchronize(void) {
#if GROUP_ITEMS > 1
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// The last statement of a kernel that has barriers and an early return. Without it PoCL takes the
// branches after the last barrier for uniform.
INLINE void end_group(void) { synchronize(); }

// The sum of the values of the work-items before this one. It holds barriers, and needs none
// between two calls.
INLINE SCAN_TYPE group_scan(SCAN_TYPE value, SHARED ScanScratch* scratch, SCAN_TYPE* total) {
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

// The largest of the work-items' values.
INLINE uint group_max(uint value, SHARED uint* scratch) {
#if GROUP_ITEMS > 1
  if (group_item() == 0) *scratch = 0;
  synchronize();
  if (value != 0) atomic_max(scratch, value);
  synchronize();
  value = *scratch;
  synchronize();
#endif
  return value;
}

#endif
