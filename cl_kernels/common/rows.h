// How every kernel takes its arrays: a buffer with an offset, and the layout of its rows.
#ifndef COMMON_ROWS_H
#define COMMON_ROWS_H

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
// A fused multiply-add would round differently from one compiler to the next.
#pragma OPENCL FP_CONTRACT OFF

#define INLINE static inline __attribute__((always_inline))
#define WORK_GROUP(size) __attribute__((reqd_work_group_size(size, 1, 1)))

// Pastes after expanding, so that JOIN(float, LANES) gives float8.
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define JOIN_EXPANDED(a, b) a##b

// A kernel argument that points into a buffer. Apply its offset before the first use. That counts
// bytes, and need not be a multiple of a struct's size.
#define BUFFER(type, name) global type *name, long name##_offset
#define APPLY_OFFSET(name) name = (global void*)((global uchar*)name + name##_offset)

#define MAX_BATCH_DIMS 7

// Steps and strides are in elements, and may be negative.
typedef struct {
  long count;   // Rows.
  long length;  // Values in a row.
  long step;    // From one value of a row to the next.
  long dims;    // With 0 or 1, row r starts at r * strides[0].
  long sizes[MAX_BATCH_DIMS];
  long strides[MAX_BATCH_DIMS];
} Rows;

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
