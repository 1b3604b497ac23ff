// What the host tells the kernels of clip. The host includes this file too.
#ifndef CLIP_ARGUMENTS_H
#define CLIP_ARGUMENTS_H

// The three reals are the bits of the working type.
typedef struct {
  cl_ulong sigma_low;
  cl_ulong sigma_high;
  cl_ulong mad_factor;
  cl_long rounds;  // 0 for no limit.
  cl_int about_mean;
  cl_int by_mad;
} Clipping;

// The results that have one value a row.
enum { OF_MEAN, OF_MEDIAN, OF_STD, OF_COUNT, OF_LOW, OF_HIGH, ROW_RESULTS };

// The Rows of them all, which one by one would be more than a kernel's arguments may hold.
typedef struct {
  cl_long dims;
  cl_long sizes[MAX_BATCH_DIMS];
  cl_long strides[+ROW_RESULTS * MAX_BATCH_DIMS];  // rusticl 22.3 refuses an array of arrays.
} ResultRows;

#endif
