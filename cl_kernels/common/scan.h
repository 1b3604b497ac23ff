// A prefix sum over a work-group. Include the file once for each type, with SCAN_TYPE defined: for
// uint, it declares group_scan_uint.
#include "common/group.h"

// The sum of the values of the work-items before this one. `items` is the group's size, a constant,
// and `slots` holds SCAN_SLOTS(items). It holds barriers, and needs none between two calls.
INLINE SCAN_TYPE JOIN(group_scan_, SCAN_TYPE)(SCAN_TYPE value, uint items, SHARED SCAN_TYPE* slots,
                                              SCAN_TYPE* total) {
#if GROUP_SIZE > 1
  const uint rakes = items < MOST_RAKES ? 1 : MOST_RAKES;
  const uint length = items / rakes;
  const uint pitch = length + 1;  // A rake's total follows its values.
  const uint item = group_item();
  const uint own_rake = item / length;
  local SCAN_TYPE* const slot = slots + item + own_rake;
  *slot = value;
  synchronize();
  if (item < rakes) {
    local SCAN_TYPE* const raked = slots + item * pitch;
    SCAN_TYPE running = 0;
#pragma unroll 8
    for (int i = 0; i < length; ++i) {
      const SCAN_TYPE next = raked[i];
      raked[i] = running;
      running += next;
    }
    raked[length] = running;
  }
  synchronize();
  SCAN_TYPE earlier_rakes = 0;
  *total = 0;
#pragma unroll
  for (uint rake = 0; rake < MOST_RAKES; ++rake) {
    if (rake == own_rake) earlier_rakes = *total;
    if (rake < rakes) *total += slots[rake * pitch + length];
  }
  return earlier_rakes + *slot;
#else
  *total = value;
  return 0;
#endif
}

#undef SCAN_TYPE
