#include "runtime/arrays/planes.hpp"

#include <algorithm>

#include "runtime/arrays/layouts.hpp"

namespace clsift::core {

Rows stacked(const Rows& plane, std::int64_t planes, std::int64_t stride) {
  if (plane.batch_dims == kMaxBatchDims) {
    reject("input", " has ", CLSIFT_MAX_DIMENSIONS, " dimensions; with quantiles the limit is ",
           CLSIFT_MAX_DIMENSIONS - 1);
  }
  Rows stack = plane;
  stack.shape[stack.batch_dims] = planes;
  stack.strides[stack.batch_dims++] = stride;
  return stack;
}

Rows first_plane(const Rows& stack) {
  Rows plane = stack;
  --plane.batch_dims;
  plane.shape[plane.batch_dims] = plane.strides[plane.batch_dims] = 0;
  return plane;
}

clsift_layout first_plane(const clsift_layout& output, std::int64_t planes) {
  check_layout("output", output);
  if (output.ndim == 0 || output.shape[0] != planes) {
    reject("output", " has the shape ", shape_text(output),
           "; its first axis must have an entry for each of the ", planes, " quantiles");
  }
  clsift_layout plane{output.dtype, output.ndim - 1, {}, {}};
  std::copy_n(output.shape + 1, plane.ndim, plane.shape);
  std::copy_n(output.strides + 1, plane.ndim, plane.strides);
  return plane;
}

clsift_layout stacked(const clsift_layout& plane, std::int64_t planes, std::int64_t stride) {
  clsift_layout stack{plane.dtype, plane.ndim + 1, {planes}, {stride}};
  std::copy_n(plane.shape, plane.ndim, stack.shape + 1);
  std::copy_n(plane.strides, plane.ndim, stack.strides + 1);
  return stack;
}

}  // namespace clsift::core
