#include "network/sorting.hpp"

#include <algorithm>

namespace clsift::network {
namespace {

Wires every_other(const Wires& wires, std::size_t first) {
  Wires taken;
  for (std::size_t i = first; i < wires.size(); i += 2) taken.push_back(wires[i]);
  return taken;
}

Wires odd_even_merged(Graph& graph, const Wires& a, const Wires& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  if (a.size() == 1 && b.size() == 1) return {graph.min(a[0], b[0]), graph.max(a[0], b[0])};
  const Wires even = odd_even_merged(graph, every_other(a, 0), every_other(b, 0));
  const Wires odd = odd_even_merged(graph, every_other(a, 1), every_other(b, 1));
  Wires result{even.front()};
  for (std::size_t i = 0; result.size() < a.size() + b.size(); ++i) {
    if (i < odd.size() && i + 1 < even.size()) {
      result.push_back(graph.min(odd[i], even[i + 1]));
      result.push_back(graph.max(odd[i], even[i + 1]));
    } else {
      result.push_back(i < odd.size() ? odd[i] : even[i + 1]);
    }
  }
  return result;
}

void sort_bitonic(Graph& graph, std::span<Wire> wires) {
  const std::size_t half = wires.size() / 2;
  if (half == 0) return;
  for (std::size_t i = 0; i < half; ++i) {
    const Wire low = graph.min(wires[i], wires[half + i]);
    wires[half + i] = graph.max(wires[i], wires[half + i]);
    wires[i] = low;
  }
  sort_bitonic(graph, wires.first(half));
  sort_bitonic(graph, wires.last(half));
}

Wires without_padding(Wires wires) {
  std::erase_if(wires, [](Wire wire) { return !is_node(wire); });
  return wires;
}

}  // namespace

Wires slice(const Wires& wires, std::size_t first, std::size_t count) {
  const auto part = std::span(wires).subspan(first, count);
  return {part.begin(), part.end()};
}

Wires merged(Graph& graph, const Wires& a, const Wires& b) {
  const Wires nodes = odd_even_merged(graph, without_padding(a), without_padding(b));
  const auto lowest =
      std::count(a.begin(), a.end(), kLowest) + std::count(b.begin(), b.end(), kLowest);
  Wires result(a.size() + b.size(), kHighest);
  std::copy(nodes.begin(), nodes.end(), std::fill_n(result.begin(), lowest, kLowest));
  return result;
}

Wires sorted(Graph& graph, const Wires& values) {
  if (values.empty()) return {};
  if (values.size() == 1) return {values.front()};
  const std::size_t half = values.size() / 2;
  const Wires first = sorted(graph, slice(values, 0, half));
  return merged(graph, first, sorted(graph, slice(values, half, values.size() - half)));
}

Wires middle_of_merge(Graph& graph, const Wires& longer, const Wires& shorter) {
  const std::size_t count = shorter.size();
  Wires middle(count);
  for (std::size_t i = 0; i < count; ++i) {
    middle[i] = graph.min(graph.max(longer[i], shorter[count - 1 - i]), longer[count + i]);
  }
  sort_bitonic(graph, middle);
  return middle;
}

}  // namespace clsift::network
