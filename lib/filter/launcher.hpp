// The launcher of a whole filter: a variant's, and then the held edges.
#pragma once

#include <memory>

#include "filter/job.hpp"

namespace clsift::core {

std::unique_ptr<FilterLauncher> make_filter_launcher(Runtime& runtime, const FilterVariant& variant,
                                                     const FilterJob& job);

}  // namespace clsift::core
