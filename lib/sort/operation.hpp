// The table of sort's variants.
#pragma once

#include "runtime/tuning/variant.hpp"
#include "sort/job.hpp"

namespace clsift::core {

const Operation<SortJob, SortMemory>& sort_operation();

}  // namespace clsift::core
