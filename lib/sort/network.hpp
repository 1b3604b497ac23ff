// The variants bitonic and odd-even, which sort each row at one go.
#pragma once

#include "sort/network_shape.hpp"

namespace clsift::core::sort {

Program network_program(const Runtime& runtime, Network network, const NetworkShape& shape);

// Cuts each row into runs of `run` keys, the last perhaps shorter, and sorts each on its own.
// Indices count from the start of the whole row.
std::unique_ptr<Launcher> network_sort(const Runtime& runtime, const Job& job, std::int64_t run,
                                       Network network, const Settings& settings);

}  // namespace clsift::core::sort
