// How close the library's results are to exact ones, by working type.
#pragma once

#include <cfloat>
#include <clsift/dtype.hpp>

namespace clsift::reference {

struct Accuracy {
  explicit constexpr Accuracy(DType working)
      : rounding(working == DType::float32 ? FLT_EPSILON : DBL_EPSILON),
        relative(working == DType::float32 ? 4e-6 : 1e-14),
        absolute(working == DType::float32 ? 1e-30 : 1e-290) {}

  // The tolerance of a mean of values that are this large on average.
  [[nodiscard]] constexpr double of(double magnitude) const {
    return relative * magnitude + absolute;
  }

  double rounding;  // Of one operation, at most.
  double relative;
  double absolute;
};

}  // namespace clsift::reference
