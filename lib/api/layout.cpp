#include <algorithm>

#include "api/boundary.hpp"
#include "runtime/arrays/layouts.hpp"

using namespace clsift::core;

clsift_status clsift_layout_dense(clsift_dtype dtype, int32_t ndim, const int64_t* shape,
                                  clsift_layout* layout) {
  return guarded([&] {
    clsift_layout dense{dtype, ndim, {}, {}};
    if (ndim > 0) {
      std::copy_n(&required("shape", shape), std::min(ndim, CLSIFT_MAX_DIMENSIONS), dense.shape);
    }
    check_layout("the array", dense);
    std::int64_t stride = 1;
    for (int d = ndim - 1; d >= 0; --d) {
      dense.strides[d] = stride;
      stride *= std::max<std::int64_t>(dense.shape[d], 1);
    }
    required("layout", layout) = dense;
  });
}

clsift_status clsift_working_dtype(clsift_dtype input, clsift_dtype* working) {
  return guarded([&] {
    required("working", working) =
        static_cast<clsift_dtype>(working_type(checked_dtype("input", input)));
  });
}
