// The filter's table of variants.
#pragma once

#include "filter/sliding.hpp"

namespace clsift::core {

FilterVariant insertion_variant();
FilterVariant network_variant();
FilterVariant general_variant();

const Operation<SlidingJob, FilterBuffers>& filter_operation();

}  // namespace clsift::core
