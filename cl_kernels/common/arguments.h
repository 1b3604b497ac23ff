// What the host tells the kernels of every operation. The host includes this file too.
#ifndef COMMON_ARGUMENTS_H
#define COMMON_ARGUMENTS_H

enum { MAX_BATCH_DIMS = 7 };

// Steps and strides are in elements, and may be negative. Batch dimensions are merged where they
// can be, and the innermost comes first.
typedef struct {
  cl_long count;   // Rows.
  cl_long length;  // Values in a row.
  cl_long step;    // From one value of a row to the next.
  cl_long dims;    // With 0 or 1, row r starts at r * strides[0].
  cl_long sizes[MAX_BATCH_DIMS];
  cl_long strides[MAX_BATCH_DIMS];
} Rows;

// The kinds of clsift.h, from CLSIFT_QUANTILE on.
enum { QUANTILE, TRIMMED_MEAN, RANK_MEAN, MAD, STATISTIC_KINDS };

// Of one estimator, and of one call.
enum { MOST_QUESTIONS = 2, MOST_RESULTS = 2, MOST_QUANTILES = 16 };

// The proportion of the median.
#define ONE_HALF 0x3FE0000000000000

// As in clsift.h.
enum { METHOD_LINEAR, METHOD_LOWER, METHOD_HIGHER, METHOD_NEAREST, METHOD_MIDPOINT };
enum { EDGE_REFLECT = 1, EDGE_MIRROR, EDGE_NEAREST, EDGE_WRAP, EDGE_CONSTANT, EDGE_SHRINK };

typedef struct {
  cl_ulong proportion;  // The bits of the quantile or the trim, as a double from +0 to 1.
  cl_int kind;
  cl_int omits_nan;
  cl_uint first_rank;  // These two are for RANK_MEAN.
  cl_uint kept_ranks;
  cl_uint least_count;  // A window of fewer values gives NaN.
  cl_int method;        // Of a quantile.
} Statistic;

// For sweep.h: the shape of some arrays, and the values that one work-item takes.
typedef struct {
  cl_long rows;
  cl_long length;
  cl_int interleaved;
  cl_int steps;
} Sweep;

// A scan over a work-group leaves the adding to a few of its work-items, the rakes.
enum { MOST_RAKES = 8 };
#define SCAN_SLOTS(items) ((items) + MOST_RAKES)

#endif
