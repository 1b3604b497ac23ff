// Turns one threshold a row, of the types ABOVE and BELOW, into limits of the input's type. A
// work-item takes one row. lib/detect/limits.cpp has the same rules, for the host.
#include "detect/values.h"

// A threshold, moved into the range of the input's type. The value comes last, since Mesa 22's
// rusticl miscopies this struct if it has padding between its members.
typedef struct {
  int outside;  // -1 if it was below that range, 1 if above.
  Input value;
} Bound;

#if IS_FLOAT
#define DEFINE_BOUND(name, Threshold, is_float, round_out, if_nan) \
  INLINE Bound name(Threshold threshold) {                         \
    const Bound bound = {0, (Input)threshold};                     \
    return bound;                                                  \
  }
#else
#define DEFINE_BOUND(name, Threshold, is_float, round_out, if_nan) \
  JOIN(DEFINE_INTEGER_BOUND_, is_float)(name, Threshold, round_out, if_nan)
#endif

#define DEFINE_INTEGER_BOUND_0(name, Threshold, round_out, if_nan)                  \
  INLINE Bound name(Threshold threshold) {                                          \
    const bool is_negative = threshold < 0;                                         \
    if (is_negative && (long)threshold < (long)LOWEST) return outside_bound(-1);    \
    if (!is_negative && (ulong)threshold > (ulong)HIGHEST) return outside_bound(1); \
    const Bound bound = {0, (Input)threshold};                                      \
    return bound;                                                                   \
  }

// LOWEST and HIGHEST + 1 are zero or powers of two, so floating point holds them exactly.
#define DEFINE_INTEGER_BOUND_1(name, Threshold, round_out, if_nan)          \
  INLINE Bound name(Threshold threshold) {                                  \
    const Threshold whole = round_out(threshold);                           \
    if (isnan(whole)) return outside_bound(if_nan);                         \
    if (whole < (Threshold)LOWEST) return outside_bound(-1);                \
    if (whole >= (Threshold)(HIGHEST / 2 + 1) * 2) return outside_bound(1); \
    const Bound bound = {0, (Input)whole};                                  \
    return bound;                                                           \
  }

INLINE Bound outside_bound(int side) {
  const Bound bound = {side, side < 0 ? LOWEST : HIGHEST};
  return bound;
}

DEFINE_BOUND(upper_bound, ABOVE, ABOVE_IS_FLOAT, floor, 1)
DEFINE_BOUND(lower_bound, BELOW, BELOW_IS_FLOAT, ceil, -1)

// A side whose rows have a count of 0 keeps the shared limit.
kernel WORK_GROUP(GROUP_SIZE) void row_limits(long rows, SharedLimits shared,
                                              BUFFER(const ABOVE, above), Rows above_rows,
                                              BUFFER(const BELOW, below), Rows below_rows,
                                              BUFFER(Limits, by_row)) {
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(by_row);
  const long row = get_global_id(0);
  if (row >= rows) return;
  const Limits common = unpacked(shared);
  Bound upper = {0, common.above};
  Bound lower = {0, common.below};
  if (above_rows.count > 0) upper = upper_bound(above[row_start(above_rows, row)]);
  if (below_rows.count > 0) lower = lower_bound(below[row_start(below_rows, row)]);
  const bool shares_all = common.above == LOWEST && common.below == HIGHEST;
  const bool hits_all = shares_all || upper.outside < 0 || lower.outside > 0;
  by_row[row].above = hits_all ? LOWEST : upper.value;
  by_row[row].below = hits_all ? HIGHEST : lower.value;
}
