// The kernels that sort whole rows and then ask about them. The host names one of the four ways to
// do so, and the operation's kernel is written on what this file declares.
#ifndef SORTED_ROWS_H
#define SORTED_ROWS_H

#include "common/group.h"
#include "common/statistic.h"
#include "sorted/arguments.h"

// A row of several axes is made of *lines*, which are described as rows from the row's start.
typedef struct {
  global const Input* input;
  global uchar* workspace;
  Rows rows;
  Rows lines;
  Sharing sharing;
} Source;

// A kernel's first parameters, and the source that they make.
#define SOURCE_PARAMETERS \
  BUFFER(const Input, input), BUFFER(uchar, workspace), Rows rows, Rows lines, Sharing sharing
#define SOURCE_OF_PARAMETERS \
  { APPLY_OFFSET(input), APPLY_OFFSET(workspace), rows, lines, sharing }

#if GROUP_SIZE > 1 || defined(SORTS_IN_ITEMS) || defined(SORTS_IN_TEAMS)
#define IN_GROUP local
#else
#define IN_GROUP private
#endif

// Each defines Scratch, which the kernel declares IN_GROUP, and these two:
//   bool has_turn(const Source*, long turn), for the turns after the first;
//   void sort_rows(Order*, const Source*, IN_GROUP Scratch*, long turn).
#if defined(SORTS_IN_LANES)
#include "sorted/lanes.h"
#elif defined(SORTS_IN_ITEMS)
#include "sorted/items.h"
#elif defined(SORTS_IN_TEAMS)
#include "sorted/teams.h"
#else
#include "sorted/whole.h"
#endif

// Stores a result for each of the work-item's rows.
#ifdef ESTIMATES_IN_LANES
#define STORE_RESULTS(type, order, output, output_rows, results)                              \
  do {                                                                                        \
    typedef UNALIGNED(type) Stored;                                                           \
    const LANES_OF(type) each = {JOIN(convert_, IN_LANES(type))(results)};                    \
    if ((order)->rows == LANES && (output_rows).dims <= 1 && (output_rows).strides[0] == 1) { \
      *(global Stored*)((output) + (order)->row) = each.all;                                  \
    } else {                                                                                  \
      for (int lane = 0; lane < (order)->rows; ++lane)                                        \
        (output)[row_start(output_rows, (order)->row + lane)] = each.lane[lane];              \
    }                                                                                         \
  } while (0)
#else
#define STORE_RESULTS(type, order, output, output_rows, results) \
  if ((order)->rows > 0) (output)[row_start(output_rows, (order)->row)] = (results)
#endif

#endif
