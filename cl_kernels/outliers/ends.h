// Where a window passes an end of its row, any slope biases the baseline. So a hit there must also
// stand out from the spread of that window. Both kernels sweep the residuals of one end.
#ifndef OUTLIERS_ENDS_H
#define OUTLIERS_ENDS_H

#include "common/sweep.h"
#include "outliers/levels.h"

#define MADS_AT_AN_END 3

// Marks the stretches that hold a hit, and so need their windows' MADs.
kernel WORK_GROUP(GROUP_SIZE) void mark_end(Sweep sweep, Test test, End end,
                                            BUFFER(const Real, residuals), Rows residual_rows,
                                            BUFFER(const Real, above), BUFFER(const Real, below),
                                            BUFFER(uchar, marks)) {
  APPLY_OFFSET(residuals);
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(marks);
  FOR_EACH_SPOT(spot, sweep) {
    const long row = row_at(spot);
    if (passes(residuals[offset_at(residual_rows, spot, end.first)], above[row], below[row], test))
      marks[row * end.row_marks + position_at(spot) / end.stretch] = 1;
  }
}

// Sets the residual of each hit that doesn't stand out to NaN, which is never a hit.
kernel WORK_GROUP(GROUP_SIZE) void clear_end(Sweep sweep, Test test, End end,
                                             BUFFER(Real, residuals), Rows residual_rows,
                                             BUFFER(const Real, above), BUFFER(const Real, below),
                                             BUFFER(const Real, centers), BUFFER(const Real, mads),
                                             Rows mad_rows) {
  APPLY_OFFSET(residuals);
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(centers);
  APPLY_OFFSET(mads);
  FOR_EACH_SPOT(spot, sweep) {
    const long row = row_at(spot);
    global Real* const residual = residuals + offset_at(residual_rows, spot, end.first);
    if (!passes(*residual, above[row], below[row], test)) continue;
    const Real mad = mads[offset_at(mad_rows, spot, 0)];
    if (!(fabs(*residual - centers[row]) > MADS_AT_AN_END * mad)) *residual = NAN;
  }
}

#endif
