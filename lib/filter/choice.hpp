// The one place that decides which variant runs a filter.
#pragma once

#include <string>

#include "filter/sliding.hpp"

namespace clsift::core {

enum class Use {
  plan,  // Launched often, so the fastest kernel wins whatever it takes to compile.
  once,  // The caller waits for the compiler too.
};

const FilterVariant& choose_filter(Runtime& runtime, const SlidingJob& job,
                                   const std::string& requested, Use use);

}  // namespace clsift::core
