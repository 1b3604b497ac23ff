#include "network/selection.hpp"

#include <bit>

#include "network/sorting.hpp"

namespace clsift::network {
namespace {

// `list` holds `kept + windows - 1` ranks. It is split as soon as the two ends no longer overlap.
Candidates from_list(Graph& graph, const Selection& selection, int windows, const Wires& list) {
  const int to_come = windows - 1;
  if (!selection.is_summed || selection.kept < to_come) return {windows, list};
  return {windows, slice(list, 0, to_come), slice(list, selection.kept, to_come),
          graph.add_all({}, slice(list, to_come, selection.kept - to_come)), true};
}

// Of 2m - 1 undecided values and m new ones, the m - 1 that stay undecided.
Wires still_undecided(Graph& graph, Wires list, const Wires& samples) {
  list.push_back(kHighest);
  return slice(middle_of_merge(graph, list, samples), 0, samples.size() - 1);
}

}  // namespace

Wires Candidates::nodes() const {
  Wires all = low;
  all.insert(all.end(), high.begin(), high.end());
  all.insert(all.end(), {sum.total, sum.if_all_equal, sum.witness});
  std::erase_if(all, [](Wire wire) { return !is_node(wire); });
  return all;
}

Candidates Candidates::as_inputs_of(Graph& graph) const {
  Candidates copy = *this;
  const auto renew = [&](Wire& wire) {
    if (is_node(wire)) wire = graph.inputs(1).front();
  };
  for (Wire& wire : copy.low) renew(wire);
  for (Wire& wire : copy.high) renew(wire);
  for (Wire* wire : {&copy.sum.total, &copy.sum.if_all_equal, &copy.sum.witness}) renew(*wire);
  return copy;
}

Candidates from_core(Graph& graph, const Selection& selection, const Wires& sorted_core) {
  Wires list;
  for (int rank = selection.first_rank - (selection.family - 1);
       rank < selection.first_rank + selection.kept; ++rank) {
    if (rank < 0) {
      list.push_back(kLowest);
    } else {
      list.push_back(rank < selection.core_size() ? sorted_core[rank] : kHighest);
    }
  }
  return from_list(graph, selection, selection.family, list);
}

Candidates halved(Graph& graph, const Selection& selection, const Candidates& parent,
                  const Wires& sorted_samples) {
  const std::size_t gained = sorted_samples.size();
  const int half = parent.windows - static_cast<int>(gained);
  if (!parent.has_two_lists) {
    if (selection.kept == 1 && parent.low.size() == 2 * gained && std::has_single_bit(gained))
      return {half, middle_of_merge(graph, parent.low, sorted_samples)};
    const Wires all = merged(graph, parent.low, sorted_samples);
    return from_list(graph, selection, half, slice(all, gained, selection.kept + half - 1));
  }
  // Each new sample adds one value to the sum: itself, or the one that it pushes in from a list.
  Wires now_kept(half);
  for (int i = 0; i < half; ++i) {
    now_kept[i] = graph.min(graph.max(parent.low[half - 1 + i], sorted_samples[half - 1 - i]),
                            parent.high[i]);
  }
  const Sum sum = graph.add_all(parent.sum, now_kept);
  const Wires low = still_undecided(graph, parent.low, sorted_samples);
  return {half, low, still_undecided(graph, parent.high, sorted_samples), sum, true};
}

Wires results(Graph& graph, const Selection& selection, const Candidates& candidates,
              const Wires& left, const Wires& right) {
  if (candidates.windows == 1) return candidates.nodes();
  const int half = candidates.windows / 2;
  const auto results_of_half = [&](const Wires& gained, int first) {
    const Candidates part = halved(graph, selection, candidates, sorted(graph, gained));
    return results(graph, selection, part, slice(left, first, part.windows - 1),
                   slice(right, first, part.windows - 1));
  };
  Wires all = results_of_half(slice(left, half - 1, candidates.windows - half), 0);
  const Wires second = results_of_half(slice(right, 0, half), half);
  all.insert(all.end(), second.begin(), second.end());
  return all;
}

}  // namespace clsift::network
