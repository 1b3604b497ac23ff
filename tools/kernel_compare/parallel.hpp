// Spreads the making and the checking of data over the host's cores.
#pragma once

#include <cstdint>
#include <functional>

namespace clsift::compare {

std::int64_t host_threads();

// Calls `work` for each of 0 to `count` - 1, in any order. An exception reaches the caller.
void parallel_for(std::int64_t count, const std::function<void(std::int64_t)>& work);

}  // namespace clsift::compare
