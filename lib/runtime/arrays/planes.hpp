// An output with a first axis for several quantiles has a *plane* for each. In its Rows that axis
// is the last batch dimension, which no block of rows cuts.
#pragma once

#include "runtime/arrays/rows.hpp"

namespace clsift::core {

// Refuses too many dimensions.
Rows stacked(const Rows& plane, std::int64_t planes, std::int64_t stride);
Rows first_plane(const Rows& stack);
inline std::int64_t plane_stride(const Rows& stack) { return stack.strides[stack.batch_dims - 1]; }

// The first plane of the caller's output. Refuses a first axis of another length.
clsift_layout first_plane(const clsift_layout& output, std::int64_t planes);
clsift_layout stacked(const clsift_layout& plane, std::int64_t planes, std::int64_t stride);

}  // namespace clsift::core
