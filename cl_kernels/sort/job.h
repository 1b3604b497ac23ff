// How every kernel of sort takes its arrays.
//
// The host defines KEY_BYTES; and SORTED_KEY_BYTES, VALUE_BYTES and INDEX_BYTES, which are 0 for an
// array that is absent, and which a CPU may know only at run time. With values or indices it is
// STABLE.
#ifndef SORT_JOB_H
#define SORT_JOB_H

#include "clsift/key_order.h"
#include "common/rows.h"
#include "sort/arguments.h"

// Neighbouring rows of one array.
typedef struct {
  long start;
  long step;
  long row_stride;
} Block;

// The type in which a key is encoded.
#if KEY_BYTES == 8
#define CODE ulong
#else
#define CODE uint
#endif

// What is compared. A stable sort must see ties; keys alone must come back from their codes.
#if STABLE
#define SORT_CODE(type, bits, order) CLSIFT_TIE_CODE(type, CLSIFT_ENCODE(type, bits, order), order)
#else
#define SORT_CODE(type, bits, order) CLSIFT_ENCODE(type, bits, order)
#endif

// The first parameters of every kernel.
#define SORT_PARAMETERS                                                               \
  BUFFER(const uchar, keys), BUFFER(const uchar, values), BUFFER(uchar, sorted_keys), \
      BUFFER(uchar, sorted_values), BUFFER(uchar, indices), SortJob job
#define APPLY_SORT_OFFSETS     \
  APPLY_OFFSET(keys);          \
  APPLY_OFFSET(values);        \
  APPLY_OFFSET(sorted_keys);   \
  APPLY_OFFSET(sorted_values); \
  APPLY_OFFSET(indices)

INLINE clsift_order order_of(SortJob job) {
  return clsift_make_order(KEY_BYTES, KEY_BYTES >= 4 && job.key_is_float != 0,
                           job.key_is_signed != 0, (int)job.direction);
}

// Finds, in every array, the rows from number `row` of the inner dimension on. `outer` counts
// through all the outer dimensions.
INLINE void find_blocks(Block* blocks, SortJob job, ulong outer, long row) {
#pragma unroll
  for (int array = 0; array < ARRAY_COUNT; ++array) {
    blocks[array].start = row * job.strides[array].row_stride;
    blocks[array].step = job.strides[array].step;
    blocks[array].row_stride = job.strides[array].row_stride;
  }
#pragma unroll
  for (int d = 0; d < MAX_BATCH_DIMS; ++d) {
    if (outer == 0) continue;
    const long index = outer % job.outer_shape[d];
    outer /= job.outer_shape[d];
#pragma unroll
    for (int array = 0; array < ARRAY_COUNT; ++array) {
      blocks[array].start += index * job.strides[array].outer_strides[d];
    }
  }
}

// Element `offset` of an array whose elements have `bytes` bytes, a constant.
INLINE ulong load_element(global const void* array, uint bytes, long offset) {
  if (bytes == 1) return ((global const uchar*)array)[offset];
  if (bytes == 2) return ((global const ushort*)array)[offset];
  if (bytes == 4) return ((global const uint*)array)[offset];
  return ((global const ulong*)array)[offset];
}

INLINE void store_element(global void* array, uint bytes, long offset, ulong bits) {
  if (bytes == 1) ((global uchar*)array)[offset] = (uchar)bits;
  if (bytes == 2) ((global ushort*)array)[offset] = (ushort)bits;
  if (bytes == 4) ((global uint*)array)[offset] = (uint)bits;
  if (bytes == 8) ((global ulong*)array)[offset] = bits;
}

#endif
