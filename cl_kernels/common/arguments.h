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
enum { QUANTILE, TRIMMED_MEAN, RANK_MEAN, MAD, BIWEIGHT, OWN_RANK, STATISTIC_KINDS };

// Of one estimator, and of one kernel's argument.
enum { MOST_QUESTIONS = 2, MOST_RESULTS = 2, MOST_QUANTILES = 16 };

// The proportion of the median.
#define ONE_HALF 0x3FE0000000000000

// As in clsift.h.
enum { METHOD_LINEAR, METHOD_LOWER, METHOD_HIGHER, METHOD_NEAREST, METHOD_MIDPOINT };
enum {
  METHOD_HAZEN = METHOD_MIDPOINT + 1,
  METHOD_WEIBULL,
  METHOD_MEDIAN_UNBIASED,
  METHOD_NORMAL_UNBIASED,
  METHOD_INTERPOLATED_INVERTED_CDF
};
enum { TIES_AVERAGE, TIES_MIN, TIES_MAX };
enum { EDGE_REFLECT = 1, EDGE_MIRROR, EDGE_NEAREST, EDGE_WRAP, EDGE_CONSTANT, EDGE_SHRINK };
enum { EDGE_HOLD = 8 };  // Only filter/general/windows.h takes this one.

typedef struct {
  // The bits of a double: the quantile or the trim, from +0 to 1, or a biweight's constant.
  cl_ulong proportion;
  cl_int kind;
  cl_int omits_nan;
  cl_uint first_rank;  // These two are for RANK_MEAN.
  cl_uint kept_ranks;
  cl_uint least_count;     // A window of fewer values gives NaN.
  cl_int method;           // Of a quantile, or the ties of an own rank.
  cl_uint float_constant;  // These two are for BIWEIGHT: the bits of its constant as a float,
  cl_int steps;            // and the most steps that it takes.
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
