// Runs clip, and holds every row against the reference.
#pragma once

#include <clsift/clip.hpp>
#include <string_view>

#include "support/call.hpp"

namespace clsift::test {

using Clipped = ClipResults<Array>;

DType type_of_clip_result(std::string_view name, DType input);

// Every result, dense and unwritten.
Clipped all_clip_results(const Array& input, const ClipOptions& options);

ClipResults<View> views_of(Clipped& results);

Report check_clip(const Caller& caller, const Array& input, Clipped& results,
                  const ClipOptions& options);
// Gives every result.
Clipped check_clip(const Caller& caller, const Array& input, const ClipOptions& options);

}  // namespace clsift::test
