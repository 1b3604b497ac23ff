// Writes a graph as the statements of an OpenCL C function, on values of one type. They use
// the macros MIN, MAX and MAX_BESIDE, for sums TERM and ADD_TERM, and for fillers FILLED and
// NEXT_FILLER.
#pragma once

#include <string>
#include <vector>

#include "network/graph.hpp"

namespace clsift::network {

// The elements of an array, from the first on.
struct NamedWires {
  std::string array;
  Wires wires;
  bool is_macro = false;  // It takes its index in round brackets.
};

// An input is read at its first use and an output is written once it is known, which keeps few
// values alive. An output array may be an input array too.
std::string statements_of(const Graph& graph, const std::vector<NamedWires>& inputs,
                          const NamedWires& outputs, const char* type = "Reals");

}  // namespace clsift::network
