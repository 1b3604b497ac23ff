// Writes a graph as the statements of an OpenCL C function, in the macros that
// cl_kernels/filter/network/tree.h lists.
#pragma once

#include <string>
#include <vector>

#include "network/graph.hpp"

namespace clsift::core::filter {

// The elements of an array, from the first on.
struct NamedWires {
  std::string array;
  network::Wires wires;
};

// An input is read at its first use and an output is written once it is known, which keeps few
// values alive. An output array may be an input array too.
std::string statements_of(const network::Graph& graph, const std::vector<NamedWires>& inputs,
                          const NamedWires& outputs);

}  // namespace clsift::core::filter
