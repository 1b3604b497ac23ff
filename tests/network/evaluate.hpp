// Interprets a graph on the host.
#pragma once

#include <algorithm>
#include <vector>

#include "network/graph.hpp"

namespace clsift::test {

// What stands for a NaN, and for an infinity, among whole numbers.
inline constexpr long kNan = -999'999;
inline constexpr long kInfinity = 1'000'000;

// With whole numbers every sum is exact.
inline std::vector<long> evaluate(const network::Graph& graph, const std::vector<long>& inputs,
                                  const network::Wires& outputs) {
  using network::Op;
  std::vector<long> values;
  values.reserve(graph.nodes().size());
  for (const auto& [op, a, b] : graph.nodes()) {
    switch (op) {
      case Op::input: values.push_back(inputs[a]); break;
      case Op::min: values.push_back(std::min(values[a], values[b])); break;
      case Op::max: values.push_back(std::max(values[a], values[b])); break;
      case Op::term: values.push_back(values[a]); break;
      case Op::filled: values.push_back(values[values[a] == kNan ? b : a]); break;
      case Op::filler: values.push_back(values[a] == kNan ? -values[b] : values[b]); break;
      default: values.push_back(values[a] + values[b]);
    }
  }
  std::vector<long> results;
  for (const network::Wire wire : outputs) results.push_back(values.at(wire));
  return results;
}

inline std::vector<long> bits_of(unsigned pattern, int count) {
  std::vector<long> bits(count);
  for (int i = 0; i < count; ++i) bits[i] = (pattern >> i) & 1U;
  return bits;
}

}  // namespace clsift::test
