#include "network/graph.hpp"

#include <algorithm>

namespace clsift::network {
namespace {

// A term costs one multiply-add in a chain, but a long chain would pile up rounding.
constexpr std::size_t kTermsInAChain = 8;

}  // namespace

Wire Graph::intern(Op op, Wire a, Wire b) {
  const auto [entry, is_new] = wires_.try_emplace({op, a, b}, static_cast<Wire>(nodes_.size()));
  if (is_new) nodes_.push_back({op, a, b});
  return entry->second;
}

Wires Graph::inputs(std::size_t count) {
  Wires wires(count);
  for (Wire& wire : wires) wire = intern(Op::input, input_count_++, kNoSum);
  return wires;
}

Wire Graph::min(Wire a, Wire b) {
  if (a == b || a == kLowest || b == kHighest) return a;
  if (b == kLowest || a == kHighest) return b;
  return intern(Op::min, std::min(a, b), std::max(a, b));
}

Wire Graph::max(Wire a, Wire b) {
  if (a == b || a == kHighest || b == kLowest) return a;
  if (b == kHighest || a == kLowest) return b;
  return intern(Op::max, std::min(a, b), std::max(a, b));
}

std::pair<Wire, Wire> Graph::fill(Wire value, Wire filler) {
  const Wire filled = intern(Op::filled, value, filler);
  return {filled, intern(Op::filler, value, filler)};
}

Wire Graph::partner(Wire wire) const {
  const Node& node = nodes_[wire];
  if (node.op != Op::min && node.op != Op::max) return kNoSum;
  const auto found = wires_.find({node.op == Op::min ? Op::max : Op::min, node.a, node.b});
  return found != wires_.end() ? found->second : kNoSum;
}

// A sum doesn't care for order, so where it takes both ends of a comparator, it can take its
// inputs.
void Graph::undo_comparisons(Wires& values) const {
  for (bool changed = true; changed;) {
    changed = false;
    for (Wire& value : values) {
      const auto other = std::find(values.begin(), values.end(), partner(value));
      if (other == values.end()) continue;
      *other = nodes_[value].b;
      value = nodes_[value].a;
      changed = true;
    }
  }
}

Sum Graph::add_all(Sum sum, Wires values) {
  if (values.empty()) return sum;
  undo_comparisons(values);
  std::sort(values.begin(), values.end());
  const Wire witness = is_node(sum.witness) ? sum.witness : values.front();
  return {add_terms(sum.total, values), add_terms(sum.if_all_equal, Wires(values.size(), witness)),
          witness};
}

Wire Graph::add_terms(Wire sum, const Wires& values) {
  Wires sums;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i % kTermsInAChain == 0) {
      sums.push_back(intern(Op::term, values[i], kNoSum));
    } else {
      sums.back() = intern(Op::add_term, sums.back(), values[i]);
    }
  }
  if (values.size() == 1 && is_node(sum)) return intern(Op::add_term, sum, values.front());
  if (is_node(sum)) sums.push_back(sum);
  for (std::size_t next = 0; next + 1 < sums.size(); next += 2) {
    sums.push_back(intern(Op::add, sums[next], sums[next + 1]));
  }
  return sums.back();
}

std::vector<bool> Graph::needed_by(std::span<const Wire> outputs) const {
  std::vector<bool> needed(nodes_.size());
  for (const Wire output : outputs) needed[output] = true;
  for (std::size_t wire = nodes_.size(); wire-- > 0;) {
    const Node& node = nodes_[wire];
    if (!needed[wire] || node.op == Op::input) continue;
    needed[node.a] = true;
    if (is_node(node.b)) needed[node.b] = true;
  }
  return needed;
}

Effort Graph::effort(std::span<const Wire> outputs) const {
  const std::vector<bool> needed = needed_by(outputs);
  std::vector<int> uses_left(nodes_.size());
  std::vector<Wire> steps;
  for (const Wire output : outputs) ++uses_left[output];
  for (Wire wire = 0; wire < std::ssize(nodes_); ++wire) {
    if (!needed[wire] || nodes_[wire].op == Op::input) continue;
    steps.push_back(wire);
    for (const Wire operand : {nodes_[wire].a, nodes_[wire].b}) {
      if (is_node(operand)) ++uses_left[operand];
    }
  }
  Effort effort{static_cast<int>(steps.size())};
  std::vector<bool> is_read(nodes_.size());
  int alive = 0;
  for (const Wire step : steps) {
    for (const Wire operand : {nodes_[step].a, nodes_[step].b}) {
      if (!is_node(operand)) continue;
      if (nodes_[operand].op == Op::input && !is_read[operand]) ++alive;
      is_read[operand] = true;
      if (--uses_left[operand] == 0) --alive;
    }
    effort.most_alive = std::max(effort.most_alive, ++alive);
  }
  return effort;
}

}  // namespace clsift::network
