// What every kernel starts from: how it is declared, and how it takes its arrays.
#ifndef COMMON_ROWS_H
#define COMMON_ROWS_H

#include "clsift/compiler.h"

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
// A fused multiply-add would round differently from one compiler to the next.
#pragma OPENCL FP_CONTRACT OFF

// Unless told, clang splits a vector of 512 bits in two.
#define WHOLE_VECTORS
#if defined(NATIVE_VECTOR_BITS) && defined(__has_attribute)
#if __has_attribute(min_vector_width)
#undef WHOLE_VECTORS
#define WHOLE_VECTORS __attribute__((min_vector_width(NATIVE_VECTOR_BITS)))
#endif
#endif

#define INLINE static inline CLSIFT_DETAIL_ATTRIBUTE((always_inline)) WHOLE_VECTORS
#define NOINLINE static CLSIFT_DETAIL_ATTRIBUTE((noinline)) WHOLE_VECTORS
// For a loop that a GPU needs unrolled, as over an array in registers. See
// Quirks::slow_on_long_blocks.
#if SHORT_BLOCKS
#define UNROLLED _Pragma("unroll 1")
#else
#define UNROLLED _Pragma("unroll")
#endif
#define WORK_GROUP(size) __attribute__((reqd_work_group_size(size, 1, 1)))
// Pastes after expanding, so that JOIN(float, LANES) gives float8.
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define JOIN_EXPANDED(a, b) a##b

// A CPU's prefetcher doesn't follow many short runs of memory, and PoCL's prefetch() does nothing.
#if CLSIFT_DETAIL_ON_CPU
#define PREFETCH(pointer, bytes_ahead) \
  __builtin_prefetch((const void*)((size_t)(pointer) + (bytes_ahead)))
#else
#define PREFETCH(pointer, bytes_ahead)
#endif

// The last statement of a kernel that has barriers and may skip them. Without it, PoCL can make all
// work-items take the first one's branches after them.
#define CLOSING_BARRIER barrier(CLK_LOCAL_MEM_FENCE)

// Declares an array that a small stack would not hold. The built-in device has memory for those.
#ifndef LARGE_ARRAY
#define LARGE_ARRAY(type, name, count) type name[count]
#endif

// A kernel argument that points into a buffer. Apply its offset before the first use. That counts
// bytes, and need not be a multiple of a struct's size.
#define BUFFER(type, name) global type *name, long name##_offset
#define APPLY_OFFSET(name) name = (global void*)((global uchar*)name + name##_offset)

// The host's names for types, in which the headers are written that it includes too.
typedef short cl_short;
typedef ushort cl_ushort;
typedef int cl_int;
typedef uint cl_uint;
typedef long cl_long;
typedef ulong cl_ulong;
typedef ushort16 cl_ushort16;
typedef uint2 cl_uint2;
typedef uint4 cl_uint4;
typedef ulong2 cl_ulong2;

#include "common/arguments.h"

// The offset of a row's first value.
INLINE long row_start(Rows rows, long row) {
  long start = 0;
  long stride = rows.strides[0];
  if (rows.dims > 1) {
    // Unrolled, so that `rows` stays in registers.
#pragma unroll
    for (int d = 1; d < MAX_BATCH_DIMS; ++d) {
      if (d < rows.dims) {
        const long outer = (ulong)row / (ulong)rows.sizes[d - 1];
        start += (row - outer * rows.sizes[d - 1]) * stride;
        row = outer;
        stride = rows.strides[d];
      }
    }
  }
  return start + row * stride;
}

#endif
