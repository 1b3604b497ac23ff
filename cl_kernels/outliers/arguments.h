// What the host tells the kernels of outliers. The host includes this file too.
#ifndef OUTLIERS_ARGUMENTS_H
#define OUTLIERS_ARGUMENTS_H

// As in clsift.h.
enum { SIDE_ABOVE, SIDE_BELOW, SIDE_BOTH };
enum { NOISE_RESIDUAL, NOISE_DIFFERENCE, NOISE_WINDOW };

// What makes a sample a hit.
typedef struct {
  cl_ulong sigma_bits;  // In the working type,
  cl_int sigma_shift;   // and with this power of two apart, if it lies beyond that type's range.
  cl_int side;
  cl_long noise;
  cl_long first_sample;  // That of the first residual.
} Test;

#endif
