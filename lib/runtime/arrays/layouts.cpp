#include "runtime/arrays/layouts.hpp"

#include <algorithm>
#include <cmath>

namespace clsift::core {
namespace {

// Leaves room to multiply an offset by an element's size, and to add two of those.
constexpr double kMaxElements = 0x1p58;

}  // namespace

int axis_index(const char* option, const char* name, int ndim, int axis) {
  if (ndim == 0) reject(name, " has no dimensions; it needs at least one");
  if (axis < -ndim || axis >= ndim) {
    reject(option, std::string_view(option) == "axis" ? " is " : " has ", axis, ", but ", name,
           " has ", ndim, ndim == 1 ? " dimension" : " dimensions", "; it must be ", -ndim, " to ",
           ndim - 1);
  }
  return axis < 0 ? axis + ndim : axis;
}

void check_layout(const char* name, const clsift_layout& layout) {
  checked_dtype(name, layout.dtype);
  if (layout.ndim < 0 || layout.ndim > CLSIFT_MAX_DIMENSIONS) {
    reject(name, " has ", layout.ndim, " dimensions; the limit is ", CLSIFT_MAX_DIMENSIONS);
  }
  double elements = 1;
  double reach = 0;
  for (int d = 0; d < layout.ndim; ++d) {
    if (layout.shape[d] < 0)
      reject(name, " has the shape ", shape_text(layout), "; no size may be negative");
    const double size = std::max(static_cast<double>(layout.shape[d]), 1.0);
    elements *= size;
    reach += size * std::abs(static_cast<double>(layout.strides[d]));
  }
  if (elements > kMaxElements || reach > kMaxElements) {
    reject(name, " has the shape ", shape_text(layout),
           ", which with its strides is too large to address");
  }
}

Rows rows_along(const char* name, const clsift_layout& layout, int axis) {
  check_layout(name, layout);
  const int along = axis_index("axis", name, layout.ndim, axis);
  Rows rows{static_cast<DType>(layout.dtype), layout.shape[along], layout.strides[along]};
  for (int d = 0; d < layout.ndim; ++d) {
    if (d == along) continue;
    rows.shape[rows.batch_dims] = layout.shape[d];
    rows.strides[rows.batch_dims++] = layout.strides[d];
  }
  return rows;
}

clsift_layout layout_of(const Rows& rows, int axis) {
  clsift_layout layout{static_cast<clsift_dtype>(rows.dtype), rows.batch_dims + 1, {}, {}};
  const int along = axis_index("axis", "the array", layout.ndim, axis);
  for (int d = 0; d < layout.ndim; ++d) {
    const int batch = d < along ? d : d - 1;
    layout.shape[d] = d == along ? rows.length : rows.shape[batch];
    layout.strides[d] = d == along ? rows.step : rows.strides[batch];
  }
  return layout;
}

void require_shape(const char* name, const clsift_layout& layout, const clsift_layout& wanted) {
  check_layout(name, layout);
  if (!std::equal(layout.shape, layout.shape + layout.ndim, wanted.shape,
                  wanted.shape + wanted.ndim)) {
    reject(name, " has the shape ", shape_text(layout), "; it must be ", shape_text(wanted));
  }
}

Rows rows_shaped_as(const char* name, const clsift_layout& layout, int axis, const Rows& model) {
  require_shape(name, layout, layout_of(model, axis));
  return rows_along(name, layout, axis);
}

Rows one_value_a_row(const char* name, const clsift_layout& layout, const Rows& model) {
  check_layout(name, layout);
  Rows rows{static_cast<DType>(layout.dtype), 1, 1, model.batch_dims, model.shape};
  if (std::equal(layout.shape, layout.shape + layout.ndim, model.shape.begin(),
                 model.shape.begin() + model.batch_dims)) {
    std::copy_n(layout.strides, layout.ndim, rows.strides.begin());
    return rows;
  }
  if (layout.ndim != 1 || layout.shape[0] != model.count()) {
    reject(name, " has the shape ", shape_text(layout), "; it must hold one value for each of the ",
           model.count(), " rows");
  }
  std::int64_t stride = layout.strides[0];
  for (int d = rows.batch_dims - 1; d >= 0; --d) {
    rows.strides[d] = stride;
    stride *= rows.shape[d];
  }
  return rows;
}

Rows of_dtype(const char* name, const Rows& rows, DType dtype) {
  if (rows.dtype != dtype) {
    reject(name, " has the type ", name_of(rows.dtype), "; it must be ", name_of(dtype));
  }
  return rows;
}

std::string shape_text(const clsift_layout& layout) {
  std::string text;
  for (int d = 0; d < layout.ndim; ++d) text += concat(d > 0 ? "x" : "", layout.shape[d]);
  return text.empty() ? "()" : text;
}

}  // namespace clsift::core
