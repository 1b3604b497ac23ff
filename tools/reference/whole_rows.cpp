#include "reference/whole_rows.hpp"

#include <algorithm>

#include "reference/row.hpp"

namespace clsift::reference {
namespace {

// The dimensions that are among `axes`, or those that are not.
Layout dimensions_of(const Layout& layout, const std::vector<int>& axes, bool among) {
  const clsift_layout& all = *layout.get();
  Extents shape, strides;
  for (int d = 0; d < all.ndim; ++d) {
    const auto names_it = [&](int axis) { return axis == d || axis == d - all.ndim; };
    if (std::ranges::any_of(axes, names_it) != among) continue;
    shape.push_back(all.shape[d]);
    strides.push_back(all.strides[d]);
  }
  return {layout.dtype(), shape, strides};
}

}  // namespace

WholeRows::WholeRows(const Layout& layout, const std::vector<int>& axes)
    : starts_(dimensions_of(layout, axes, false)), row_(dimensions_of(layout, axes, true)) {}

std::int64_t WholeRows::offset(std::int64_t row, std::int64_t position) const {
  return element_offset(*starts_.get(), row) + element_offset(*row_.get(), position);
}

std::vector<double> WholeRows::values(const void* data, std::int64_t row) const {
  std::vector<double> all(length());
  const std::int64_t start = element_offset(*starts_.get(), row);
  with_type(row_.dtype(), [&]<class T>(T) {
    for (std::int64_t i = 0; i < std::ssize(all); ++i) {
      all[i] =
          static_cast<double>(static_cast<const T*>(data)[start + element_offset(*row_.get(), i)]);
    }
  });
  return all;
}

}  // namespace clsift::reference
