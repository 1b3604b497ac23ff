// A call of clip, with its arguments checked.
#pragma once

#include "runtime/arrays/roles.hpp"
#include "runtime/arrays/whole_rows.hpp"

namespace clsift::core::shared {
#include "clip/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::clip {

enum { kInput, kMean, kMedian, kStd, kCount, kLow, kHigh, kMask };
static_assert(kMask - kMean == int{shared::ROW_RESULTS});

struct Job : JobBase {
  static constexpr Role kRoles[] = {
      reads_samples("input", Cut::by_rows), writes("mean", Cut::one_a_row),
      writes("median", Cut::one_a_row),     writes("std", Cut::one_a_row),
      writes("count", Cut::one_a_row),      writes("low", Cut::one_a_row),
      writes("high", Cut::one_a_row),       writes("mask", Cut::by_rows)};

  shared::Clipping clipping{};
  int further_axes = 0;  // Of a row.

  [[nodiscard]] WholeRows whole_input() const { return {*layouts[kInput], further_axes}; }
};

Job make_job(const CallersLayouts& given, const clsift_clip_options& options);

}  // namespace clsift::core::clip
