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

// What `subtract` takes from a sample, and what it keeps.
enum { LESS_BASELINE, LESS_NEIGHBOUR, DISTANCE_TO_NEIGHBOUR };

// For step_level.h: of the steps in a part of a row.
typedef struct {
  cl_long count;
  cl_long moves;           // Those that are not 0,
  cl_ulong smallest_bits;  // and the least of them.
} StepTally;

enum { TALLIES_JOINED = 64 };

// For ends.h: the residuals at one end of each row.
typedef struct {
  cl_long first;
  cl_long segment;    // So many share a mark,
  cl_long row_marks;  // and a row has so many marks; 0 for none.
  cl_long window;     // For a quick look at a hit's window; 0 for none.
  cl_long before;
  cl_int edge;
  cl_int is_median;  // Whether the baseline is.
} End;

#endif
