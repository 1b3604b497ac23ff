// What the GROUP_SIZE work-items of a work-group do together. A CPU's work-item is a group by
// itself, and then there are no barriers.
#ifndef COMMON_GROUP_H
#define COMMON_GROUP_H

#include "common/rows.h"

#ifndef GROUP_SIZE
#define GROUP_SIZE 1
#endif

// The address space of a group's scratch.
#if GROUP_SIZE > 1
#define SHARED local
#else
#define SHARED private
#endif

INLINE uint group_item(void) { return GROUP_SIZE > 1 ? get_local_id(0) : 0; }

INLINE void synchronize(void) {
#if GROUP_SIZE > 1
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// The largest of the work-items' values.
INLINE uint group_max(uint value, SHARED uint* scratch) {
#if GROUP_SIZE > 1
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
