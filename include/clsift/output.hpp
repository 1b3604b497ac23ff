// The forms of result that detect and match share.
#pragma once

#include <clsift/array.hpp>

namespace clsift {

/// The form of a search's result.
enum class Output : clsift_output {
  any = CLSIFT_OUTPUT_ANY,      ///< uint8, 0 or 1.
  count = CLSIFT_OUTPUT_COUNT,  ///< int64.
  first = CLSIFT_OUTPUT_FIRST,  ///< int64: the first position, or -1.
  hits = CLSIFT_OUTPUT_HITS,    ///< int64 [capacity][2]: row and position, in order; detect only.
  /// int64 [capacity][4]: row, first hit, last hit and peak, in order; detect on host memory only.
  events = CLSIFT_OUTPUT_EVENTS,
};

/// The element type of such a result.
constexpr DType output_dtype(Output output) {
  return output == Output::any ? DType::uint8 : DType::int64;
}

}  // namespace clsift
