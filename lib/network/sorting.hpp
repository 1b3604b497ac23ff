// Batcher's networks, for any lengths. Nodes come depth first, which keeps few values alive.
#pragma once

#include "network/graph.hpp"

namespace clsift::network {

Wires slice(const Wires& wires, std::size_t first, std::size_t count);

// Of two sorted lists, which may be padded at their ends.
Wires merged(Graph& graph, const Wires& a, const Wires& b);

Wires sorted(Graph& graph, const Wires& values);

// Ranks h to 2h - 1 of a sorted list of 2h values and one of h, for h a power of two.
Wires middle_of_merge(Graph& graph, const Wires& longer, const Wires& shorter);

}  // namespace clsift::network
