// A network that is right on all inputs of zeros and ones is right on all inputs.
#include "network/sorting.hpp"

#include <doctest/doctest.h>

#include "network/evaluate.hpp"

using namespace clsift::network;
using namespace clsift::test;

namespace {

std::vector<long> ascending(std::vector<long> values) {
  std::sort(values.begin(), values.end());
  return values;
}

// Every pair of sorted lists of zeros and ones, one after the other.
std::vector<std::vector<long>> sorted_pairs(int first, int second) {
  std::vector<std::vector<long>> pairs;
  for (int a = 0; a <= first; ++a) {
    for (int b = 0; b <= second; ++b) {
      std::vector<long>& values = pairs.emplace_back(first + second, 1);
      std::fill_n(values.begin(), a, 0);
      std::fill_n(values.begin() + first, b, 0);
    }
  }
  return pairs;
}

}  // namespace

TEST_CASE("sorts of up to 12 values are right on every input") {
  for (int count = 1; count <= 12; ++count) {
    Graph graph;
    const Wires outputs = sorted(graph, graph.inputs(count));
    for (unsigned pattern = 0; pattern < 1U << count; ++pattern) {
      const std::vector<long> bits = bits_of(pattern, count);
      REQUIRE(evaluate(graph, bits, outputs) == ascending(bits));
    }
  }
}

TEST_CASE("merges of any two lengths are right on every input") {
  for (int first = 0; first <= 13; ++first) {
    for (int second = 0; second <= 13; ++second) {
      Graph graph;
      const Wires a = graph.inputs(first);
      const Wires outputs = merged(graph, a, graph.inputs(second));
      for (const auto& values : sorted_pairs(first, second)) {
        REQUIRE(evaluate(graph, values, outputs) == ascending(values));
      }
    }
  }
}

TEST_CASE("the middle of a merge is right on every input") {
  for (int count = 1; count <= 32; count *= 2) {
    Graph graph;
    const Wires longer = graph.inputs(std::size_t{2} * count);
    const Wires outputs = middle_of_merge(graph, longer, graph.inputs(count));
    for (const auto& values : sorted_pairs(2 * count, count)) {
      const std::vector<long> all = ascending(values);
      REQUIRE(evaluate(graph, values, outputs) ==
              std::vector(all.begin() + count, all.end() - count));
    }
  }
}

TEST_CASE("padding folds away, and equal nodes are shared") {
  Graph graph;
  const Wires in = graph.inputs(2);
  const Wires all = merged(graph, {kLowest, in[0]}, {in[1], kHighest});
  CHECK(all == Wires{kLowest, graph.min(in[1], in[0]), graph.max(in[1], in[0]), kHighest});
  CHECK(graph.nodes().size() == 4);
}

TEST_CASE("a sum of sorted values needs no comparator") {
  Graph graph;
  const Wires sum{graph.add_all({}, sorted(graph, graph.inputs(5))).total};
  CHECK(evaluate(graph, {1, 20, 300, 4000, 50000}, sum).front() == 54321);
  const std::vector<bool> needed = graph.needed_by(sum);
  CHECK(std::count(needed.begin(), needed.end(), true) == 10);
}
