// A sort of keys with values of your own, for
//
//     kernel-compare sort --shape 16384x256 --values uint32 --kernel sort_pairs.cl
//
// One work-group sorts one row in local memory, with the library's device-side sort. Keys that tie
// must keep their order, as they do there.
#include "clsift/group_sort.h"

#define GROUP_SIZE 64

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void sort_pairs(
    global const INPUT* keys, global const VALUE* values, global OUTPUT* sorted,
    global VALUE* sorted_values, long rows, long length, long row_stride, long step) {
  local INPUT row_keys[LENGTH];
  local VALUE row_values[LENGTH];
  local ulong scratch[CLSIFT_GROUP_SORT_PAIRS_SCRATCH(INPUT, VALUE, LENGTH)];
  const long start = get_group_id(0) * row_stride;

  for (int i = get_local_id(0); i < LENGTH; i += GROUP_SIZE) {
    row_keys[i] = keys[start + i * step];
    row_values[i] = values[start + i * step];
  }
  CLSIFT_GROUP_SORT_PAIRS(INPUT, VALUE, row_keys, row_values, LENGTH,
                          DESCENDING ? CLSIFT_DESCENDING : CLSIFT_ASCENDING, scratch);
  for (int i = get_local_id(0); i < LENGTH; i += GROUP_SIZE) {
    sorted[start + i * step] = row_keys[i];
    sorted_values[start + i * step] = row_values[i];
  }
}
